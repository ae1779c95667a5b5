/* Wrong calls on automata: each is refused by name, and leaves the world as it was. */
#include "automata/compare.h"

#define OPEN ORR_EDGE_UNBOUNDED

TEST(impossible_worlds) {
    orr_rule life = rule_of("B3/S23", 2), stateless = life, four_dimensions = life;
    stateless.states = 1;
    four_dimensions.dimensions = 4;
    const struct {
        orr_automaton_desc desc;
        orr_status status;
        const char *part;
    } cases[] = {
        {{.size = {8, 8}}, ORR_INVALID, "the rule is not one"},
        {{.rule = stateless, .size = {8, 8}}, ORR_INVALID, "the rule is not one"},
        {{.rule = four_dimensions, .size = {8, 8}}, ORR_INVALID, "the rule is not one"},
        {{.rule = life, .size = {8, 0}}, ORR_INVALID, "the height must be from 1"},
        {{.rule = life, .size = {ORR_MAX_SIDE + 1, 1}}, ORR_INVALID, "the width must be"},
        {{.rule = rule_of("B5/S4,5", 3), .size = {8, 8}}, ORR_INVALID, "the depth"},
        {{.rule = life, .size = {ORR_MAX_SIDE, ORR_MAX_SIDE}}, ORR_LIMIT, "limit of"},
        {{.rule = rule_of("B5/S4,5", 3), .size = {ORR_MAX_SIDE, ORR_MAX_SIDE, ORR_MAX_SIDE}},
         ORR_LIMIT,
         "over 16 EiB"},
        {{.rule = life, .size = {4096, 4096}, .replicas = 32768}, ORR_LIMIT, "64 GiB"},
        {{.rule = life, .size = {8, 8}, .replicas = 32769}, ORR_LIMIT, "replicas"},
        {{.rule = rule_of("B0/S8", 2), .size = {8}, .edges = {0, OPEN}}, ORR_INVALID, "B0"},
        {{.rule = rule_of("1", 1), .edges = {OPEN}}, ORR_INVALID, "B0"},
        {{.rule = rule_of("/2/3", 2), .reversible = true, .size = {8, 8}},
         ORR_INVALID,
         "two states"},
        {{.rule = life, .size = {8, 8}, .tile = {.words = 1}}, ORR_INVALID, "a tile"},
        {{.rule = life, .size = {8, 8}, .tile = {.generations = 17}}, ORR_INVALID, "a tile"},
    };
    uint64_t in_use = orr_context_memory(ctx).in_use;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        orr_automaton *automaton;
        assert_refused(orr_automaton_create(ctx, &cases[i].desc, &automaton), cases[i].status,
                       cases[i].part);
        assert_null(automaton);
    }
    assert_int_equal(orr_context_memory(ctx).in_use, in_use);
}

static orr_automaton *soup(bool reversible) {
    orr_automaton *automaton = automaton_of((orr_automaton_desc){
        .rule = rule_of("B3/S23", 2), .reversible = reversible, .size = {64, 9}});
    assert_ok(orr_automaton_scatter(automaton, 0, 1, 0.4));
    return automaton;
}

static void assert_untouched(orr_automaton *automaton) {
    orr_automaton *twin = soup(orr_automaton_describe(automaton)->reversible);
    orr_census got = census_of(automaton), wanted = census_of(twin);
    assert_memory_equal(&got, &wanted, sizeof got);
    orr_automaton_destroy(twin);
    orr_automaton_destroy(automaton);
}

TEST(cells_that_do_not_fit) {
    orr_automaton *life = soup(false);
    orr_grid cell = {1, 1, 1, 1, (uint32_t[]){1}}, dying = {1, 1, 1, 2, (uint32_t[]){0, 1}}, got;
    assert_refused(orr_automaton_load(life, 1, &cell, NULL), ORR_INVALID, "no replica 1");
    assert_refused(orr_automaton_load(life, 0, &cell, (int64_t[]){64, 0, 0}), ORR_INVALID,
                   "x = 64");
    assert_refused(orr_automaton_load(life, 0, &cell, (int64_t[]){0, -1, 0}), ORR_INVALID,
                   "y = -1");
    assert_refused(orr_automaton_load(life, 0, &cell, (int64_t[]){0, 0, 1}), ORR_INVALID, "z = 1");
    assert_refused(orr_automaton_load(life, 0, &cell, (int64_t[]){INT64_MAX, 0, 0}), ORR_LIMIT,
                   "coordinate");
    assert_refused(orr_automaton_load(life, 0, &dying, NULL), ORR_INVALID, "state 2");
    assert_refused(orr_automaton_load(life, 0, &(orr_grid){1, 1, 1, 1, NULL}, NULL), ORR_INVALID,
                   "not a grid");
    assert_refused(orr_automaton_scatter(life, 0, 1, 1.01), ORR_INVALID, "density");
    assert_refused(orr_automaton_scatter(life, 0, 1, strtod("nan", NULL)), ORR_INVALID, "density");
    assert_refused(orr_automaton_read(life, 0, (orr_box){.size = {65, 1, 1}}, 1, &got), ORR_INVALID,
                   "larger box");
    assert_refused(orr_automaton_read(life, 0, (orr_box){.size = {1, 1, 1}}, 2, &got), ORR_INVALID,
                   "more planes");
    assert_untouched(life);
}

TEST(replicas_too_far_apart_for_one_window) {
    orr_automaton *life = automaton_of(
        (orr_automaton_desc){.rule = rule_of("B3/S23", 2), .edges = {OPEN, OPEN}, .replicas = 2});
    orr_grid blinker = {3, 1, 1, 1, (uint32_t[]){7}};
    const int64_t far = 1000 * (int64_t)ORR_MAX_STEP;
    assert_refused(orr_automaton_scatter(life, 0, 1, 0.5), ORR_INVALID, "bounded world");
    assert_ok(orr_automaton_load(life, 0, &blinker, (int64_t[]){-far, -far, 0}));
    assert_refused(orr_automaton_load(life, 1, &blinker, (int64_t[]){far, far, 0}), ORR_LIMIT,
                   "a side of");
    assert_ok(orr_automaton_step(life, 1));
    orr_census censuses[2];
    assert_ok(orr_automaton_survey(life, censuses));
    assert_memory_equal(&censuses[0].live, (&(orr_box){{1 - far, -1 - far, 0}, {1, 3, 1}}),
                        sizeof(orr_box));
    assert_int_equal(censuses[1].population, 0);
    orr_automaton_destroy(life);
}

static orr_status advance(orr_automaton *automaton, orr_advance_desc desc) {
    uint64_t recorded;
    return orr_automaton_advance(automaton, &desc, &recorded);
}

TEST(steps_that_cannot_be_taken) {
    orr_automaton *life = soup(false), *reversible = soup(true);
    assert_refused(orr_automaton_step(life, ORR_MAX_STEP + 1), ORR_LIMIT, "1000000000000000");
    assert_refused(orr_automaton_step(life, UINT64_MAX), ORR_LIMIT, "1000000000000000");
    assert_refused(orr_automaton_set_step_number(life, ORR_MAX_STEP + 1), ORR_LIMIT, "limit");
    assert_refused(advance(life, (orr_advance_desc){.backward = true}), ORR_INVALID, "reversible");
    assert_refused(advance(reversible, (orr_advance_desc){.steps = 1, .backward = true}),
                   ORR_INVALID, "from step 0");
    assert_untouched(life);
    assert_untouched(reversible);
}

TEST(counts_with_nowhere_to_go) {
    orr_automaton *life = soup(false);
    orr_array *counts;
    assert_ok(orr_vector_create(ctx, ORR_U64, 40, &counts));
    orr_advance_desc run = {.steps = 41, .count_every = 1, .count_first = 1};
    assert_refused(advance(life, run), ORR_INVALID, "populations needs an array");
    run.populations = orr_whole(counts);
    assert_refused(advance(life, run), ORR_INVALID, "room for 41");
    run.steps = 1;
    run.count_first = 0;
    assert_refused(advance(life, run), ORR_INVALID, "count_first");
    orr_array_destroy(counts);
    assert_untouched(life);
}

TEST(histories_that_cannot_be_kept) {
    orr_automaton *life = soup(false);
    orr_automaton *row = automaton_of((orr_automaton_desc){.rule = rule_of("30", 1), .size = {64}});
    orr_cells cells;
    assert_refused(orr_automaton_keep_history(life, 10), ORR_INVALID, "1D");
    assert_refused(orr_automaton_keep_history(row, 0), ORR_INVALID, "one or more rows");
    assert_refused(orr_automaton_keep_history(row, UINT64_MAX), ORR_LIMIT, "at a width of 64");
    assert_refused(orr_automaton_history(row, &cells), ORR_INVALID, "no history");
    orr_automaton_destroy(row);
    assert_untouched(life);
}

TEST(nulls) {
    orr_automaton *life = soup(false), *none;
    orr_box cell = {.size = {1, 1, 1}};
    orr_census census;
    assert_refused(orr_automaton_create(ctx, NULL, &none), ORR_INVALID, "create was given a NULL");
    assert_refused(orr_automaton_survey(life, NULL), ORR_INVALID, "take was given a NULL");
    assert_refused(orr_survey_begin(life, NULL), ORR_INVALID, "begin was given a NULL");
    assert_refused(orr_automaton_cells(life, 0, NULL), ORR_INVALID, "cells was given a NULL");
    assert_refused(orr_automaton_history(life, NULL), ORR_INVALID, "history was given a NULL");
    assert_refused(orr_automaton_read(life, 0, cell, 1, NULL), ORR_INVALID, "was given a NULL");
    assert_refused(orr_automaton_load(life, 0, NULL, NULL), ORR_INVALID, "not a grid");
    assert_int_equal(orr_automaton_advance(life, NULL, NULL), ORR_INVALID);
    assert_int_equal(orr_automaton_step(NULL, 1), ORR_INVALID);
    assert_int_equal(orr_automaton_scatter(NULL, 0, 1, 0), ORR_INVALID);
    assert_int_equal(orr_automaton_survey(NULL, &census), ORR_INVALID);
    assert_int_equal(orr_automaton_keep_history(NULL, 1), ORR_INVALID);
    orr_automaton_destroy(NULL);
    assert_untouched(life);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(impossible_worlds),
        cmocka_unit_test(cells_that_do_not_fit),
        cmocka_unit_test(replicas_too_far_apart_for_one_window),
        cmocka_unit_test(steps_that_cannot_be_taken),
        cmocka_unit_test(counts_with_nowhere_to_go),
        cmocka_unit_test(histories_that_cannot_be_kept),
        cmocka_unit_test(nulls),
    };
    open_device(argc, argv);
    return close_device(cmocka_run_group_tests(tests, NULL, NULL));
}
