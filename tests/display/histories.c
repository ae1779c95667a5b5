/* The recent steps of automata, against plain C, and that keeping them changes no run. */
#include "display/viewing.h"

#include "automata/recent.h"
#include "automata/reference.h"

#include <orrery/read.h>
#include <orrery/steer.h>

enum { WIDTH = 67, SHOWN = 40, MOST_STEPS = 4400 };

/* A simulation, and every step that its twin on the host has been through. */
typedef struct twins {
    orr_sim *sim;
    reference host;
    uint8_t *steps;
    size_t count;
} twins;

static void note_step(twins *t) {
    memcpy(t->steps + t->count++ * t->host.count, t->host.cells, t->host.count);
}

static twins twins_of(orr_sim *sim, size_t most_steps) {
    orr_automaton *automaton = orr_sim_automaton(sim);
    twins t = {.sim = sim, .host = reference_create(orr_automaton_describe(automaton))};
    t.steps = allocate(most_steps, t.host.count);
    uint64_t seed = 11;
    for (size_t i = 0; i < t.host.count; i++)
        t.host.cells[i] = (uint8_t)random_below(&seed, 2);
    orr_grid grid = reference_grid(&t.host);
    assert_ok(orr_automaton_load(automaton, 0, &grid, NULL));
    orr_grid_free(&grid);
    note_step(&t);
    return t;
}

static void step_both(twins *t, uint64_t steps) {
    run_for(t->sim, steps, false);
    for (uint64_t i = 0; i < steps; i++) {
        reference_step(&t->host);
        note_step(t);
    }
}

static void free_twins(twins *t) {
    orr_sim_destroy(t->sim);
    reference_free(&t->host);
    free(t->steps);
}

static twins rows(void) {
    return twins_of(
        simulate("elementary", NULL, (orr_setting[]){{"width", "67"}, {"rule", "30"}, {0}}),
        MOST_STEPS);
}

static void assert_rows(const twins *t, bool to_the_right) {
    orr_display display = {
        .camera = {.width = to_the_right ? SHOWN : WIDTH, .height = to_the_right ? WIDTH : SHOWN},
        .time_runs_right = to_the_right};
    assert_ok(orr_display_fit(t->sim, &display));
    const frame *shown = render(t->sim, &display);
    size_t first = t->count > SHOWN ? t->count - SHOWN : 0;
    for (uint32_t row = 0; row < SHOWN; row++) {
        for (uint32_t x = 0; x < WIDTH; x++) {
            bool alive = first + row < t->count && t->steps[(first + row) * WIDTH + x];
            assert_pixel(shown, to_the_right ? row : x, to_the_right ? x : row,
                         hex(alive ? LIVE : GROUND));
        }
    }
    double place[2];
    orr_display_place(t->sim, &display, 5.5, 20.5, place);
    assert_true(place[0] == (to_the_right ? 20.5 : 5.5) && place[1] == 0.5);
}

TEST(rows_fill_the_screen_and_then_scroll_without_end) {
    const uint64_t runs[] = {0, 1, 37, 1, 1, 4060, 33, 100};
    twins t = rows();
    assert_rows(&t, false);
    for (size_t i = 0; i < sizeof runs / sizeof *runs; i++) {
        step_both(&t, runs[i]);
        assert_rows(&t, i % 2);
    }
    assert_false(orr_automaton_has_history(orr_sim_automaton(t.sim)));
    free_twins(&t);
}

TEST(a_reversal_mirrors_the_rows_and_a_dab_marks_the_newest) {
    twins t = rows();
    assert_rows(&t, false);
    step_both(&t, 30);
    run_for(t.sim, 20, true);
    for (size_t back = 1; back <= 20; back++)
        memcpy(t.steps + t.count++ * WIDTH, t.steps + (30 - back) * WIDTH, WIDTH);
    assert_rows(&t, false);

    assert_ok(orr_sim_dab(t.sim, &(orr_dab){.value = 1, .from = {3.5, 0.5}, .to = {20.5, 0.5}}));
    memset(t.steps + (t.count - 1) * WIDTH + 3, 1, 18);
    assert_rows(&t, false);
    free_twins(&t);
}

TEST(a_whole_history_is_shown_and_left_whole) {
    twins t = rows();
    assert_ok(orr_automaton_keep_history(orr_sim_automaton(t.sim), 51));
    step_both(&t, 50);
    assert_rows(&t, false);
    assert_true(orr_automaton_has_history(orr_sim_automaton(t.sim)));
    free_twins(&t);
}

TEST(layers_are_the_last_steps_of_the_middle) {
    enum { WIDE = 301, HIGH = 5, KEPT = 256, LEFT = 22, LAYERS = 128 };
    twins t = twins_of(
        simulate("life", NULL,
                 (orr_setting[]){{"width", "301"}, {"height", "5"}, {"rule", "345/2/4"}, {0}}),
        400);
    orr_display display = {.camera = {.width = 64, .height = 48}, .perspective = ORR_SEE_HISTORY};
    assert_ok(orr_display_fit(t.sim, &display));
    assert_int_equal(display.steps_shown, LAYERS);
    orr_grid layers;
    assert_int_equal(orr_grid_create(KEPT, HIGH, LAYERS, 2, UINT64_MAX, &layers, NULL), ORR_OK);
    for (uint64_t steps = 3; steps < 400; steps *= 10) {
        step_both(&t, steps);
        orr_cells cells;
        assert_ok(orr_recent_cells(orr_sim_automaton(t.sim), LAYERS, &cells));
        assert_ok(orr_read_now(cells.words, layers.words, 8 * orr_grid_plane_words(&layers)));
        size_t first = t.count > LAYERS ? t.count - LAYERS : 0;
        for (uint32_t i = 0; i < KEPT * HIGH * LAYERS; i++) {
            uint32_t x = i % KEPT, y = i / KEPT % HIGH, z = i / KEPT / HIGH;
            assert_int_equal(
                orr_grid_get(&layers, x, y, z),
                first + z < t.count ? t.steps[((first + z) * HIGH + y) * WIDE + LEFT + x] : 0);
        }
    }
    orr_grid_free(&layers);
    free_twins(&t);
}

static bool cube_at(orr_sim *sim, const orr_display *display, double x, double y, double z) {
    double on_screen[2];
    project(&display->camera, (double[3]){x, y, z}, on_screen);
    return distance_at(render(sim, display), on_screen[0], on_screen[1], hex(GROUND)) > 60;
}

TEST(a_solid_history_grows_upward_and_a_relief_forward) {
    orr_display display = {.camera = {.width = 160, .height = 128}, .perspective = ORR_SEE_HISTORY};
    orr_sim *block = simulate("block.rle", "x = 2, y = 2\n2o$2o!\n",
                              (orr_setting[]){{"width", "8"}, {"height", "8"}, {0}});
    assert_ok(orr_display_fit(block, &display));
    run_for(block, 20, false);
    assert_true(cube_at(block, &display, 4, 4, display.steps_shown - 18));
    assert_false(cube_at(block, &display, 4, 4, display.steps_shown - 24));
    orr_sim_destroy(block);

    orr_sim *row = simulate(
        "elementary", NULL,
        (orr_setting[]){
            {"width", "32"}, {"rule", "204"}, {"reversible", "false"}, {"start", "255"}, {0}});
    assert_true(orr_display_is_solid(row, &display));
    assert_ok(orr_display_fit(row, &display));
    run_for(row, 20, false);
    assert_true(cube_at(row, &display, 28, 18, 0));
    assert_false(cube_at(row, &display, 28, 26, 0));
    assert_false(cube_at(row, &display, 18, 18, 0));
    orr_sim_destroy(row);
}

TEST(frames_in_the_middle_of_a_run_leave_its_hash) {
    const char *acorn = "x = 7, y = 3\nbo$3bo$2o2b3o!\n";
    for (int unbounded = 0; unbounded < 2; unbounded++) {
        const char *name = unbounded ? "acorn.rle" : "elementary";
        orr_sim *plain = simulate(name, unbounded ? acorn : NULL, NULL);
        orr_sim *watched = simulate(name, unbounded ? acorn : NULL, NULL);
        run_for(plain, 700, false);
        assert_ok(orr_sim_start(watched, &(orr_run_desc){.steps = 700}));
        uint32_t frames = 0;
        for (orr_progress at = {0}; !at.finished; frames++) {
            assert_ok(orr_sim_pump(watched, ORR_WAIT, &at));
            render(watched,
                   &(orr_display){.camera = {.width = 16, .height = 12, .scale = 1},
                                  .perspective = frames % 3 ? ORR_SEE_HISTORY : ORR_SEE_USUAL});
        }
        assert_true(frames > 1);
        assert_true(hash_of(watched) == hash_of(plain));
        orr_sim_destroy(plain);
        orr_sim_destroy(watched);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_fill_the_screen_and_then_scroll_without_end),
        cmocka_unit_test(a_reversal_mirrors_the_rows_and_a_dab_marks_the_newest),
        cmocka_unit_test(a_whole_history_is_shown_and_left_whole),
        cmocka_unit_test(layers_are_the_last_steps_of_the_middle),
        cmocka_unit_test(a_solid_history_grows_upward_and_a_relief_forward),
        cmocka_unit_test(frames_in_the_middle_of_a_run_leave_its_hash),
    };
    open_device(argc, argv);
    return close_device(cmocka_run_group_tests(tests, NULL, NULL));
}
