/* Small worlds with known answers, of kinds that broke other programs. */
#include "automata/compare.h"

#include <orrery/pattern.h>

static orr_automaton *from_rle(const char *rle, orr_automaton_desc desc) {
    orr_pattern pattern;
    assert_int_equal(orr_pattern_read((orr_span){rle, strlen(rle)}, NULL, 4096, &pattern, NULL),
                     ORR_OK);
    desc.rule = rule_of(pattern.rule, 2);
    orr_automaton *automaton = automaton_of(desc);
    assert_ok(orr_automaton_load(automaton, 0, &pattern.cells, NULL));
    orr_pattern_free(&pattern);
    return automaton;
}

static const orr_automaton_desc plane = {.edges = {ORR_EDGE_UNBOUNDED, ORR_EDGE_UNBOUNDED}};

static void assert_after(orr_automaton *automaton, uint64_t steps, uint64_t population, int64_t x,
                         int64_t y, uint64_t width, uint64_t height) {
    assert_ok(orr_automaton_step(automaton, steps));
    orr_census census = census_of(automaton);
    orr_box live = {{x, y, 0}, {width, height, 1}};
    assert_int_equal(census.population, population);
    assert_memory_equal(&census.live, &live, sizeof live);
}

TEST(a_count_before_a_row_end_leaves_blank_rows) {
    orr_automaton *life = from_rle("x = 3, y = 5, rule = B3/S23\n3o4$3o!", plane);
    assert_after(life, 0, 6, 0, 0, 3, 5);
    assert_after(life, 1, 6, 1, -1, 1, 7);
    orr_automaton_destroy(life);
}

TEST(a_header_without_blanks_is_a_blinkers) {
    orr_automaton *life = from_rle("x=3,y=1,rule=B3/S23\n3o!", plane);
    assert_after(life, 1, 3, 1, -1, 1, 3);
    orr_automaton_destroy(life);
}

TEST(b0_brings_empty_space_to_life) {
    orr_automaton *torus = from_rle("x=1,y=1,rule=B0/S\no!", (orr_automaton_desc){.size = {4, 4}});
    assert_after(torus, 1, 7, 0, 0, 4, 4);
    assert_after(torus, 1, 1, 0, 0, 1, 1);
    orr_automaton_destroy(torus);
}

/* Were the outside to come alive too, cells at the edge would have eight neighbours and survive. */
TEST(b0_leaves_the_outside_dead) {
    orr_automaton *box =
        from_rle("x=0,y=0,rule=B0/S8\n!",
                 (orr_automaton_desc){.size = {5, 4}, .edges = {ORR_EDGE_DEAD, ORR_EDGE_DEAD}});
    assert_after(box, 1, 20, 0, 0, 5, 4);
    assert_after(box, 1, 6, 1, 1, 3, 2);
    orr_automaton_destroy(box);
}

TEST(a_neighbour_on_a_narrow_torus_counts_each_time) {
    orr_automaton *torus = from_rle("x=1,y=1,rule=B2/S\no!", (orr_automaton_desc){.size = {2, 2}});
    assert_after(torus, 1, 2, 0, 0, 2, 2);
    orr_grid cells;
    assert_ok(orr_automaton_read(torus, 0, (orr_box){.size = {2, 2, 1}}, 1, &cells));
    assert_memory_equal(cells.words, ((uint32_t[]){2, 1}), 8);
    orr_grid_free(&cells);
    orr_automaton_destroy(torus);
}

TEST(a_glider_shifts_a_cell_in_four_steps_and_comes_round) {
    orr_automaton *torus =
        from_rle("x=3,y=3,rule=B3/S23\nbo$2bo$3o!", (orr_automaton_desc){.size = {64, 32}});
    uint64_t start = census_of(torus).hash;
    assert_after(torus, 4, 5, 1, 1, 3, 3);
    assert_int_not_equal(census_of(torus).hash, start);
    assert_after(torus, 4 * 63, 5, 0, 0, 3, 3);
    assert_int_equal(census_of(torus).hash, start);
    orr_automaton_destroy(torus);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_count_before_a_row_end_leaves_blank_rows),
        cmocka_unit_test(a_header_without_blanks_is_a_blinkers),
        cmocka_unit_test(b0_brings_empty_space_to_life),
        cmocka_unit_test(b0_leaves_the_outside_dead),
        cmocka_unit_test(a_neighbour_on_a_narrow_torus_counts_each_time),
        cmocka_unit_test(a_glider_shifts_a_cell_in_four_steps_and_comes_round),
    };
    open_device(argc, argv);
    return close_device(cmocka_run_group_tests(tests, NULL, NULL));
}
