/* The index against a counting sort, and the walk over it against all pairs. */
#include "core/words.h"

#include "base/size.h"

#include <orrery/bins.h>

#include <float.h>
#include <math.h>

/* Every view starts this far into its array, where no binding may. */
enum { LEAD = 5 };

typedef struct crowd {
    orr_space space;
    uint32_t count, stride;
    float *words;
    orr_bin_desc binned;
} crowd;

static const orr_space spaces[] = {
    {2, {1000, 1000}, 50, {true, true}},
    {2, {1000, 700}, 33, {false, false}},
    {2, {100, 100}, 40, {true, true}},  /* two bins an axis */
    {2, {100, 100}, 33, {true, true}},  /* three */
    {2, {10, 10}, 200, {true, false}},  /* one */
    {2, {1, 0.7f}, 0.1f, {true, true}}, /* bins a hair narrower than the range */
    {2, {1e6f, 2}, 3, {true, true}},    /* past the cap of an axis */
    {2, {3e-11f, 2e-11f}, 2e-12f, {false, true}},
    {3, {60, 60, 60}, 10, {true, true, true}},
    {3, {90, 7, 25}, 10, {false, true, true}},
    {3, {3e11f, 9e11f, 5e11f}, 1e11f, {true, false, false}},
};

static float *position_of(const crowd *agents, uint32_t agent) {
    return agents->words + LEAD + (size_t)agent * agents->stride;
}

static float random_between(uint64_t *seed, float low, float high) {
    return low + (high - low) * (float)random_below(seed, 1 << 24) * 0x1p-24f;
}

/* Up to `spill` of the world's size outside it. */
static crowd scattered(orr_space space, uint32_t count, uint32_t stride, float spill) {
    crowd agents = {space, count, stride, .words = allocate(LEAD + (size_t)count * stride, 4)};
    uint64_t seed = count;
    memset(position_of(&agents, 0), 0xff, (size_t)count * stride * 4); /* other fields are NaN */
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t axis = 0; axis < space.dimensions; axis++)
            position_of(&agents, i)[axis] =
                space.size[axis] * random_between(&seed, -spill, 1 + spill);
    assert_ok(orr_bin_grid_for(ctx, &space, &agents.binned.grid));
    return agents;
}

static orr_view dirty_view(uint64_t count) {
    uint32_t *words = random_words((size_t)count + LEAD, 1);
    orr_array *array = array_of(words, (size_t)count + LEAD);
    free(words);
    return (orr_view){array, LEAD, count};
}

static void bin(crowd *agents) {
    orr_bin_desc *desc = &agents->binned;
    size_t words = (size_t)agents->count * agents->stride;
    desc->positions = (orr_view){zeros(ORR_F32, LEAD + words), LEAD, words};
    assert_ok(orr_write(desc->positions, position_of(agents, 0), words * 4));
    desc->stride = agents->stride == agents->space.dimensions ? 0 : agents->stride;
    desc->order = dirty_view(agents->count);
    desc->starts = dirty_view(desc->grid.count + 1);
    assert_ok(orr_bin(ctx, desc));
}

static void disperse(crowd *agents) {
    orr_array_destroy(agents->binned.positions.array);
    orr_array_destroy(agents->binned.order.array);
    orr_array_destroy(agents->binned.starts.array);
    free(agents->words);
}

static float within(float x, float bound) {
    return fminf(fmaxf(x, -bound), bound);
}

static uint32_t bin_of(const crowd *agents, uint32_t agent) {
    const orr_bin_grid *grid = &agents->binned.grid;
    int64_t number = 0;
    for (uint32_t axis = grid->dimensions; axis-- > 0;) {
        float x = position_of(agents, agent)[axis];
        float scaled = fabsf(x) >= 0x1p-60f ? within(x, 0x1p60f) * grid->scale[axis] : 0;
        int64_t bins = grid->bins[axis];
        int64_t at = (int64_t)within(floorf(scaled), 0x1p29f);
        int64_t clamped = at < 0 ? 0 : at < bins ? at : bins - 1;
        number = number * bins + (agents->space.wraps[axis] ? (at % bins + bins) % bins : clamped);
    }
    return (uint32_t)number;
}

static void assert_indexed(const crowd *agents) {
    size_t bins = agents->binned.grid.count;
    uint32_t *starts = allocate(bins + 1, 4), *order = allocate(agents->count, 4);
    for (uint32_t i = 0; i < agents->count; i++)
        starts[bin_of(agents, i) + 1]++;
    for (size_t b = 0; b < bins; b++)
        starts[b + 1] += starts[b];
    assert_holds(agents->binned.starts, starts);
    for (uint32_t i = 0; i < agents->count; i++)
        order[starts[bin_of(agents, i)]++] = i;
    assert_holds(agents->binned.order, order);
    free(starts);
    free(order);
}

static const char census[] =
    "struct Params { grid: BinGrid, agents: u32, stride: u32, lead: u32, range_squared: f32 }\n"
    "@group(0) @binding(0) var<uniform> params: Params;\n"
    "@group(0) @binding(1) var<storage, read> positions: array<f32>;\n"
    "@group(0) @binding(2) var<storage, read> order: array<u32>;\n"
    "@group(0) @binding(3) var<storage, read> starts: array<u32>;\n"
    "@group(0) @binding(4) var<storage, read_write> tallies: array<vec4u>;\n"
    "fn position_of(agent: u32) -> vec3f {\n"
    "    let at = params.lead + agent * params.stride;\n"
    "    let z = positions[at + params.grid.dimensions - 1u];\n"
    "    return vec3f(positions[at], positions[at + 1u], select(0.0, z, params.grid.dimensions == "
    "3u));\n"
    "}\n"
    "fn sees(here: vec3f, other: u32) -> u32 {\n"
    "    let offset = bin_offset(params.grid, here, position_of(other));\n"
    "    return u32(dot(offset, offset) <= params.range_squared);\n"
    "}\n"
    "@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {\n"
    "    if id.x >= params.agents { return; }\n"
    "    let here = position_of(id.x);\n"
    "    let near = bins_near(params.grid, here);\n"
    "    var tally = vec4u(0u, 0u, 0u, near.runs);\n"
    "    for (var r = 0u; r < near.runs; r++) {\n"
    "        let run = bin_run(params.grid, near, r) + params.lead;\n"
    "        for (var slot = starts[run.x]; slot < starts[run.y]; slot++) {\n"
    "            tally.x += sees(here, order[params.lead + slot]);\n"
    "            tally.y++;\n"
    "        }\n"
    "    }\n"
    "    for (var other = 0u; other < params.agents; other++) { tally.z += sees(here, other); }\n"
    "    tallies[id.x] = tally;\n"
    "}\n";

typedef struct tally {
    uint32_t seen, visited, seen_among_all, runs;
} tally;

static tally *take_census(const crowd *agents) {
    const orr_bin_desc *index = &agents->binned;
    struct {
        orr_bin_grid grid;
        uint32_t agents, stride, lead;
        float range_squared;
    } params = {index->grid, agents->count, agents->stride, LEAD,
                agents->space.range * agents->space.range};
    orr_kernel *kernel;
    assert_ok(orr_kernel_create(
        ctx, &(orr_kernel_desc){.source = census, .includes = {orr_bins_wgsl()}}, &kernel));
    orr_array *results = zeros(ORR_U32, 4 * (uint64_t)agents->count);
    orr_dispatch_desc call = {.bindings = {{"positions", orr_whole(index->positions.array)},
                                           {"order", orr_whole(index->order.array)},
                                           {"starts", orr_whole(index->starts.array)},
                                           {"tallies", orr_whole(results)}},
                              .params = &params,
                              .params_size = sizeof params,
                              .groups = orr_groups_for(kernel, agents->count)};
    assert_ok(orr_dispatch(kernel, &call));
    tally *tallies = allocate(agents->count, sizeof *tallies);
    assert_ok(orr_read_now(orr_whole(results), tallies, agents->count * sizeof *tallies));
    orr_array_destroy(results);
    orr_kernel_destroy(kernel);
    return tallies;
}

static double distance_between(const crowd *agents, uint32_t a, uint32_t b) {
    double squared = 0;
    for (uint32_t axis = 0; axis < agents->space.dimensions; axis++) {
        double offset = (double)position_of(agents, b)[axis] - position_of(agents, a)[axis];
        double size = agents->space.size[axis];
        if (agents->space.wraps[axis])
            offset -= size * rint(offset / size);
        squared += offset * offset;
    }
    return sqrt(squared);
}

/* The walk sees just what the GPU's own search of all pairs does. That in turn agrees with doubles,
 * but for pairs within rounding of the range. */
static void assert_neighbours_found(const crowd *agents) {
    const float *size = agents->space.size;
    double range = agents->space.range, doubt = 0x1p-21 * (size[0] + size[1] + size[2] + range);
    tally *tallies = take_census(agents);
    for (uint32_t a = 0; a < agents->count; a++) {
        uint32_t surely = 0, perhaps = 0;
        for (uint32_t b = 0; b < agents->count; b++) {
            double distance = distance_between(agents, a, b);
            surely += distance < range - doubt;
            perhaps += distance <= range + doubt;
        }
        assert_int_equal(tallies[a].seen, tallies[a].seen_among_all);
        assert_true(surely <= tallies[a].seen && tallies[a].seen <= perhaps);
    }
    free(tallies);
}

TEST(an_axis_has_as_many_bins_as_ranges_fit) {
    static const struct {
        orr_space space;
        uint32_t bins[3];
    } cases[] = {
        {{2, {1000, 149}, .range = 50}, {20, 2, 1}},
        {{3, {1, 10, 0.01f}, .range = 0.1f}, {10, 100, 1}},
        {{2, {1e12f, 1e-12f}, .range = 1e-12f}, {ORR_MAX_BINS_AN_AXIS, 1, 1}},
        {{2, {1e6f, 1e6f}, .range = 1}, {4096, 4096, 1}},
        {{3, {1000, 1000, 1000}, .range = 1}, {250, 250, 250}},
    };
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        orr_bin_grid grid;
        assert_ok(orr_bin_grid_for(ctx, &cases[i].space, &grid));
        assert_memory_equal(grid.bins, cases[i].bins, sizeof grid.bins);
        assert_int_equal(grid.count, grid.bins[0] * grid.bins[1] * grid.bins[2]);
    }
}

TEST(any_number_of_agents_in_any_space) {
    static const uint32_t counts[] = {0, 1, 2, 251, 10007};
    for (size_t s = 0; s < ORR_COUNT(spaces); s++) {
        for (uint32_t c = 0; c < ORR_COUNT(counts); c++) {
            crowd agents = scattered(spaces[s], counts[c], spaces[s].dimensions + c % 3, 2.5f);
            bin(&agents);
            assert_indexed(&agents);
            disperse(&agents);
        }
    }
}

TEST(neighbours_are_those_of_all_pairs) {
    for (size_t s = 0; s < 2 * ORR_COUNT(spaces); s++) {
        crowd agents = scattered(spaces[s / 2], 401, 4, (float)(s % 2));
        bin(&agents);
        assert_neighbours_found(&agents);
        disperse(&agents);
    }
}

/* Agents stand in a line, on the edges of the bins about the seam and a few floats either side. */
TEST(rounding_at_an_edge_loses_no_neighbour) {
    for (size_t s = 0; s < ORR_COUNT(spaces); s++) {
        crowd agents = scattered(spaces[s], 401, 3, 0);
        uint32_t axis = (uint32_t)s % spaces[s].dimensions;
        uint64_t seed = s;
        for (uint32_t i = 0; i < agents.count; i++) {
            uint32_t bins = agents.binned.grid.bins[axis];
            uint32_t edge = (random_below(&seed, 21) + 10 * bins) % (bins + 1);
            float x = (float)((double)edge * spaces[s].size[axis] / bins);
            for (uint32_t nudges = random_below(&seed, 4); nudges > 0; nudges--)
                x = nextafterf(x, i % 2 ? INFINITY : -INFINITY);
            memset(position_of(&agents, i), 0, 3 * sizeof x);
            position_of(&agents, i)[axis] = x;
        }
        bin(&agents);
        assert_indexed(&agents);
        assert_neighbours_found(&agents);
        disperse(&agents);
    }
}

TEST(a_walk_visits_about_nine_bins) {
    crowd agents = scattered(spaces[0], 2003, 2, 0);
    bin(&agents);
    tally *tallies = take_census(&agents);
    double visited = 0, runs = 0;
    for (uint32_t i = 0; i < agents.count; i++) {
        visited += tallies[i].visited;
        runs += tallies[i].runs;
    }
    assert_true(visited / agents.count < 10.0 * agents.count / agents.binned.grid.count);
    assert_true(runs / agents.count < 3.5);
    free(tallies);
    disperse(&agents);
}

TEST(any_bits_leave_the_index_sound) {
    static const float odd[] = {NAN,     -NAN,     INFINITY,     -INFINITY,    -0.0f,
                                FLT_MAX, -FLT_MAX, FLT_TRUE_MIN, -FLT_TRUE_MIN};
    for (size_t s = 0; s < ORR_COUNT(spaces); s++) {
        crowd agents = scattered(spaces[s], 401, 3, 0);
        uint64_t seed = s;
        for (uint32_t i = 0; i < 3 * agents.count; i += 2) {
            uint32_t bits = (uint32_t)random_next(&seed);
            const void *word = i % 4 ? (const void *)&bits : &odd[bits % ORR_COUNT(odd)];
            memcpy(position_of(&agents, 0) + i, word, sizeof bits);
        }
        bin(&agents);
        assert_indexed(&agents);
        tally *tallies = take_census(&agents);
        for (uint32_t i = 0; i < agents.count; i++)
            assert_true(tallies[i].visited <= agents.count && tallies[i].runs <= 2 * 5 * 5);
        free(tallies);
        disperse(&agents);
    }
}

TEST(all_agents_in_one_spot) {
    crowd agents = scattered((orr_space){2, {500, 500}, .range = 1}, 200003, 2, 0);
    for (uint32_t i = 0; i < 2 * agents.count; i++)
        position_of(&agents, 0)[i] = 250.5f;
    bin(&agents);
    assert_indexed(&agents);
    disperse(&agents);
}

TEST(wrong_calls_are_refused) {
    orr_bin_grid grid;
    assert_refused(orr_bin_grid_for(ctx, NULL, &grid), ORR_INVALID, "NULL");
    assert_refused(orr_bin_grid_for(ctx, &(orr_space){4, {1, 1, 1}, .range = 1}, &grid),
                   ORR_INVALID, "2 or 3 dimensions");
    assert_refused(orr_bin_grid_for(ctx, &(orr_space){3, {1, 1}, .range = 1}, &grid), ORR_INVALID,
                   "the size of a space");
    assert_refused(orr_bin_grid_for(ctx, &(orr_space){2, {1, 1}, .range = NAN}, &grid), ORR_INVALID,
                   "the range of a space");

    crowd agents = scattered(spaces[0], 10, 2, 0);
    bin(&agents);
    orr_bin_desc wrong[] = {agents.binned, agents.binned, agents.binned, agents.binned,
                            agents.binned};
    wrong[0].grid = (orr_bin_grid){0};
    wrong[1].stride = 1;
    wrong[2].stride = 3;
    wrong[3].starts.count--;
    wrong[4].order = agents.binned.positions;
    const char *messages[] = {"orr_bin_grid_for", "no room for 2", "10 agents need 29",
                              "must have 401", "of u32"};
    for (size_t i = 0; i < ORR_COUNT(wrong); i++)
        assert_refused(orr_bin(ctx, &wrong[i]), ORR_INVALID, messages[i]);
    assert_refused(orr_bin(ctx, NULL), ORR_INVALID, "NULL");
    disperse(&agents);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_axis_has_as_many_bins_as_ranges_fit),
        cmocka_unit_test(any_number_of_agents_in_any_space),
        cmocka_unit_test(neighbours_are_those_of_all_pairs),
        cmocka_unit_test(rounding_at_an_edge_loses_no_neighbour),
        cmocka_unit_test(a_walk_visits_about_nine_bins),
        cmocka_unit_test(any_bits_leave_the_index_sound),
        cmocka_unit_test(all_agents_in_one_spot),
        cmocka_unit_test(wrong_calls_are_refused),
    };
    open_device(argc, argv);
    return close_device(cmocka_run_group_tests(tests, NULL, NULL));
}
