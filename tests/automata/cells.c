/* Putting cells in and getting them out: soups, loads, extracts and surveys. */
#include "automata/compare.h"

#include <orrery/random.h>

enum { SOUP_STREAM = 1 };

static orr_grid read_whole(orr_automaton *automaton, uint32_t replica) {
    const uint32_t *size = orr_automaton_describe(automaton)->size;
    orr_grid grid = {0};
    assert_ok(orr_automaton_read(automaton, replica, (orr_box){.size = {size[0], size[1], size[2]}},
                                 orr_automaton_planes(automaton), &grid));
    return grid;
}

static void assert_equals(orr_automaton *automaton, uint32_t replica, const reference *world) {
    orr_grid got = read_whole(automaton, replica), wanted = reference_grid(world);
    assert_memory_equal(got.words, wanted.words, 4 * orr_grid_plane_words(&got) * got.planes);
    orr_grid_free(&got);
    orr_grid_free(&wanted);
}

/* A cell is trial x % 32 of random_bits, with its word's place for an id. */
static reference soup(const orr_automaton_desc *desc, uint64_t seed, double density) {
    reference world = reference_create(desc);
    size_t width = desc->size[0], row_words = (width + 31) / 32;
    for (size_t i = 0; i < world.count; i++) {
        uint32_t id = (uint32_t)(i / width * row_words + i % width / 32), number = 0;
        for (uint32_t draw = 0; draw < 24; draw++)
            number =
                2 * number + (orr_random_u32((orr_random_key){seed, SOUP_STREAM, 0}, id, draw) >>
                                  i % width % 32 &
                              1);
        world.cells[i] = number < orr_random_chance(density);
    }
    return world;
}

static orr_automaton_desc awkward_world(size_t index) {
    const orr_automaton_desc worlds[] = {
        {.rule = rule_of("B3/S23", 2), .size = {1, 1}},
        {.rule = rule_of("30", 1), .size = {8209}},
        {.rule = rule_of("B3/S23", 2), .reversible = true, .size = {97, 31}},
        {.rule = rule_of("345/2/200", 2), .size = {64, 5}},
        {.rule = rule_of("B5/S4,5", 3), .size = {33, 5, 7}},
    };
    return worlds[index];
}

enum { AWKWARD_WORLDS = 5 };

/* Over cells in the highest state, so that every plane must be replaced. */
TEST(a_soup_is_its_random_numbers_in_any_replica) {
    static const double densities[] = {1, 0.3, 0.5, 0.999, 0.04};
    for (size_t w = 0; w < AWKWARD_WORLDS; w++) {
        orr_automaton_desc desc = awkward_world(w);
        desc.replicas = 3;
        orr_automaton *automaton = automaton_of(desc);
        desc = *orr_automaton_describe(automaton);
        uint64_t seed = 0xfedcba9876543210 + w;
        reference full = reference_create(&desc), wanted = soup(&desc, seed, densities[w]);
        memset(full.cells, (int)desc.rule.states - 1, full.count);
        memset(full.earlier, 1, full.count);
        orr_grid grid = reference_grid(&full);
        for (uint32_t replica = 0; replica < 3; replica++)
            assert_ok(orr_automaton_load(automaton, replica, &grid, NULL));

        assert_ok(orr_automaton_scatter(automaton, 2, seed, densities[w]));
        assert_ok(orr_automaton_scatter(automaton, 0, seed, densities[w]));
        assert_equals(automaton, 0, &wanted);
        assert_equals(automaton, 1, &full);
        assert_equals(automaton, 2, &wanted);
        orr_census censuses[3];
        assert_ok(orr_automaton_survey(automaton, censuses));
        assert_memory_equal(&censuses[0], &censuses[2], sizeof *censuses);
        assert_int_equal(censuses[0].population, reference_population(&wanted));
        assert_int_equal(censuses[1].population, full.count);
        orr_grid_free(&grid);
        reference_free(&full);
        reference_free(&wanted);
        orr_automaton_destroy(automaton);
    }
}

/* Users keep these in notes and scripts. To change one, raise the version that it depends on. */
TEST(hashes_of_seeded_soups_never_drift) {
    static const struct {
        size_t world;
        uint64_t seed, hash;
    } pinned[] = {{1, 1, 0x0a71a565ab08f746},
                  {2, 1, 0x8067e19338b4ff39},
                  {2, UINT64_MAX, 0xc0a1ff3aa63734bd},
                  {3, 2, 0x15b9854ac264f4fa},
                  {4, 3, 0xea9b6e2a34067c57}};
    assert_int_equal(ORR_HASH_VERSION, 1);
    assert_int_equal(ORR_RANDOM_VERSION, 1);
    for (size_t i = 0; i < sizeof pinned / sizeof *pinned; i++) {
        orr_automaton *automaton = automaton_of(awkward_world(pinned[i].world));
        assert_ok(orr_automaton_scatter(automaton, 0, pinned[i].seed, 0.3));
        assert_ok(orr_automaton_step(automaton, 10));
        assert_int_equal(census_of(automaton).hash, pinned[i].hash);

        reference world = soup(orr_automaton_describe(automaton), pinned[i].seed, 0.3);
        for (int step = 0; step < 10; step++)
            reference_step(&world);
        orr_grid grid = reference_grid(&world);
        assert_int_equal(reference_hash(&grid, (int64_t[3]){0}, world.desc.size), pinned[i].hash);
        orr_grid_free(&grid);
        reference_free(&world);
        orr_automaton_destroy(automaton);
    }
}

static uint8_t state_at(const orr_grid *grid, const int64_t corner[3], const int64_t at[3]) {
    uint64_t x = (uint64_t)(at[0] - corner[0]), y = (uint64_t)(at[1] - corner[1]),
             z = (uint64_t)(at[2] - corner[2]);
    return x < grid->width && y < grid->height && z < grid->depth
               ? orr_grid_get(grid, (uint32_t)x, (uint32_t)y, (uint32_t)z)
               : 0;
}

/* The piece may have fewer planes than the world, and the box stick out of it on any side. */
TEST(a_piece_loaded_anywhere_is_found_in_any_box) {
    static const uint32_t size[] = {131, 7, 5};
    orr_rule rule = rule_of("B5/S4,5", 3);
    rule.states = 7;
    orr_automaton *automaton =
        automaton_of((orr_automaton_desc){.rule = rule, .size = {131, 7, 5}, .replicas = 2});
    uint64_t seed = 1;
    for (uint32_t round = 0; round < 100; round++) {
        uint32_t sides[3], planes = 1 + round % 3;
        int64_t corner[3];
        orr_box box;
        for (int axis = 0; axis < 3; axis++) {
            sides[axis] = 1 + random_below(&seed, size[axis]);
            corner[axis] = random_below(&seed, size[axis] - sides[axis] + 1);
            box.size[axis] = random_below(&seed, size[axis] + 1);
            box.low[axis] = (int64_t)random_below(&seed, size[axis]) - size[axis] / 3;
        }
        orr_grid piece, got, wanted;
        assert_int_equal(
            orr_grid_create(sides[0], sides[1], sides[2], planes, 1 << 20, &piece, NULL), ORR_OK);
        for (uint32_t i = 0; i < sides[0] * sides[1] * sides[2]; i++)
            orr_grid_set(&piece, i % sides[0], i / sides[0] % sides[1], i / sides[0] / sides[1],
                         (uint8_t)(random_below(&seed, 7) % (1u << planes)));
        assert_ok(orr_automaton_load(automaton, round % 2, &piece, corner));
        assert_ok(orr_automaton_read(automaton, round % 2, box, 3, &got));

        assert_int_equal(
            orr_grid_create(box.size[0], box.size[1], box.size[2], 3, 1 << 20, &wanted, NULL),
            ORR_OK);
        for (uint32_t z = 0; z < wanted.depth; z++)
            for (uint32_t y = 0; y < wanted.height; y++)
                for (uint32_t x = 0; x < wanted.width; x++)
                    orr_grid_set(
                        &wanted, x, y, z,
                        state_at(&piece, corner,
                                 (int64_t[]){box.low[0] + x, box.low[1] + y, box.low[2] + z}));
        assert_memory_equal(got.words, wanted.words, 12 * orr_grid_plane_words(&wanted));
        orr_grid_free(&piece);
        orr_grid_free(&got);
        orr_grid_free(&wanted);
    }
    orr_automaton_destroy(automaton);
}

/* Large enough that each thread of the survey takes more than its least share of words. */
TEST(a_survey_of_a_large_world_misses_no_word) {
    orr_automaton_desc desc = {.rule = rule_of("B3/S23", 2), .size = {8209, 4099}};
    orr_automaton *automaton = automaton_of(desc);
    assert_ok(orr_automaton_scatter(automaton, 0, 1, 1));
    orr_census census = census_of(automaton);
    orr_grid grid = read_whole(automaton, 0);
    orr_box whole = {.size = {8209, 4099, 1}};
    assert_int_equal(census.population, 8209 * 4099);
    assert_int_equal(census.hash, reference_hash(&grid, whole.low, (uint32_t[]){8209, 4099, 1}));
    assert_memory_equal(&census.live, &whole, sizeof whole);
    orr_grid_free(&grid);
    orr_automaton_destroy(automaton);
}

TEST(a_survey_answers_for_its_own_step_whatever_follows) {
    orr_automaton *automaton = automaton_of(awkward_world(2));
    assert_ok(orr_automaton_scatter(automaton, 0, 1, 0.3));
    assert_ok(orr_automaton_step(automaton, 3));
    orr_census wanted = census_of(automaton), got;
    orr_survey *ticket;
    assert_ok(orr_survey_begin(automaton, &ticket));
    assert_ok(orr_automaton_step(automaton, 2));
    assert_int_not_equal(census_of(automaton).hash, wanted.hash);
    orr_automaton_destroy(automaton);
    for (bool ready = false; !ready;)
        assert_ok(orr_survey_poll(ticket, &ready));
    assert_ok(orr_survey_take(ticket, &got));
    assert_memory_equal(&got, &wanted, sizeof got);
    orr_survey_release(ticket);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_soup_is_its_random_numbers_in_any_replica),
        cmocka_unit_test(hashes_of_seeded_soups_never_drift),
        cmocka_unit_test(a_piece_loaded_anywhere_is_found_in_any_box),
        cmocka_unit_test(a_survey_of_a_large_world_misses_no_word),
        cmocka_unit_test(a_survey_answers_for_its_own_step_whatever_follows),
    };
    open_device(argc, argv);
    return close_device(cmocka_run_group_tests(tests, NULL, NULL));
}
