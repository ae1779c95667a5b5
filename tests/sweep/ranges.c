/* What a sweep does whatever it runs, shown where the kernels are fewest. */
#include "sweep/oracle.h"

#define SMALL_SIR {.name = "sir", SET({"height", "7"}, {"recovery", "0.4"})}

static bool none_infected(uint64_t step, const double *statistics) {
    (void)step;
    return statistics[1] == 0;
}

TEST(rows_are_those_of_lone_runs_however_the_runs_are_grouped) {
    trial what = {
        .design = {SMALL_SIR,
                   VARY(BY("infection=0.1:0.5:2"), BY("initial=0.05,0.2"), BY("width=1,33")),
                   .seeds = 2, .steps = 5}};
    assert_int_equal(assert_as_alone(what).rows, 16);
    what.most_replicas = 3;
    what.piece = 11;
    what.design.steps = 0;
    assert_int_equal(assert_as_alone(what).rows, 16);
}

TEST(a_series_ends_at_the_first_step_that_meets_the_condition) {
    trial what = {.design = {SMALL_SIR,
                             VARY(BY("width=13"), BY("infection=0.02,0.3"), BY("initial=0,0.05")),
                             .seeds = 3, .steps = 9, .every = 4, .stop = "infected == 0",
                             OBSERVE({9, 2, 30}, {0, 1, 4}, {3, 1, 7.5}, {3, 2, 2})},
                  .stops = none_infected};
    tally found = assert_as_alone(what);
    assert_true(found.stopped > 6 && found.stopped < found.runs && found.rows > found.runs);
}

TEST(a_run_that_cannot_be_made_fails_alone) {
    trial what = {.design = {{.name = "sir", SET({"height", "1000000"})},
                             VARY(BY("width=1000000,1")),
                             .seeds = 2}};
    assert_int_equal(assert_as_alone(what).failed, 2);
}

TEST(a_model_file_runs_past_a_requirement_that_fails) {
    static const char dice[] = "//! model \"Dice\"\n//! world 5 x 3 wrap\n"
                               "struct Params {\n    faces: u32, //! 6\n}\n"
                               "//! require \"no faces\"\n"
                               "fn fair() -> bool { return params.faces > 0u; }\n"
                               "//! field total u32\n//! step total\n"
                               "fn roll(cell: vec2i, sum: u32) -> u32 {\n"
                               "    return sum + random_below(params.faces, 0u);\n}\n";
    trial what = {.design = {{"dice.wgsl", .file = TEXT(dice)},
                             VARY(BY("faces=6,20,0")),
                             .seeds = 2,
                             .steps = 3,
                             .every = 2}};
    assert_int_equal(assert_as_alone(what).failed, 2);
}

typedef struct watcher {
    orr_sweep *sweep;
    uint64_t rows, stop_after;
} watcher;

static void count_row(void *user, const orr_sweep_row *row) {
    watcher *watch = user;
    assert_int_equal(row->status, ORR_OK);
    if (++watch->rows == watch->stop_after)
        orr_sweep_stop(watch->sweep);
}

TEST(a_range_can_be_stopped_and_another_begun) {
    orr_design *design = design_of((orr_design_desc){SMALL_SIR, .seeds = 9, .steps = 2});
    watcher watch = {.stop_after = 4};
    orr_sweep_desc all = {.count = 9, .on_row = count_row, .user = &watch};
    assert_ok(orr_sweep_create(ctx, design, &watch.sweep));
    assert_int_equal(orr_sweep_share(watch.sweep), 9);
    assert_int_equal(take_range(watch.sweep, all), 4);
    assert_int_equal(watch.rows, 4);
    assert_int_equal(take_range(watch.sweep, (orr_sweep_desc){4, 5, count_row, &watch, 0}), 5);
    assert_int_equal(take_range(watch.sweep, (orr_sweep_desc){9, 0, count_row, &watch, 0}), 0);
    assert_int_equal(watch.rows, 9);
    assert_refused(orr_sweep_start(watch.sweep, &(orr_sweep_desc){4, 6, count_row, &watch, 0}),
                   ORR_INVALID, "past the design's 9");
    assert_ok(orr_sweep_start(watch.sweep, &all));
    assert_refused(orr_sweep_start(watch.sweep, &all), ORR_INVALID, "in progress");
    orr_sweep_destroy(watch.sweep);
    orr_design_free(design);
}

TEST(a_series_too_long_to_hold_is_given_as_it_comes) {
    orr_design *design =
        design_of((orr_design_desc){SMALL_SIR, .seeds = 2, .steps = 1000000000000, .every = 1});
    watcher watch = {.stop_after = 50};
    assert_ok(orr_sweep_create(ctx, design, &watch.sweep));
    assert_int_equal(take_range(watch.sweep, (orr_sweep_desc){0, 2, count_row, &watch, 0}), 0);
    assert_int_equal(watch.rows, 50);
    orr_sweep_destroy(watch.sweep);
    orr_design_free(design);
}

TEST(a_fault_of_every_run_comes_before_any) {
    orr_load load = {"cells", "cells.npy", TEXT("\x93NUMPY")};
    orr_design *design = design_of(
        (orr_design_desc){{.name = "sir", .loads = &load, .load_count = 1}, VARY(BY("width=4,5"))});
    orr_sweep *sweep;
    assert_refused(orr_sweep_create(ctx, design, &sweep), ORR_BAD_DATA, "cells.npy");
    orr_design_free(design);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_are_those_of_lone_runs_however_the_runs_are_grouped),
        cmocka_unit_test(a_series_ends_at_the_first_step_that_meets_the_condition),
        cmocka_unit_test(a_run_that_cannot_be_made_fails_alone),
        cmocka_unit_test(a_model_file_runs_past_a_requirement_that_fails),
        cmocka_unit_test(a_range_can_be_stopped_and_another_begun),
        cmocka_unit_test(a_series_too_long_to_hold_is_given_as_it_comes),
        cmocka_unit_test(a_fault_of_every_run_comes_before_any),
    };
    open_device(argc, argv);
    return close_device(cmocka_run_group_tests(tests, NULL, NULL));
}
