/* The pacer, against a clock, a screen and a GPU that are only sums. */
#include "base/size.h"
#include "sim/pacer.h"
#include "support/testing.h"

#include <math.h>

enum { MOST_BATCHES = 32 };

/* Times are in seconds. */
typedef struct machine {
    double hertz;
    double step, recording; /* one step, on the GPU and on the host */
    double drawing;
    double stall;               /* of the host, in each tick's first batch */
    double least_lag, most_lag; /* frames before the host can know that a batch is done */
    uint32_t stride;
    bool waits_for_frame; /* the next tick comes only once this one's picture is drawn */
} machine;

typedef struct bench {
    machine is;
    orr_pacer pacer;
    uint64_t seed, in_flight;
    double now, gpu_free;
    double drawn[2]; /* when the last two pictures are done; no third is begun before */
    struct {
        uint64_t steps;
        double done;
    } batches[MOST_BATCHES];
    size_t batch_count;
} bench;

typedef struct outcome {
    double rate, first_reading, least_reading, most_reading;
    double longest_wait, mean_wait; /* from a tick until its picture can be drawn */
    double longest_recording, mean_frame;
    uint64_t fewest, most, ragged; /* steps in a tick, and batches that are not whole strides */
} outcome;

static bench bench_of(machine is) {
    is.stride = (uint32_t)orr_max(is.stride, 1);
    return (bench){.is = is, .pacer = orr_pacer_make(), .seed = 7, .now = 1000};
}

static double between(bench *at, double low, double high) {
    return low + (high - low) * random_below(&at->seed, 1001) / 1000;
}

static uint64_t hear(bench *at) {
    double known = at->now - between(at, at->is.least_lag, at->is.most_lag) / at->is.hertz;
    uint64_t done = 0;
    while (at->batch_count > 0 && at->batches[0].done <= known) {
        done += at->batches[0].steps;
        memmove(at->batches, at->batches + 1, --at->batch_count * sizeof *at->batches);
    }
    at->in_flight -= done;
    return done;
}

static uint64_t send(bench *at, outcome *seen) {
    uint64_t sent = 0, steps;
    while (at->batch_count < MOST_BATCHES && (steps = orr_pacer_batch(&at->pacer, at->now)) > 0) {
        at->now += (sent == 0 ? at->is.stall : 0) + 50e-6 + (double)steps * at->is.recording;
        at->gpu_free = fmax(at->gpu_free, at->now) + (double)steps * at->is.step;
        at->batches[at->batch_count].steps = steps;
        at->batches[at->batch_count++].done = at->gpu_free;
        orr_pacer_sent(&at->pacer, steps);
        seen->ragged += steps % at->is.stride != 0;
        sent += steps;
    }
    at->in_flight += sent;
    return sent;
}

static outcome play_for(bench *at, double seconds) {
    outcome seen = {.fewest = UINT64_MAX, .least_reading = INFINITY};
    double began = at->now, ticks = 0, steps = 0;
    while (at->now < began + seconds) {
        double tick = at->now;
        uint64_t done = hear(at);
        orr_pacer_tick(&at->pacer, (orr_news){tick, done, at->in_flight, at->is.stride});
        uint64_t sent = send(at, &seen);
        double wait = fmax(at->gpu_free - tick, 0), reading = at->pacer.speedometer.reading;
        seen.longest_recording = fmax(seen.longest_recording, at->now - tick);
        seen.longest_wait = fmax(seen.longest_wait, wait);
        seen.mean_wait += wait;
        seen.fewest = orr_min(seen.fewest, sent);
        seen.most = orr_max(seen.most, sent);
        seen.first_reading = seen.first_reading > 0 ? seen.first_reading : reading;
        seen.least_reading = fmin(seen.least_reading, reading);
        seen.most_reading = fmax(seen.most_reading, reading);
        steps += (double)sent;
        ticks++;

        if (at->drawn[0] <= at->now) {
            at->drawn[0] = at->drawn[1];
            at->drawn[1] = at->gpu_free = fmax(at->gpu_free, at->now) + at->is.drawing;
        }
        double ready = at->is.waits_for_frame ? at->gpu_free : at->now;
        at->now = (floor(ready * at->is.hertz) + 1) / at->is.hertz + between(at, 1e-6, 1e-3);
    }
    seen.rate = steps / (at->now - began);
    seen.mean_wait /= ticks;
    seen.mean_frame = (at->now - began) / ticks;
    return seen;
}

static void check_between(const bench *at, const char *what, double value, double low,
                          double high) {
    if (!(value >= low && value <= high))
        fail_msg("%s is %g, not %g to %g: %g Hz, steps of %g s, drawing of %g s, lag of %g to %g",
                 what, value, low, high, at->is.hertz, at->is.step, at->is.drawing,
                 at->is.least_lag, at->is.most_lag);
}

#define assert_between(at, value, low, high) check_between(at, #value, value, low, high)

static const double screens[] = {30, 60, 144};
static const double lags[][2] = {{0, 0}, {0.2, 0.4}, {1, 1}, {2, 2}, {0, 1}, {0.5, 2}};

/* The n-th pairing of a screen and a lag. */
static bool vary(machine *is, size_t n) {
    is->hertz = screens[n % ORR_COUNT(screens)];
    n /= ORR_COUNT(screens);
    is->least_lag = lags[n % ORR_COUNT(lags)][0];
    is->most_lag = lags[n % ORR_COUNT(lags)][1];
    return n < ORR_COUNT(lags);
}

static const machine big_life = {
    .hertz = 60, .step = 35e-6, .recording = 1e-6, .drawing = 0.2e-3, .stride = 8};

TEST(a_big_world_keeps_the_gpu_full_and_frames_near) {
    machine is = big_life;
    for (size_t n = 0; vary(&is, n); n++) {
        bench at = bench_of(is);
        outcome start = play_for(&at, 6), seen = play_for(&at, 60);
        /* On a slow screen, uneven news could be made up for only by a queue that is too long. */
        bool hard = is.hertz == 30 && is.most_lag - is.least_lag > 1;
        assert_between(&at, seen.rate * is.step, hard ? 0.85 : 0.91, 1);
        assert_between(&at, seen.mean_wait * is.hertz, 1, is.most_lag == 0 ? 1.8 : 2.4);
        double frames = is.most_lag == 0 ? 2.4 : 4;
        assert_between(&at, fmax(start.longest_wait, seen.longest_wait), 0,
                       fmax(0.06, frames / is.hertz));
        assert_between(&at, start.first_reading / seen.rate, hard ? 0.8 : 0.85, 1.15);
        assert_int_equal(seen.ragged, 0);
    }
}

TEST(recording_leaves_the_host_time_to_breathe) {
    machine is = {.step = 1e-6, .drawing = 0.2e-3};
    for (size_t n = 0; vary(&is, n / 2); n++) {
        is.recording = n % 2 ? 6e-6 : 200e-6;
        bench at = bench_of(is);
        play_for(&at, 5);
        outcome seen = play_for(&at, 20);
        assert_between(&at, seen.longest_recording * is.hertz, 0, 0.65);
        assert_between(&at, seen.rate * is.recording, 0.33, 0.55);
        assert_between(&at, seen.mean_frame * is.hertz, 0.99, 1.01);
    }
}

TEST(a_stall_in_each_tick_is_not_blamed_on_the_steps) {
    bench at = bench_of((machine){.hertz = 60, .step = 1e-4, .recording = 6e-6, .stall = 0.02});
    play_for(&at, 10);
    assert_between(&at, play_for(&at, 20).rate * at.is.step, 0.5, 1.01);
}

TEST(steps_longer_than_a_frame_do_not_pile_up) {
    static const double steps[] = {0.02, 0.05, 0.3, 2};
    machine is = {.recording = 1e-5, .drawing = 1e-4, .stride = 16};
    for (size_t n = 0; vary(&is, n / ORR_COUNT(steps)); n++) {
        is.step = steps[n % ORR_COUNT(steps)];
        bench at = bench_of(is);
        outcome start = play_for(&at, 20), seen = play_for(&at, 200);
        assert_between(&at, seen.longest_wait, 0, 2 * is.step + 4 / is.hertz);
        assert_between(&at, seen.rate * is.step, 0.7, 1.01);
        assert_between(&at, start.first_reading / seen.rate, 0.75, 1.25);
    }
}

TEST(a_viewer_that_waits_for_each_frame_does_not_feed_on_itself) {
    static const double drawings[] = {0.001, 0.1, 0.4};
    for (size_t n = 0; n < ORR_COUNT(drawings); n++) {
        bench at = bench_of(
            (machine){.hertz = 60, .step = 1e-4, .drawing = drawings[n], .waits_for_frame = true});
        play_for(&at, 30);
        outcome seen = play_for(&at, 120);
        assert_between(&at, seen.mean_frame, 0, 2.5 * fmax(drawings[n], 1.0 / 60));
        assert_between(&at, seen.rate * at.is.step, 0.15, 1);
    }
}

TEST(steps_keep_a_share_beside_slow_drawing) {
    static const double drawings[] = {0.02, 0.05, 0.1, 0.3};
    machine is = {.step = 1e-4, .stride = 16};
    for (size_t n = 0; vary(&is, n / ORR_COUNT(drawings)); n++) {
        is.drawing = drawings[n % ORR_COUNT(drawings)];
        bench at = bench_of(is);
        play_for(&at, 10 + 100 * is.drawing);
        outcome seen = play_for(&at, 100);
        assert_between(&at, seen.rate * is.step, 0.2, 0.8);
        assert_between(&at, seen.mean_wait, 0, 6 * is.drawing + 2 / is.hertz);
    }
}

TEST(the_pace_follows_a_step_that_changes_its_cost) {
    machine is = big_life;
    for (size_t n = 0; vary(&is, n); n++) {
        bench at = bench_of(is);
        play_for(&at, 5);
        for (int change = 0; change < 2; change++) {
            at.is.step = change == 0 ? 5 * is.step : is.step;
            play_for(&at, 6);
            outcome seen = play_for(&at, 10);
            assert_between(&at, seen.rate * at.is.step, 0.88, 1.01);
            assert_between(&at, seen.mean_wait * is.hertz, 1, 3);
        }
    }
}

TEST(a_limit_is_held_evenly) {
    static const double limits[] = {1, 7, 30, 60, 100, 5000};
    machine is = big_life;
    for (size_t n = 0; vary(&is, n / ORR_COUNT(limits)); n++) {
        double limit = limits[n % ORR_COUNT(limits)], a_frame = limit / is.hertz;
        bench at = bench_of(is);
        orr_pacer_limit(&at.pacer, limit);
        outcome start = play_for(&at, 5), seen = play_for(&at, 100);
        double jitter = limit < 1000 ? 0 : limit * 1e-3 + 1;
        assert_between(&at, seen.rate / limit, 0.99, 1.01);
        assert_between(&at, (double)seen.fewest, floor(a_frame - jitter), INFINITY);
        assert_between(&at, (double)seen.most, 0, ceil(a_frame + jitter));
        assert_between(&at, start.first_reading / limit, 0.85, 1.15);
        assert_int_equal(orr_pacer_spacing(&at.pacer, 256), limit < 1000 ? 1 : 64);
    }
}

TEST(a_limit_out_of_reach_is_no_limit) {
    bench at = bench_of(big_life);
    orr_pacer_limit(&at.pacer, 1e9);
    play_for(&at, 3);
    outcome seen = play_for(&at, 10);
    assert_between(&at, seen.rate * at.is.step, 0.91, 1.01);
    assert_between(&at, seen.longest_wait, 0, 0.04);
    assert_int_equal(orr_pacer_spacing(&at.pacer, 256), 256);
}

TEST(the_figure_is_right_after_a_hidden_tab_or_a_stop_to_compile) {
    machine is = big_life;
    for (size_t n = 0; vary(&is, n / 2); n++) {
        bench at = bench_of(is);
        play_for(&at, 5);
        at.now += n % 2 ? 3600 : 0.2;
        if (n % 2 == 0)
            orr_pacer_interrupt(&at.pacer);
        outcome seen = play_for(&at, 3);
        assert_between(&at, seen.least_reading * is.step, 0.75, 1.15);
        assert_between(&at, seen.most_reading * is.step, 0.75, 1.15);
        assert_between(&at, seen.longest_wait, 0, fmax(0.06, 4 / is.hertz));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_big_world_keeps_the_gpu_full_and_frames_near),
        cmocka_unit_test(recording_leaves_the_host_time_to_breathe),
        cmocka_unit_test(a_stall_in_each_tick_is_not_blamed_on_the_steps),
        cmocka_unit_test(steps_longer_than_a_frame_do_not_pile_up),
        cmocka_unit_test(a_viewer_that_waits_for_each_frame_does_not_feed_on_itself),
        cmocka_unit_test(steps_keep_a_share_beside_slow_drawing),
        cmocka_unit_test(the_pace_follows_a_step_that_changes_its_cost),
        cmocka_unit_test(a_limit_is_held_evenly),
        cmocka_unit_test(a_limit_out_of_reach_is_no_limit),
        cmocka_unit_test(the_figure_is_right_after_a_hidden_tab_or_a_stop_to_compile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
