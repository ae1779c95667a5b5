/* The player on real simulations, against plain runs. The clock is a count of frames. */
#include "steer/sims.h"

#include "base/size.h"

#include <orrery/player.h>
#include <orrery/read.h>
#include <orrery/steer.h>

enum { MOST_ROWS = 4096, MOST_TICKS = 20000 };

typedef struct viewer {
    orr_sim *sim;
    orr_player *player;
    orr_array *marker;
    orr_playing playing;
    double now;
    uint64_t steps[MOST_ROWS];
    double values[MOST_ROWS];
    size_t rows;
} viewer;

static double read_clock(void *user) {
    return ((viewer *)user)->now;
}

static void note_row(void *user, uint64_t step, const double *values) {
    viewer *at = user;
    assert_true(at->rows < MOST_ROWS);
    at->steps[at->rows] = step;
    at->values[at->rows++] = values[0];
}

static viewer *view(orr_sim_desc desc) {
    viewer *at = allocate(1, sizeof *at);
    at->sim = sim_of(desc);
    assert_ok(orr_vector_create(ctx, ORR_U32, 1, &at->marker));
    assert_ok(
        orr_player_create(at->sim, &(orr_player_desc){note_row, at, read_clock}, &at->player));
    return at;
}

static void close_view(viewer *at) {
    orr_player_destroy(at->player);
    orr_sim_destroy(at->sim);
    orr_array_destroy(at->marker);
    free(at);
}

/* The GPU is endlessly fast: all is done by the next frame. */
static orr_status tick(viewer *at) {
    uint32_t word;
    assert_ok(orr_read_now(orr_whole(at->marker), &word, sizeof word));
    at->now += 1.0 / 60;
    return orr_player_tick(at->player, &at->playing);
}

static void tick_to_rest(viewer *at) {
    int ticks = 0;
    do
        assert_ok(tick(at));
    while ((at->playing.running || !at->playing.has_hash) && ++ticks < MOST_TICKS);
    assert_true(at->playing.has_hash && !at->playing.running);
    assert_true(at->playing.steps_a_second == 0);
}

static orr_status tick_to_failure(viewer *at) {
    orr_status status = ORR_OK;
    for (int ticks = 0; status == ORR_OK && ticks < MOST_TICKS; ticks++)
        status = tick(at);
    assert_false(at->playing.running);
    return status;
}

/* Each row of statistics so far, and the hash now. */
static void assert_as_plain_run(const viewer *at, orr_sim_desc desc) {
    orr_sim *plain = sim_of(desc);
    orr_reading reading = {0};
    for (size_t row = 0; row < at->rows; row++) {
        assert_true(row == 0 || at->steps[row] > reading.step);
        reading = run_for(plain, at->steps[row] - reading.step);
        assert_true(at->values[row] == reading.statistics[0]);
    }
    assert_int_equal(reading.step, at->playing.step);
    assert_int_equal(reading.hash, at->playing.hash);
    assert_true(reading.statistics[0] == at->playing.statistics[0]);
    orr_sim_destroy(plain);
}

#define SOUP .name = "life", .seed = 5, SETTINGS({"width", "96"}, {"height", "37"})
static const char glider[] = "x = 3, y = 3\nbo$2bo$3o!";

TEST(it_stops_on_the_step_asked_for_with_a_plain_runs_hash) {
    const orr_sim_desc descs[] = {
        {SOUP}, {.name = "glider.rle", FILE_OF(glider)}, {.name = "r.wgsl", FILE_OF(rabbits)}};
    for (size_t i = 0; i < ORR_COUNT(descs); i++) {
        viewer *at = view(descs[i]);
        static const uint64_t plays[] = {0, 1, 1, 307};
        for (uint64_t play = 0, step = 0; play < ORR_COUNT(plays); play++) {
            orr_player_play(at->player, plays[play]);
            tick_to_rest(at);
            assert_int_equal(at->playing.step, step += plays[play]);
        }
        assert_int_equal(at->steps[0], 0);
        assert_as_plain_run(at, descs[i]);
        close_view(at);
    }
}

TEST(a_limit_gives_every_step_and_its_own_figure) {
    viewer *at = view((orr_sim_desc){SOUP});
    tick_to_rest(at);
    orr_player_limit(at->player, 30);
    for (int round = 0; round < 2; round++) {
        orr_player_play(at->player, ORR_ENDLESSLY);
        do
            assert_ok(tick(at));
        while (at->playing.steps_a_second == 0 && at->playing.step < 1000);
        assert_true(at->playing.running && !at->playing.has_hash);
        assert_float_equal(at->playing.steps_a_second, 30, 1e-3);
        orr_player_pause(at->player);
        tick_to_rest(at);
        at->now += 3600;
    }
    assert_int_equal(at->rows, at->playing.step + 1);
    assert_as_plain_run(at, (orr_sim_desc){SOUP});
    close_view(at);
}

TEST(a_tiny_world_changes_to_the_fast_kernel_except_on_a_cpu) {
    if (!thorough())
        skip();
    viewer *at = view((orr_sim_desc){SOUP});
    orr_player_play(at->player, ORR_ENDLESSLY);
    while (at->playing.step < 9000)
        assert_ok(tick(at));
    assert_true(at->rows < 500);
    assert_int_equal(orr_automaton_stepping(orr_sim_automaton(at->sim)).stepper ==
                         ORR_STEPPER_PLAIN,
                     orr_context_adapter(ctx)->kind == ORR_ADAPTER_CPU);
    close_view(at);
}

TEST(a_large_world_changes_to_the_fast_kernel) {
    if (!thorough())
        skip();
    viewer *at =
        view((orr_sim_desc){.name = "life", SETTINGS({"width", "2048"}, {"height", "2048"})});
    orr_player_play(at->player, ORR_ENDLESSLY);
    while (at->playing.step < 1500)
        assert_ok(tick(at));
    assert_int_not_equal(orr_automaton_stepping(orr_sim_automaton(at->sim)).stepper,
                         ORR_STEPPER_PLAIN);
    close_view(at);
}

TEST(reversed_in_flight_it_goes_back_to_the_start_and_pauses) {
    viewer *at = view((orr_sim_desc){.name = "elementary"});
    tick_to_rest(at);
    uint64_t start = at->playing.hash;
    assert_true(orr_player_can_reverse(at->player));
    orr_player_limit(at->player, 100);
    orr_player_play(at->player, ORR_ENDLESSLY);
    while (at->playing.step < 41)
        assert_ok(tick(at));
    assert_ok(orr_player_reverse(at->player, true));
    tick_to_rest(at);
    assert_true(at->playing.backward);
    assert_int_equal(at->playing.step, 0);
    assert_int_equal(at->playing.hash, start);
    for (size_t row = 0; row < at->rows; row++) {
        assert_int_equal(at->steps[row], orr_min(row, at->rows - 1 - row));
        assert_true(at->values[row] == at->values[at->rows - 1 - row]);
    }

    assert_ok(orr_player_reverse(at->player, false));
    tick_to_rest(at);
    assert_int_equal(at->playing.step, 0);
    orr_player_play(at->player, 2);
    tick_to_rest(at);
    assert_int_equal(at->playing.step, 2);
    close_view(at);
}

TEST(a_dab_renews_the_hash_and_play_goes_on_after_settling) {
    viewer *at = view((orr_sim_desc){SOUP});
    assert_false(orr_player_can_reverse(at->player));
    assert_refused(orr_player_reverse(at->player, true), ORR_INVALID, "reversible=true");
    assert_ok(tick(at));
    assert_ok(orr_player_settle(at->player));
    assert_ok(orr_sim_dab(at->sim, &(orr_dab){.value = 1, .radius = 200}));
    tick_to_rest(at);
    assert_true(at->playing.statistics[0] == 96 * 37);

    orr_player_play(at->player, 50);
    while (at->playing.step < 5)
        assert_ok(tick(at));
    assert_refused(orr_sim_dab(at->sim, &(orr_dab){0}), ORR_INVALID, "a run is in progress");
    assert_ok(orr_player_settle(at->player));
    assert_ok(orr_sim_dab(at->sim, &(orr_dab){.value = 1, .from = {9, 9}, .to = {11, 9}}));
    tick_to_rest(at);
    assert_int_equal(at->playing.step, 50);
    assert_true(at->playing.statistics[0] == 3);
    close_view(at);
}

TEST(a_copy_during_play_shows_the_last_step_recorded) {
    enum { WIDTH = 96, HEIGHT = 37 };
    viewer *at = view((orr_sim_desc){SOUP});
    orr_array *copy;
    assert_ok(orr_vector_create(ctx, ORR_F32, (uint64_t)WIDTH * HEIGHT, &copy));
    orr_player_play(at->player, ORR_ENDLESSLY);
    while (at->playing.step < 9)
        assert_ok(tick(at));
    assert_ok(orr_sim_copy_field(at->sim, &(orr_patch){.width = WIDTH, .height = HEIGHT}, copy));
    orr_player_pause(at->player);
    tick_to_rest(at);
    float cells[WIDTH * HEIGHT], alive = 0;
    assert_ok(orr_read_now(orr_whole(copy), cells, sizeof cells));
    for (size_t i = 0; i < ORR_COUNT(cells); i++)
        alive += cells[i];
    assert_true(alive == at->playing.statistics[0]);
    orr_array_destroy(copy);
    close_view(at);
}

TEST(a_require_that_fails_pauses_it_until_mended) {
    orr_sim_desc desc = {.name = "r.wgsl", FILE_OF(rabbits)};
    viewer *at = view(desc);
    orr_player_play(at->player, 3);
    tick_to_rest(at);
    for (int playing = 0; playing < 2; playing++) {
        assert_ok(orr_player_settle(at->player));
        assert_ok(orr_sim_set(at->sim, "until", "100"));
        orr_player_play(at->player, playing ? ORR_ENDLESSLY : 0);
        assert_refused(tick_to_failure(at), ORR_INVALID, "too long a season");
        for (int ticks = 0; ticks < 5; ticks++)
            assert_ok(tick(at));
        assert_int_equal(at->playing.step, 3);
    }
    assert_ok(orr_player_settle(at->player));
    assert_ok(orr_sim_set(at->sim, "until", "12"));
    orr_player_play(at->player, 2);
    tick_to_rest(at);
    assert_int_equal(at->playing.step, 5);
    assert_as_plain_run(at, desc);
    close_view(at);
}

TEST(growth_past_memory_pauses_it_on_a_whole_step) {
    orr_context_desc small = device_desc();
    small.max_memory = 2 << 20;
    use_own_context(small);
    viewer *at =
        view((orr_sim_desc){.name = "r.wgsl", FILE_OF(rabbits), SETTINGS({"until", "99"})});
    orr_player_play(at->player, ORR_ENDLESSLY);
    assert_int_equal(tick_to_failure(at), ORR_LIMIT);
    tick_to_rest(at);
    assert_uint_in_range(at->playing.step, 8, 20);
    assert_true(at->playing.statistics[0] == (double)((uint64_t)3 << at->playing.step));
    close_view(at);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_stops_on_the_step_asked_for_with_a_plain_runs_hash),
        cmocka_unit_test(a_limit_gives_every_step_and_its_own_figure),
        cmocka_unit_test(a_tiny_world_changes_to_the_fast_kernel_except_on_a_cpu),
        cmocka_unit_test(a_large_world_changes_to_the_fast_kernel),
        cmocka_unit_test(reversed_in_flight_it_goes_back_to_the_start_and_pauses),
        cmocka_unit_test(a_dab_renews_the_hash_and_play_goes_on_after_settling),
        cmocka_unit_test(a_copy_during_play_shows_the_last_step_recorded),
        cmocka_unit_test(a_require_that_fails_pauses_it_until_mended),
        cmocka_unit_test_teardown(growth_past_memory_pauses_it_on_a_whole_step, use_shared_context),
    };
    open_device(argc, argv);
    return close_device(cmocka_run_group_tests(tests, NULL, NULL));
}
