/* Each thing that can be swept gives the rows of its lone runs. */
#include "sweep/oracle.h"

#include "base/text.h"

#include <orrery/codecs.h>

static void assert_all_as_alone(orr_design_desc design) {
    assert_int_equal(assert_as_alone((trial){.design = design}).failed, 0);
}

static bool few_alive(uint64_t step, const double *statistics) {
    return statistics[0] < 20 && step > 1;
}

TEST(automata) {
    assert_all_as_alone(
        (orr_design_desc){{.name = "elementary"},
                          VARY(BY("start=1,-7,99"), BY("rule=30:31:2"), BY("width=33,65")),
                          .steps = 9,
                          .every = 4});
    assert_all_as_alone(
        (orr_design_desc){{.name = "life3d", SET({"width", "9"}, {"height", "5"}, {"depth", "7"})},
                          VARY(BY("density=0.1:0.4")),
                          .samples = 3,
                          .seeds = 2,
                          .steps = 3});
    tally found = assert_as_alone((trial){
        .design = {{.name = "life", SET({"width", "37"}, {"height", "5"})},
                   VARY(BY("density=0.1,0.4"), BY("rule=B3/S23,345/2/4"), BY("reversible=no,yes")),
                   .seeds = 3,
                   .steps = 20,
                   .stop = "population < 20 and step > 1"},
        .stops = few_alive});
    assert_int_equal(found.failed, 6); /* four states cannot be reversible */
    assert_true(found.stopped > 0 && found.stopped < 18);
}

TEST(patterns) {
    orr_sim_desc pentomino = {.name = "r.rle", .file = TEXT("x = 3, y = 3\nb2o$2o$bo!\n")};
    assert_all_as_alone((orr_design_desc){pentomino, .seeds = 3, .steps = 150, .every = 50});
    trial what = {
        .design = {pentomino, VARY(BY("width=2,16"), BY("height=16")), .seeds = 2, .steps = 8}};
    assert_int_equal(assert_as_alone(what).failed, 2);
}

TEST(built_in_models) {
    assert_all_as_alone((orr_design_desc){
        {.name = "ants", SET({"width", "40"}, {"height", "33"})},
        VARY(BY("ties=reference,fair"), BY("cutdown=0.8,0.9"), BY("agents=7,129")),
        .steps = 30});
    assert_all_as_alone((orr_design_desc){
        {.name = "boids", SET({"width", "60"}, {"height", "50"}, {"agents", "400"})},
        VARY(BY("visual_range=3,12,200")),
        .seeds = 2,
        .steps = 6});
    assert_all_as_alone((orr_design_desc){{.name = "flocking"},
                                          VARY(BY("visual_distance=1:50")),
                                          .samples = 5,
                                          .steps = 6,
                                          .every = 3});
    assert_all_as_alone((orr_design_desc){{.name = "forest-fire", SET({"width", "33"})},
                                          VARY(BY("density=0.4:0.8:3")),
                                          .seeds = 2,
                                          .steps = 9});
    assert_all_as_alone((orr_design_desc){
        {.name = "gray-scott", SET({"width", "33"}, {"height", "20"})}, .seeds = 3, .steps = 9});
    trial crowded = {.design = {{.name = "schelling", SET({"width", "9"}, {"height", "9"})},
                                VARY(BY("threshold=2,5"), BY("agents=50,82")),
                                .seeds = 2,
                                .steps = 3}};
    assert_int_equal(assert_as_alone(crowded).failed, 4);
}

static bool either_dies_out(uint64_t step, const double *statistics) {
    (void)step;
    return statistics[0] == 0 || statistics[1] == 0;
}

TEST(populations_that_grow_apart) {
    tally found = assert_as_alone(
        (trial){.design = {{.name = "wolf-sheep", SET({"sheep_gain", "30"}, {"regrowth", "1"})},
                           VARY(BY("sheep_reproduction=0,0.3"), BY("wolf_gain=1,13")),
                           .seeds = 2,
                           .steps = 14,
                           .every = 5,
                           .stop = "sheep == 0 or wolves == 0",
                           OBSERVE({7, 0, 60}, {14, 1, 40})},
                .stops = either_dies_out});
    assert_true(found.stopped > 0 && found.stopped < found.runs && found.failed == 0);
}

/* Its numbers double at each step of the season. */
static const char rabbits[] = "//! model \"Rabbits\"\n//! world 8 x 8 wrap\n"
                              "struct Params {\n    season: u32, //! 2 in 0.. live\n}\n"
                              "//! agents rabbits count 3\n"
                              "struct Rabbit { age: u32, luck: u32 }\n"
                              "//! step rabbits\n"
                              "fn breed(me: ptr<function, Rabbit>) {\n"
                              "    me.age += 1u;\n"
                              "    me.luck = random_word(0u);\n"
                              "    if step_number() <= params.season { rabbits_spawn(Rabbit()); }\n"
                              "}\n"
                              "//! require \"an unlucky season\"\n"
                              "fn fits() -> bool { return params.season != 13u; }\n"
                              "//! stat count rabbits\n"
                              "fn everyone(me: Rabbit) -> bool { return true; }\n"
                              "//! stat max rabbits\n"
                              "fn oldest(me: Rabbit) -> u32 { return me.age; }\n";

static bool too_many(uint64_t step, const double *statistics) {
    (void)step;
    return statistics[0] > 1000;
}

TEST(a_failure_is_that_of_the_lone_run_and_alters_no_other) {
    orr_context_desc small = device_desc();
    small.max_memory = 4 << 20;
    use_own_context(small);
    trial what = {.design = {{"rabbits.wgsl", .file = TEXT(rabbits)},
                             VARY(BY("season=1,13,3,40,12,0,13")),
                             .seeds = 2,
                             .steps = 24,
                             .every = 7}};
    assert_int_equal(assert_as_alone(what).failed, 6);
    /* What would have come after its stop is no concern of a run's. */
    what.design.stop = "everyone > 1000";
    what.stops = too_many;
    tally found = assert_as_alone(what);
    assert_true(found.failed == 4 && found.stopped == 4);
    assert_int_equal(orr_context_memory(ctx).in_use, 0);
}

static void count_note(void *user, const char *note) {
    assert_contains(note, "colour");
    ++*(int *)user;
}

static orr_status append(void *user, const void *data, size_t size, orr_error *error) {
    orr_text_append(user, data, size);
    return orr_text_check(user, error);
}

static orr_text saved_after_two_steps(orr_sim_desc desc, orr_product product) {
    orr_text file = {0};
    orr_sim *sim;
    desc.seed = 5;
    desc.codecs = orr_native_codecs();
    assert_ok(orr_sim_create(ctx, &desc, &sim));
    assert_ok(orr_sim_start(sim, &(orr_run_desc){.steps = 2}));
    for (orr_progress at = {0}; !at.finished;)
        assert_ok(orr_sim_pump(sim, ORR_WAIT, &at));
    assert_ok(orr_sim_write(sim, product, NULL, (orr_sink){append, &file}));
    orr_sim_destroy(sim);
    return file;
}

#define SMALL_SIR {.name = "sir", SET({"width", "35"}, {"height", "9"}, {"initial", "0.1"})}

TEST(loaded_files) {
    int notes = 0;
    orr_load warren = {"rabbits", "warren.csv", TEXT("id,age,colour\n4,9,brown\n8,2,white\n")};
    assert_all_as_alone((orr_design_desc){{"rabbits.wgsl", .file = TEXT(rabbits), .loads = &warren,
                                           .load_count = 1, .on_note = count_note, .user = &notes},
                                          VARY(BY("season=0:3:4")),
                                          .seeds = 2,
                                          .steps = 4});
    assert_int_equal(notes, 1);

    orr_text file = saved_after_two_steps((orr_sim_desc)SMALL_SIR, ORR_WRITE_CELLS);
    orr_load cells = {"cells", "cells.npy", {file.data, file.size}};
    assert_all_as_alone((orr_design_desc){{.name = "sir", .loads = &cells, .load_count = 1},
                                          VARY(BY("infection=0.1,0.5")),
                                          .seeds = 2,
                                          .steps = 4});
    orr_text_free(&file);
}

static void assert_resumes(orr_sim_desc from, const char *factor) {
    orr_text file = saved_after_two_steps(from, ORR_WRITE_CHECKPOINT);
    orr_design_desc desc = {
        {"c.npz", .file = {file.data, file.size}, .codecs = orr_native_codecs()},
        .factors = &(orr_factor)BY(factor),
        .factor_count = factor != NULL,
        .steps = 7,
        .every = 3,
        OBSERVE({2, 0, 1}, {8, 0, 5})};
    assert_all_as_alone(desc);
    orr_design *design;
    orr_error error;
    desc.seeds = 2;
    assert_int_equal(orr_design_create(&desc, &design, &error), ORR_INVALID);
    assert_contains(error.message, "its own seed");
    orr_text_free(&file);
}

TEST(checkpoints) {
    assert_resumes((orr_sim_desc)SMALL_SIR, "recovery=0:1:3");
    assert_resumes((orr_sim_desc){"rabbits.wgsl", .file = TEXT(rabbits)}, "season=0,5,6");
    assert_resumes((orr_sim_desc){.name = "elementary"}, NULL);
}

TEST(a_fault_in_the_wgsl_comes_before_any_run) {
    orr_text source = {0};
    orr_text_printf(&source, "%sfn broken() -> u32 { return 1.5; }\n", rabbits);
    orr_design *design =
        design_of((orr_design_desc){{"r.wgsl", .file = {source.data, source.size}}, .seeds = 4});
    orr_sweep *sweep;
    assert_refused(orr_sweep_create(ctx, design, &sweep), ORR_BAD_DATA, "r.wgsl:");
    orr_design_free(design);
    orr_text_free(&source);
}

static void count_shader(void *user, const char *name, const char *source) {
    (void)name;
    (void)source;
    ++*(int *)user;
}

static void ignore_row(void *user, const orr_sweep_row *row) {
    (void)user;
    assert_int_equal(row->status, ORR_OK);
}

/* A lone run has kernels of its own, so none may be compiled. */
TEST(runs_of_one_size_share_kernels_that_are_compiled_once) {
    int compiled = 0;
    orr_context_desc desc = device_desc();
    desc.on_shader = count_shader;
    desc.user = &compiled;
    use_own_context(desc);
    orr_design *design = design_of((orr_design_desc){{"rabbits.wgsl", .file = TEXT(rabbits)},
                                                     VARY(BY("season=0:7:8"), BY("width=3:5:3")),
                                                     .steps = 8});
    orr_sweep *sweep;
    assert_ok(orr_sweep_create(ctx, design, &sweep));
    int at_first = compiled;
    assert_true(at_first > 0);
    take_range(sweep, (orr_sweep_desc){.count = 24, .on_row = ignore_row, .most_replicas = 4});
    assert_int_equal(compiled, at_first);
    orr_sweep_destroy(sweep);
    orr_design_free(design);
}

static bool none_infected(uint64_t step, const double *statistics) {
    (void)step;
    return statistics[1] == 0;
}

TEST(a_few_long_runs_among_many_short_ones) {
    trial what = {.design = {SMALL_SIR, VARY(BY("recovery=1,0.9,0.8,0.7,0.6,0.5,0.4,0")),
                             .seeds = 2, .steps = 1500, .every = 100, .stop = "infected == 0",
                             OBSERVE({1, 1, 0}, {1400, 2, 0})},
                  .stops = none_infected};
    assert_int_equal(assert_as_alone(what).stopped, 14);
}

TEST(more_runs_than_fit_memory_at_once) {
    orr_context_desc small = device_desc();
    small.max_memory = 1 << 20;
    use_own_context(small);
    assert_all_as_alone((orr_design_desc){
        {.name = "sir", SET({"width", "512"}, {"height", "512"})}, .seeds = 23, .steps = 2});
}

typedef struct repeats {
    uint64_t next_run, hashes[2];
} repeats;

static void check_repeat(void *user, const orr_sweep_row *row) {
    repeats *seen = user;
    assert_int_equal(row->run, seen->next_run++);
    if (row->run < 2)
        seen->hashes[row->run] = row->hash;
    assert_int_equal(row->hash, seen->hashes[row->run % 2]);
}

/* Every cell starts infected and none recovers, so only the width tells two runs apart. */
TEST(more_runs_than_the_window_holds) {
    orr_design *design = design_of((orr_design_desc){
        {.name = "sir", SET({"height", "1"}, {"initial", "1"}, {"recovery", "0"})},
        VARY(BY("infection=0:1:8500"), BY("width=2,3")),
        .steps = 1});
    repeats seen = {0};
    orr_sweep *sweep;
    assert_ok(orr_sweep_create(ctx, design, &sweep));
    assert_int_equal(take_range(sweep, (orr_sweep_desc){0, 17000, check_repeat, &seen, 0}), 17000);
    assert_int_not_equal(seen.hashes[0], seen.hashes[1]);
    orr_sweep_destroy(sweep);
    orr_design_free(design);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(automata),
        cmocka_unit_test(patterns),
        cmocka_unit_test(built_in_models),
        cmocka_unit_test(populations_that_grow_apart),
        cmocka_unit_test_teardown(a_failure_is_that_of_the_lone_run_and_alters_no_other,
                                  use_shared_context),
        cmocka_unit_test(loaded_files),
        cmocka_unit_test(checkpoints),
        cmocka_unit_test(a_fault_in_the_wgsl_comes_before_any_run),
        cmocka_unit_test_teardown(runs_of_one_size_share_kernels_that_are_compiled_once,
                                  use_shared_context),
        cmocka_unit_test(a_few_long_runs_among_many_short_ones),
        cmocka_unit_test_teardown(more_runs_than_fit_memory_at_once, use_shared_context),
        cmocka_unit_test(more_runs_than_the_window_holds),
    };
    open_device(argc, argv);
    return close_device(cmocka_run_group_tests(tests, NULL, NULL));
}
