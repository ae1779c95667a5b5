/* Elementary rules on the GPU, and their history. With ORRERY_TEST_ROUNDS set, all 256 run. */
#include "automata/compare.h"

#include <orrery/read.h>

static orr_rule wolfram(uint32_t number) {
    return (orr_rule){ORR_RULE_ELEMENTARY, 1, 2, 0, 0, {number}};
}

/* 0, 51, ... 255 has the constant rules and the identity; 30, 81, ... has lopsided ones. */
TEST(rules_plain_and_reversible) {
    bool all = getenv("ORRERY_TEST_ROUNDS") != NULL;
    uint32_t first = all || orr_context_adapter(ctx)->limits.subgroups ? 0 : 30;
    uint64_t seed = 1;
    for (uint32_t number = first; number < 256; number += all ? 1 : 51)
        for (int reversible = 0; reversible < 2; reversible++)
            compare_with_reference((orr_automaton_desc){.rule = wolfram(number),
                                                        .reversible = reversible,
                                                        .size = {97},
                                                        .stepper = ORR_STEPPER_PLAIN},
                                   5, 0, &seed);
}

static void assert_row(orr_automaton *automaton, uint32_t y, const reference *world) {
    orr_cells history;
    assert_ok(orr_automaton_history(automaton, &history));
    orr_grid wanted = reference_grid(world);
    size_t words = orr_grid_row_words(&wanted);
    uint32_t *got = allocate(words, 4);
    assert_ok(orr_read_now((orr_view){history.words.array, history.words.first + y * words, words},
                           got, 4 * words));
    assert_memory_equal(got, wanted.words, 4 * words);
    orr_grid_free(&wanted);
    free(got);
}

static reference start_randomly(orr_automaton *automaton, uint64_t seed) {
    reference world = reference_create(orr_automaton_describe(automaton));
    for (size_t i = 0; i < world.count; i++)
        world.cells[i] = i == 0 || random_below(&seed, 2);
    orr_grid grid = reference_grid(&world);
    assert_ok(orr_automaton_load(automaton, 0, &grid, NULL));
    orr_grid_free(&grid);
    return world;
}

/* The history starts after some steps, whose kernel does not keep one. */
static void check_history(orr_automaton_desc desc) {
    enum { BEFORE = 2, KEPT = 37 };
    orr_automaton *automaton = automaton_of(desc);
    reference world = start_randomly(automaton, desc.size[0]);
    assert_ok(orr_automaton_step(automaton, BEFORE));
    assert_ok(orr_automaton_keep_history(automaton, KEPT + 1));
    assert_ok(orr_automaton_step(automaton, KEPT));
    assert_refused(orr_automaton_step(automaton, 1), ORR_LIMIT, "room for 0 more steps");
    for (uint32_t step = 0; step <= BEFORE + KEPT; step++, reference_step(&world))
        if (step >= BEFORE)
            assert_row(automaton, step - BEFORE, &world);
    reference_free(&world);
    orr_automaton_destroy(automaton);
}

TEST(the_history_has_every_step) {
    check_history((orr_automaton_desc){.rule = wolfram(51), .size = {1}});
    check_history(
        (orr_automaton_desc){.rule = wolfram(30), .size = {1009}, .stepper = ORR_STEPPER_TUNED});
    check_history((orr_automaton_desc){.rule = wolfram(105),
                                       .reversible = true,
                                       .size = {513},
                                       .edges = {ORR_EDGE_DEAD},
                                       .stepper = ORR_STEPPER_TUNED});
}

TEST(the_history_follows_cells_that_are_set_later) {
    orr_automaton *automaton =
        automaton_of((orr_automaton_desc){.rule = wolfram(30), .size = {1009}});
    assert_ok(orr_automaton_keep_history(automaton, 9));
    assert_ok(orr_automaton_step(automaton, 2));
    reference world = start_randomly(automaton, 1);
    assert_row(automaton, 2, &world);

    assert_ok(orr_automaton_scatter(automaton, 0, 1, 1));
    memset(world.cells, 1, world.count);
    assert_row(automaton, 2, &world);

    orr_cells history;
    assert_ok(orr_automaton_history(automaton, &history));
    assert_memory_equal(history.size, ((uint32_t[]){1009, 3, 1}), sizeof history.size);
    reference_free(&world);
    orr_automaton_destroy(automaton);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rules_plain_and_reversible),
        cmocka_unit_test(the_history_has_every_step),
        cmocka_unit_test(the_history_follows_cells_that_are_set_later),
    };
    open_device(argc, argv);
    return close_device(cmocka_run_group_tests(tests, NULL, NULL));
}
