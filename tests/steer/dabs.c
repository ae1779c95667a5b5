/* Dabs and copies, against a cell-by-cell oracle and against worlds loaded with the same state. */
#include "steer/sims.h"

#include "base/size.h"
#include "sim/simulation.h"

#include <orrery/steer.h>

#include <math.h>

/* ---- The oracle. Its dabs are in quarters of a cell, so that doubles are exact. ---- */

static bool is_near(const orr_dab *dab, double x, double y) {
    double ax = dab->from[0] - x, ay = dab->from[1] - y, bx = dab->to[0] - x, by = dab->to[1] - y;
    double dx = bx - ax, dy = by - ay, area = ax * by - ay * bx, r2 = dab->radius * dab->radius;
    bool beside = ax * dx + ay * dy < 0 && bx * dx + by * dy > 0;
    return ax * ax + ay * ay <= r2 || bx * bx + by * by <= r2 ||
           (beside && area * area <= r2 * (dx * dx + dy * dy));
}

/* Cuts the line down to the cell, which lacks a sliver of its right and bottom. */
static bool is_crossed(const orr_dab *dab, const double corner[2]) {
    double enters = 0, leaves = 1;
    for (int axis = 0; axis < 2; axis++) {
        double low = corner[axis] - dab->from[axis], high = low + 1 - 0x1p-20;
        double run = dab->to[axis] - dab->from[axis];
        if (run == 0 && (low > 0 || high < 0))
            return false;
        enters = run == 0 ? enters : fmax(enters, fmin(low / run, high / run));
        leaves = run == 0 ? leaves : fmin(leaves, fmax(low / run, high / run));
    }
    return enters <= leaves;
}

/* On cells in C order, the first of which is `corner` along x and y. */
static void dab_by_hand(orr_dab dab, const orr_field_facts *field, int64_t corner, float *cells) {
    enum { REACH = 130 };
    int64_t width = field->size[0], height = field->size[1];
    if (field->dimensions == 1)
        dab.from[1] = dab.to[1] = 0.5;
    for (int64_t y = (int64_t)dab.from[1] - REACH; y < (int64_t)dab.from[1] + REACH; y++) {
        for (int64_t x = (int64_t)dab.from[0] - REACH; x < (int64_t)dab.from[0] + REACH; x++) {
            bool wraps = field->edges[0] == ORR_EDGE_WRAP;
            int64_t u = wraps ? (x + 1000 * width) % width : x - corner;
            int64_t v = wraps ? (y + 1000 * height) % height : y - corner;
            if (u >= 0 && u < width && v >= 0 && v < height &&
                (is_near(&dab, (double)x + 0.5, (double)y + 0.5) ||
                 is_crossed(&dab, (double[]){(double)x, (double)y})))
                cells[(dab.slice * height + v) * width + u] = (float)dab.value;
        }
    }
}

static double quarters(uint64_t *seed, double low, uint32_t span) {
    return low + random_below(seed, 4 * span + 1) / 4.0;
}

static orr_dab random_dab(uint64_t *seed, const orr_field_facts *field, double value) {
    static const uint32_t lengths[] = {0, 2, 8, 100}, radii[] = {0, 1, 3, 12};
    orr_dab dab = {.field = field->name,
                   .value = value,
                   .radius = quarters(seed, 0, radii[random_below(seed, 4)]),
                   .slice = random_below(seed, field->size[2])};
    for (int axis = 0; axis < 2; axis++) {
        uint32_t length = lengths[random_below(seed, 4)];
        dab.from[axis] = quarters(seed, -10, field->size[axis] + 20);
        dab.to[axis] = quarters(seed, dab.from[axis] - length, 2 * length);
    }
    return dab;
}

static float *copy_of(orr_sim *sim, orr_patch patch) {
    size_t count = (size_t)patch.width * patch.height;
    float *values = allocate(count, sizeof *values);
    orr_array *array;
    assert_ok(orr_vector_create(ctx, ORR_F32, count, &array));
    assert_ok(orr_sim_copy_field(sim, &patch, array));
    assert_ok(orr_read_now(orr_whole(array), values, count * sizeof *values));
    orr_array_destroy(array);
    return values;
}

// NOLINTBEGIN(clang-analyzer-security.ArrayBound): it cannot follow products of sizes
/* Of each slice, with a border that shows what lies past the edges. */
static void assert_copies(orr_sim *sim, const orr_field_facts *field, int64_t corner,
                          const float *cells) {
    int64_t width = field->size[0], height = field->size[1];
    for (uint32_t z = 0; z < field->size[2]; z++) {
        float *copy = copy_of(sim, (orr_patch){field->name, corner - 1, corner - 1,
                                               field->size[0] + 2, field->size[1] + 2, z});
        for (int64_t y = -1; y <= height; y++) {
            for (int64_t x = -1; x <= width; x++) {
                int64_t u = (x + width) % width, v = (y + height) % height;
                bool there = field->edges[0] == ORR_EDGE_WRAP || (u == x && v == y);
                if (copy[(y + 1) * (width + 2) + x + 1] !=
                    (there ? cells[(z * height + v) * width + u] : 0))
                    fail_msg("`%s` differs at (%d, %d, %u)", field->name, (int)x, (int)y, z);
            }
        }
        free(copy);
    }
}
// NOLINTEND(clang-analyzer-security.ArrayBound)

static size_t cell_count(const orr_field_facts *field) {
    return (size_t)field->size[0] * field->size[1] * field->size[2];
}

/* ---- Automata ---- */

/* Dabs on `sim`, and loads the oracle's cells into its twin. */
static void check_automaton(orr_sim_desc desc, bool steps) {
    orr_sim *sim = sim_of(desc), *twin = sim_of(desc);
    orr_automaton *loaded = orr_sim_automaton(twin);
    orr_field_facts fields[ORR_MAX_FIELDS], *field = fields;
    assert_int_equal(orr_sim_fields(sim, fields), 1);
    const uint32_t *size = field->size;
    orr_grid grid;
    assert_ok(orr_automaton_read(loaded, 0, (orr_box){.size = {size[0], size[1], size[2]}},
                                 orr_automaton_planes(loaded), &grid));
    uint32_t before = orr_automaton_describe(loaded)->reversible ? 2 : 0, count = cell_count(field);
    float *cells = allocate(count, sizeof *cells);
    for (uint32_t i = 0; i < count; i++)
        cells[i] = (float)(~before & orr_grid_get(&grid, i % size[0], i / size[0] % size[1],
                                                  i / size[0] / size[1]));
    uint64_t seed = count;
    for (int round = 0; round < (thorough() ? 600 : 25); round++) {
        orr_dab dab = random_dab(&seed, field, random_below(&seed, (uint32_t)field->high + 1));
        assert_ok(orr_sim_dab(sim, &dab));
        dab_by_hand(dab, field, 0, cells);
        assert_copies(sim, field, 0, cells);
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t x = i % size[0], y = i / size[0] % size[1], z = i / size[0] / size[1];
        orr_grid_set(&grid, x, y, z, (orr_grid_get(&grid, x, y, z) & before) | (uint8_t)cells[i]);
    }
    assert_ok(orr_automaton_load(loaded, 0, &grid, NULL));
    assert_int_equal(run_for(sim, 0).hash, run_for(twin, 0).hash);
    if (steps || thorough())
        assert_int_equal(run_for(sim, 3).hash, run_for(twin, 3).hash);
    orr_grid_free(&grid);
    free(cells);
    orr_sim_destroy(sim);
    orr_sim_destroy(twin);
}

TEST(automata_go_on_as_if_loaded) {
    const orr_sim_desc descs[] = {
        {.name = "elementary"},
        {.name = "life", SETTINGS({"width", "1"}, {"height", "1"})},
        {.name = "life", SETTINGS({"width", "97"}, {"height", "31"}, {"rule", "345/2/6"})},
        {.name = "life", SETTINGS({"width", "65"}, {"height", "43"}, {"edges", "dead"})},
        {.name = "life", SETTINGS({"width", "64"}, {"height", "7"}, {"reversible", "true"})},
        {.name = "life3d", SETTINGS({"width", "33"}, {"height", "11"}, {"depth", "3"})},
        {.name = "sir", SETTINGS({"width", "41"}, {"height", "29"})},
    };
    for (size_t i = 0; i < ORR_COUNT(descs); i++)
        check_automaton(descs[i], i == 0);
}

TEST(the_plane_grows_to_take_a_dab_but_not_an_eraser) {
    enum { SIDE = 600, CORNER = -300 };
    orr_sim_desc desc = {.name = "dot.rle", FILE_OF("x = 1, y = 1\no!")};
    orr_sim *sim = sim_of(desc), *twin = sim_of(desc);
    orr_field_facts field = {"cells", .dimensions = 2, .size = {SIDE, SIDE, 1},
                             .edges = {ORR_EDGE_UNBOUNDED}};
    const orr_dab dabs[] = {{.value = 0, .radius = 3},
                            {.value = 1, .from = {-200.25, 150}, .to = {-280, 260.5}, .radius = 2},
                            {.value = 1, .from = {250, -190}, .to = {150, -280}, .radius = 7.5},
                            {.value = 0, .from = {200, -200}, .to = {200, -299}, .radius = 1}};
    float *cells = allocate((size_t)SIDE * SIDE, sizeof *cells);
    for (size_t i = 0; i < ORR_COUNT(dabs); i++) {
        assert_ok(orr_sim_dab(sim, &dabs[i]));
        dab_by_hand(dabs[i], &field, CORNER, cells);
    }
    assert_ok(orr_sim_dab(sim, &(orr_dab){.value = 0, .from = {1e12, 0}, .to = {1e12, 0}}));
    assert_refused(orr_sim_dab(sim, &(orr_dab){.value = 1, .from = {1e12, 0}, .to = {1e12, 0}}),
                   ORR_LIMIT, "past the limit");
    assert_copies(sim, &field, CORNER, cells);

    orr_grid grid;
    assert_ok(orr_grid_create(SIDE, SIDE, 1, 1, UINT64_MAX, &grid, NULL));
    for (uint32_t i = 0; i < SIDE * SIDE; i++)
        orr_grid_set(&grid, i % SIDE, i / SIDE, 0, (uint8_t)cells[i]);
    assert_ok(
        orr_automaton_load(orr_sim_automaton(twin), 0, &grid, (int64_t[]){CORNER, CORNER, 0}));
    assert_int_equal(run_for(sim, 150).hash, run_for(twin, 150).hash);
    orr_grid_free(&grid);
    free(cells);
    orr_sim_destroy(sim);
    orr_sim_destroy(twin);
}

/* A line along (3, 4) is a whole number of cells long, so its sides pass through cells' middles. */
TEST(the_longest_and_widest_dab_is_exact) {
    orr_sim *sim = sim_of((orr_sim_desc){
        .name = "life",
        SETTINGS({"width", "50"}, {"height", "50"}, {"density", "0"}, {"edges", "dead"})});
    double x = 25.5 - 4 * 3276, y = 25.5 + 3 * 3276, inside = 0;
    assert_ok(orr_sim_dab(sim, &(orr_dab){.value = 1,
                                          .from = {x - 3 * 32768, y - 4 * 32768},
                                          .to = {x + 3 * 32768, y + 4 * 32768},
                                          .radius = 5 * 3276}));
    for (int i = 0; i < 50 * 50; i++)
        inside += 4 * (i % 50 - 25) <= 3 * (i / 50 - 25);
    assert_true(run_for(sim, 0).statistics[0] == inside);
    orr_sim_destroy(sim);
}

/* ---- Models ---- */

/* `heat` is held twice and skips empty tiles, `count` skips them too, the walkers' reads interleave
 * the last three, and a pass reads a statistic. */
static const char stove[] =
    "//! model \"Stove\"\n//! world 385 x 321 bounded\n"
    "//! field heat f32\n//! field count u32\n//! field debt i32\n//! field mark u8\n"
    "//! agents walkers count 2003\n"
    "struct Walker { position: vec2i, warmth: f32, owed: i32, marked: bool, }\n"
    "//! init walkers\n"
    "fn stand(me: ptr<function, Walker>) { me.position = random_cell(0u); me.owed = -7; }\n"
    "//! step walkers\n"
    "fn feel(me: ptr<function, Walker>) {\n"
    "    me.warmth = exact(me.warmth + stats.hot);\n"
    "    me.owed += debt_at(me.position) + i32(count_at(me.position));\n"
    "    me.marked = mark_at(me.position) != 0u;\n"
    "}\n"
    "//! step heat sparse\n"
    "fn drift(cell: vec2i) -> f32 { return heat_at(cell + vec2i(7, -5)); }\n"
    "//! step count\n"
    "fn halve(cell: vec2i, value: u32) -> u32 { return value / 2u; }\n"
    "//! stat count cells\n"
    "fn hot(cell: vec2i) -> bool { return heat_at(cell) != 0.0; }\n";

static const char block[] = "//! model \"Block\"\n//! world 81 x 41 x 33 wrap\n"
                            "//! field count u32\n"
                            "//! step count\n"
                            "fn halve(cell: vec3i, value: u32) -> u32 { return value / 2u; }\n";

static float number_of(orr_scalar type, uint32_t word) {
    float real;
    memcpy(&real, &word, sizeof real);
    return type == ORR_SCALAR_F32   ? real
           : type == ORR_SCALAR_I32 ? (float)(int32_t)word
                                    : (float)word;
}

/* Gives the field's words as they ought to be afterwards. */
static uint32_t *dab_on_field(orr_sim *sim, uint32_t index, const orr_field_facts *field) {
    size_t count = cell_count(field);
    uint32_t *words = allocate(count, sizeof *words);
    float *cells = allocate(count, sizeof *cells);
    assert_ok(orr_world_read_field(sim->world, 0, index, words));
    for (size_t i = 0; i < count; i++)
        cells[i] = number_of(field->type, words[i]);
    static const double values[] = {[ORR_SCALAR_F32] = -2.75,
                                    [ORR_SCALAR_I32] = -1000,
                                    [ORR_SCALAR_U32] = 0x1p31,
                                    [ORR_SCALAR_BYTE] = 255};
    for (uint64_t round = 0, seed = index + orr_world_step_number(sim->world); round < 8; round++) {
        orr_dab dab = random_dab(&seed, field, round % 4 == 3 ? 0 : values[field->type]);
        assert_ok(orr_sim_dab(sim, &dab));
        dab_by_hand(dab, field, 0, cells);
    }
    assert_copies(sim, field, 0, cells);
    for (size_t i = 0; i < count; i++)
        words[i] = (uint32_t)(int64_t)cells[i];
    if (field->type == ORR_SCALAR_F32)
        memcpy(words, cells, count * sizeof *words);
    free(cells);
    return words;
}

static void check_model(orr_sim *sim) {
    orr_field_facts fields[ORR_MAX_FIELDS];
    uint32_t field_count = orr_sim_fields(sim, fields);
    /* Once with each copy of a doubled field in use. */
    for (int round = 0; round < 2; round++) {
        orr_agents agents = {0};
        orr_world_desc desc = {.blueprint = sim->blueprint,
                               .replicas = &(orr_replica){sim->seed, sim->values},
                               .replica_count = 1,
                               .agents = {&agents},
                               .resumes = true,
                               .step = run_for(sim, 1).step};
        for (uint32_t i = 0; i < field_count; i++)
            desc.fields[i] = dab_on_field(sim, i, &fields[i]);
        if (orr_blueprint_anatomy(sim->blueprint)->species_count > 0)
            assert_ok(orr_world_read_agents(sim->world, 0, 0, &agents));
        orr_world *resumed;
        orr_report report;
        assert_ok(orr_world_create(ctx, &desc, &resumed));
        assert_ok(orr_world_run(resumed, desc.step + 4, &report));
        assert_int_equal(run_for(sim, 4).hash, report.hashes[0]);
        orr_world_destroy(resumed);
        orr_agents_free(&agents);
        for (uint32_t i = 0; i < field_count; i++)
            free((void *)desc.fields[i]);
    }
}

static void assert_columns(orr_sim *sim) {
    const orr_species *species = &orr_blueprint_anatomy(sim->blueprint)->species[0];
    orr_array *array = NULL;
    orr_agents agents;
    uint64_t count;
    assert_ok(orr_world_read_agents(sim->world, 0, 0, &agents));
    float *values = allocate(agents.count, sizeof *values);
    for (uint32_t i = 0; i <= species->column_count; i++) {
        bool is_id = i == species->column_count;
        orr_variable column = is_id ? (orr_variable){"id", ORR_SCALAR_U32} : species->columns[i];
        assert_ok(orr_sim_copy_column(sim, species->name, column.name, &array, &count));
        assert_int_equal(count, agents.count);
        assert_ok(orr_read_now((orr_view){array, 0, count}, values, count * sizeof *values));
        for (uint32_t slot = 0; slot < agents.count; slot++)
            assert_true(values[slot] ==
                        number_of(column.type, (is_id ? agents.ids : agents.columns[i])[slot]));
    }
    free(values);
    orr_agents_free(&agents);
    orr_array_destroy(array);
}

TEST(models_go_on_as_if_resumed) {
    orr_sim *sim = sim_of((orr_sim_desc){.name = "stove.wgsl", FILE_OF(stove)});
    check_model(sim);
    assert_columns(sim);
    orr_sim_destroy(sim);
    sim = sim_of((orr_sim_desc){.name = "block.wgsl", FILE_OF(block)});
    check_model(sim);
    orr_sim_destroy(sim);
}

TEST(a_column_follows_births) {
    orr_sim *sim = sim_of((orr_sim_desc){.name = "r.wgsl", FILE_OF(rabbits)});
    orr_array *ages = NULL;
    uint64_t count;
    assert_ok(orr_sim_copy_column(sim, NULL, "age", &ages, &count));
    assert_int_equal(count, 3);
    run_for(sim, 5);
    assert_ok(orr_sim_copy_column(sim, NULL, "age", &ages, &count));
    assert_int_equal(count, 96);
    assert_columns(sim);
    assert_refused(orr_sim_copy_column(sim, NULL, "aeg", &ages, &count), ORR_INVALID, "is `age`");
    assert_refused(orr_sim_dab(sim, &(orr_dab){0}), ORR_INVALID, "has no fields");
    assert_refused(orr_sim_dab(sim, &(orr_dab){.field = "rabbits"}), ORR_INVALID, "is a species");
    orr_array_destroy(ages);
    orr_sim_destroy(sim);
}

TEST(ants_wait_inside_a_new_wall_and_then_follow_a_painted_trail) {
    if (!thorough())
        skip();
    enum { ANTS = 50, NEST = 175, LARDER = 25 };
    orr_sim *sim =
        sim_of((orr_sim_desc){.name = "ants", SETTINGS({"agents", "50"}, {"random_action", "0"})});
    orr_dab wall = {"walls", 1, {NEST, NEST}, {NEST, NEST}, .radius = 9};
    assert_ok(orr_sim_dab(sim, &wall));
    run_for(sim, 20);
    orr_agents ants;
    assert_ok(orr_world_read_agents(sim->world, 0, 0, &ants));
    for (uint32_t i = 0; i < ANTS; i++)
        assert_true(ants.columns[0][i] == NEST && ants.columns[1][i] == NEST);
    orr_agents_free(&ants);

    wall.value = 0;
    wall.radius = 300;
    assert_ok(orr_sim_dab(sim, &wall));
    for (int at = LARDER; at <= NEST; at++)
        assert_ok(orr_sim_dab(sim, &(orr_dab){"food", 1000 - at, {at, at}, {at, at}, .radius = 0}));
    assert_true(run_for(sim, NEST - LARDER).statistics[0] == ANTS);
    orr_sim_destroy(sim);
}

TEST(bad_dabs_are_refused_and_change_nothing) {
    orr_sim *sim = sim_of((orr_sim_desc){.name = "stove.wgsl", FILE_OF(stove)});
    orr_sim *life = sim_of((orr_sim_desc){.name = "life", SETTINGS({"height", "9"})});
    uint64_t hash = run_for(sim, 0).hash;
    const struct {
        orr_dab dab;
        const char *message;
    } cases[] = {
        {{"mark", .value = 256}, "`mark` holds whole numbers from 0 to 255, not 256"},
        {{"count", .value = -1}, "from 0 to 4294967295, not -1"},
        {{"debt", .value = 0.5}, "whole numbers from -2147483648"},
        {{"heat", .value = 1e39}, "`heat` holds numbers"},
        {{"heat", .value = NAN}, "`heat` holds numbers"},
        {{"haet", .value = 1}, "the nearest is `heat`"},
        {{.value = 1, .slice = 1}, "no slice 1"},
        {{.value = 1, .radius = -1}, "radius is from 0"},
        {{.value = 1, .radius = NAN}, "radius is from 0"},
        {{.value = 1, .to = {0, INFINITY}}, "must stay within"},
    };
    for (size_t i = 0; i < ORR_COUNT(cases); i++)
        assert_refused(orr_sim_dab(sim, &cases[i].dab), ORR_INVALID, cases[i].message);
    assert_refused(orr_sim_dab(sim, &(orr_dab){.to = {3e5, 0}}), ORR_LIMIT, "in parts");
    assert_int_equal(run_for(sim, 0).hash, hash);
    assert_refused(orr_sim_dab(life, &(orr_dab){.value = 2}), ORR_INVALID, "from 0 to 1, not 2");
    assert_refused(orr_sim_dab(life, &(orr_dab){.field = "walls"}), ORR_INVALID, "is `cells`");
    orr_sim_destroy(life);
    orr_sim_destroy(sim);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(automata_go_on_as_if_loaded),
        cmocka_unit_test(the_plane_grows_to_take_a_dab_but_not_an_eraser),
        cmocka_unit_test(the_longest_and_widest_dab_is_exact),
        cmocka_unit_test(models_go_on_as_if_resumed),
        cmocka_unit_test(a_column_follows_births),
        cmocka_unit_test(ants_wait_inside_a_new_wall_and_then_follow_a_painted_trail),
        cmocka_unit_test(bad_dabs_are_refused_and_change_nothing),
    };
    open_device(argc, argv);
    return close_device(cmocka_run_group_tests(tests, NULL, NULL));
}
