/* Unbounded worlds and tubes, against the reference on a torus too large for light to go round. */
#include "automata/compare.h"

#define OPEN ORR_EDGE_UNBOUNDED

enum { SOUP = 7, MOST_REPLICAS = 2 };

/* Grows at the speed of light in every direction, and lets no error die out. */
static const char parity[] = "B1357/S1357";

typedef struct stand_in {
    reference world;
    int64_t origin[3]; /* x is a multiple of 32, for the hash */
} stand_in;

/* Loads a soup at `corner`, and gives a torus that holds the same with room for `steps`. */
static stand_in load_soup(orr_automaton *automaton, uint32_t replica, const int64_t corner[3],
                          uint32_t steps, uint64_t *seed) {
    orr_automaton_desc torus = *orr_automaton_describe(automaton), piece = torus;
    stand_in made = {0};
    for (int axis = 0; axis < 3; axis++) {
        if (torus.edges[axis] != OPEN)
            continue;
        uint32_t margin = steps + (axis == 0 ? (uint32_t)((uint64_t)(corner[0] - steps) % 32) : 0);
        made.origin[axis] = corner[axis] - margin;
        torus.size[axis] = margin + SOUP + steps;
        torus.edges[axis] = ORR_EDGE_WRAP;
        piece.size[axis] = SOUP;
    }
    made.world = reference_create(&torus);
    reference soup = reference_create(&piece);
    for (size_t i = 0; i < soup.count; i++) {
        size_t at = 0, place[] = {i % piece.size[0], i / piece.size[0] % piece.size[1],
                                  i / piece.size[0] / piece.size[1]};
        for (int axis = 2; axis >= 0; axis--)
            at = at * torus.size[axis] + place[axis] + (size_t)(corner[axis] - made.origin[axis]);
        made.world.cells[at] = soup.cells[i] = (uint8_t)random_below(seed, 2);
    }
    orr_grid grid = reference_grid(&soup);
    assert_ok(orr_automaton_load(automaton, replica, &grid, corner));
    orr_grid_free(&grid);
    reference_free(&soup);
    return made;
}

static orr_box live_box(const stand_in *torus) {
    const uint32_t *size = torus->world.desc.size;
    const int64_t *origin = torus->origin;
    orr_box box = {0};
    for (int64_t i = 0; i < (int64_t)torus->world.count; i++)
        if (torus->world.cells[i] != 0)
            box = orr_box_union(
                box, (orr_box){{origin[0] + i % size[0], origin[1] + i / size[0] % size[1],
                                origin[2] + i / size[0] / size[1]},
                               {1, 1, 1}});
    return box;
}

/* The hash covers every cell of every plane, and knows nothing of the window. */
static void assert_same(const orr_automaton *automaton, const orr_census *census,
                        const stand_in *torus) {
    orr_grid grid = reference_grid(&torus->world);
    orr_box live = live_box(torus);
    assert_int_not_equal(census->population, 0);
    assert_int_equal(census->population, reference_population(&torus->world));
    assert_memory_equal(&census->live, &live, sizeof live);
    assert_int_equal(census->hash,
                     reference_hash(&grid, torus->origin, orr_automaton_describe(automaton)->size));
    orr_grid_free(&grid);
}

/* A corner is 0 along a bounded axis. */
static void compare_growth(orr_automaton_desc desc, uint32_t steps, const int64_t corners[][3]) {
    orr_automaton *automaton = automaton_of(desc);
    uint32_t replicas = desc.replicas > 0 ? desc.replicas : 1;
    stand_in tori[MOST_REPLICAS];
    orr_census before[MOST_REPLICAS], after[MOST_REPLICAS];
    uint64_t seed = steps;
    for (uint32_t replica = 0; replica < replicas; replica++)
        tori[replica] = load_soup(automaton, replica, corners[replica], steps, &seed);
    assert_ok(orr_automaton_survey(automaton, before));
    assert_ok(orr_automaton_step(automaton, steps));
    assert_ok(orr_automaton_survey(automaton, after));
    for (uint32_t replica = 0; replica < replicas; replica++) {
        for (uint32_t step = 0; step < steps; step++)
            reference_step(&tori[replica].world);
        assert_same(automaton, &after[replica], &tori[replica]);
        reference_free(&tori[replica].world);
    }
    if (desc.reversible) {
        advance_fully(automaton, steps, true);
        assert_ok(orr_automaton_survey(automaton, after));
        assert_memory_equal(after, before, replicas * sizeof *before);
    }
    orr_automaton_destroy(automaton);
}

static orr_automaton_desc plane_of(const char *rule) {
    return (orr_automaton_desc){.rule = rule_of(rule, 2), .edges = {OPEN, OPEN}};
}

TEST(the_plane_grows_in_every_direction) {
    orr_automaton_desc desc = plane_of(parity);
    desc.stepper = ORR_STEPPER_TUNED;
    compare_growth(desc, 131, (const int64_t[][3]){{0, 0}});
}

TEST(replicas_far_from_the_origin_share_a_window) {
    const int64_t far = (int64_t)1 << 36; /* the second lies past a multiple of 2^32 */
    orr_automaton_desc desc = plane_of(parity);
    desc.replicas = 2;
    compare_growth(desc, 40, (const int64_t[][3]){{-far - 5, far - 9}, {-far + 301, far + 190}});
}

TEST(dying_cells_and_the_step_before_move_with_the_window) {
    compare_growth(plane_of("B2/S345/C5"), 101, (const int64_t[][3]){{-1000, 33}});
    orr_automaton_desc desc = plane_of("B2/S13");
    desc.reversible = true;
    compare_growth(desc, 101, (const int64_t[][3]){{25, -3}});
}

TEST(tubes_grow_along_their_open_axis) {
    orr_rule rule = rule_of(parity, 2);
    compare_growth(
        (orr_automaton_desc){.rule = rule, .size = {0, 5}, .edges = {OPEN, ORR_EDGE_WRAP}}, 401,
        (const int64_t[][3]){{-1, 0}});
    compare_growth(
        (orr_automaton_desc){.rule = rule, .size = {33, 0}, .edges = {ORR_EDGE_DEAD, OPEN}}, 251,
        (const int64_t[][3]){{0, 31}});
}

TEST(lines_and_spaces_grow_too) {
    compare_growth((orr_automaton_desc){.rule = rule_of("150", 1),
                                        .edges = {OPEN},
                                        .stepper = ORR_STEPPER_TUNED},
                   1009, (const int64_t[][3]){{3}});
    compare_growth((orr_automaton_desc){.rule = rule_of("B1,3,5,7,9/S1,3,5,7,9", 3),
                                        .edges = {OPEN, OPEN, OPEN}},
                   19, (const int64_t[][3]){{19, -40, 2}});
}

static void load_rows(orr_automaton *automaton, const uint32_t rows[3], int64_t x, int64_t y) {
    assert_ok(orr_automaton_load(automaton, 0, &(orr_grid){3, 3, 1, 1, (uint32_t *)rows},
                                 (int64_t[]){x, y, 0}));
}

static uint64_t cells_held(orr_automaton *automaton) {
    orr_cells cells;
    assert_ok(orr_automaton_cells(automaton, 0, &cells));
    return (uint64_t)cells.size[0] * cells.size[1];
}

static const uint32_t glider[] = {2, 4, 7}, lone_cell[] = {1, 0, 0};

TEST(the_window_follows_a_glider) {
    orr_automaton *flown = automaton_of(plane_of("B3/S23")),
                  *put = automaton_of(plane_of("B3/S23"));
    load_rows(flown, glider, -500, -7);
    assert_ok(orr_automaton_step(flown, 4 * 1000));
    load_rows(put, glider, 500, 993);
    assert_int_equal(census_of(flown).hash, census_of(put).hash);
    assert_true(cells_held(flown) < 500 * 500);
    orr_automaton_destroy(flown);
    orr_automaton_destroy(put);
}

TEST(the_window_shrinks_when_far_cells_die) {
    orr_grid grid;
    assert_int_equal(orr_grid_create(1500, 1500, 1, 1, 1 << 20, &grid, NULL), ORR_OK);
    for (uint32_t y = 0; y < 3; y++)
        orr_grid_row(&grid, 0, y, 0)[0] = glider[y];
    orr_grid_set(&grid, 1499, 1499, 0, 1);
    orr_automaton *life = automaton_of(plane_of("B3/S23"));
    assert_ok(orr_automaton_load(life, 0, &grid, NULL));
    assert_true(cells_held(life) >= 1500 * 1500);
    assert_ok(orr_automaton_step(life, 400));
    assert_true(cells_held(life) < 500 * 500);
    uint64_t hash = census_of(life).hash;
    load_rows(life, glider, 100, 100);
    assert_int_equal(census_of(life).hash, hash);
    orr_grid_free(&grid);
    orr_automaton_destroy(life);
}

TEST(a_world_that_dies_out_goes_on_and_can_be_filled_again) {
    orr_automaton *life = automaton_of(plane_of("B3/S23"));
    orr_census empty = census_of(life);
    load_rows(life, lone_cell, 77, -77);
    assert_ok(orr_automaton_step(life, 300));
    orr_census census = census_of(life);
    empty.step = 300;
    assert_memory_equal(&census, &empty, sizeof census);
    assert_memory_equal(&census.occupied, &(orr_box){0}, sizeof(orr_box));

    load_rows(life, glider, -9000000, 9000000);
    assert_ok(orr_automaton_step(life, 400));
    assert_int_equal(census_of(life).population, 5);
    assert_int_equal(census_of(life).live.low[0], -9000000 + 100);
    orr_automaton_destroy(life);
}

/* The survey that was out is of other cells, and must not set the window. */
TEST(cells_loaded_while_the_gpu_is_asked_are_not_lost) {
    orr_automaton *life = automaton_of(plane_of("B3/S23"));
    for (int64_t round = 1; round <= 20; round++) {
        uint64_t recorded;
        load_rows(life, glider, 0, 0);
        assert_ok(orr_automaton_advance(life, &(orr_advance_desc){.steps = 200}, &recorded));
        load_rows(life, glider, 1000 * round, 0);
        assert_ok(orr_automaton_step(life, 8));
        assert_int_equal(census_of(life).population, 5);
        assert_int_equal(census_of(life).live.low[0], 1000 * round + 2);
    }
    orr_automaton_destroy(life);
}

static orr_automaton *replicator(void) {
    orr_automaton *automaton = automaton_of(plane_of(parity));
    load_rows(automaton, glider, 0, 0);
    return automaton;
}

TEST(at_the_memory_limit_the_world_is_whole_and_can_go_on) {
    enum { LIMIT = 128 << 10, BALLAST = 64 << 10 };
    orr_context_desc desc = device_desc();
    desc.max_memory = LIMIT;
    use_own_context(desc);
    orr_array *ballast;
    assert_ok(orr_vector_create(ctx, ORR_U8, BALLAST, &ballast));
    orr_automaton *automaton = replicator();
    assert_refused(orr_automaton_step(automaton, 100000), ORR_LIMIT, "can grow no further");
    orr_census stopped = census_of(automaton);
    assert_refused(orr_automaton_step(automaton, 1), ORR_LIMIT, "limit of 128 KiB");
    /* Three copies of the cells must have filled most of the memory. */
    assert_true(3 * stopped.live.size[0] * stopped.live.size[1] / 8 > (LIMIT - BALLAST) / 2);

    /* What others take now must not keep the cells from being saved. */
    orr_array *rest;
    assert_ok(orr_vector_create(ctx, ORR_U8, LIMIT - orr_context_memory(ctx).in_use, &rest));
    orr_grid saved;
    assert_ok(orr_automaton_read(automaton, 0, stopped.occupied, 1, &saved));
    orr_array_destroy(rest);
    orr_array_destroy(ballast);
    assert_ok(orr_automaton_step(automaton, 20));
    uint64_t later = census_of(automaton).hash;
    orr_automaton_destroy(automaton);

    use_shared_context(NULL);
    automaton = replicator();
    assert_ok(orr_automaton_step(automaton, stopped.step));
    assert_int_equal(census_of(automaton).hash, stopped.hash);
    assert_ok(orr_automaton_load(automaton, 0, &saved, stopped.occupied.low));
    assert_ok(orr_automaton_step(automaton, 20));
    assert_int_equal(census_of(automaton).hash, later);
    orr_grid_free(&saved);
    orr_automaton_destroy(automaton);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_plane_grows_in_every_direction),
        cmocka_unit_test(replicas_far_from_the_origin_share_a_window),
        cmocka_unit_test(dying_cells_and_the_step_before_move_with_the_window),
        cmocka_unit_test(tubes_grow_along_their_open_axis),
        cmocka_unit_test(lines_and_spaces_grow_too),
        cmocka_unit_test(the_window_follows_a_glider),
        cmocka_unit_test(the_window_shrinks_when_far_cells_die),
        cmocka_unit_test(a_world_that_dies_out_goes_on_and_can_be_filled_again),
        cmocka_unit_test(cells_loaded_while_the_gpu_is_asked_are_not_lost),
        cmocka_unit_test_teardown(at_the_memory_limit_the_world_is_whole_and_can_go_on,
                                  use_shared_context),
    };
    open_device(argc, argv);
    return close_device(cmocka_run_group_tests(tests, NULL, NULL));
}
