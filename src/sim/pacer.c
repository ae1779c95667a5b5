#include "sim/pacer.h"

#include "base/size.h"

#include <math.h>

enum {
    BATCHES_A_FRAME = 4, /* so that news tells how far into a frame's work the GPU has got */
    LONG_TRIP = 3,       /* ticks. One that is longer waits for a slow step, or slow drawing */
    SOUNDINGS_KEPT = 8,
    LULL_DIVISOR = 8,
    FEW_UNITS = 3, /* a frame */
    MOST_STEPS_A_TICK = 1 << 24,
};

/* In frames: the work still queued when a tick comes; more of it where news is late, and so uneven;
 * and the host's time for recording. */
static const double slack = 0.6, slack_for_lateness = 0.4, recording_share = 0.5;
/* In seconds. */
static const double shortest_frame = 1.0 / 240, longest_doubling = 0.033;
static const double most_for_lateness = 0.007;
static const double shortest_batch = 1e-4, between_lulls = 1, shortest_gap = 0.25;
static const double highest_limit = 1e12; /* steps a second */
/* Rows of statistics a second. */
static const double most_rows = 120, fewest_rows = 2;

/* A step at once, and an odd part, lest a clock's jitter move steps between frames. */
static const double first_credit = 1.37;

static void blend(double *mean, double sample, double weight) {
    *mean += weight * (sample - *mean);
}

static double frame_of(const orr_pacer *pacer) {
    return fmax(fmin(pacer->interval, pacer->light_interval), shortest_frame);
}

static double rate_of(const orr_pacer *pacer) {
    return pacer->recent_seconds > 0 ? pacer->recent_steps / pacer->recent_seconds : 0;
}

/* How many ticks go to one round of the pacing. */
static double slowness_of(const orr_pacer *pacer) {
    return fmax(pacer->trip / LONG_TRIP, 1);
}

static void begin_rising(orr_pacer *pacer) {
    pacer->rising = true;
    pacer->best_rate = 0;
    pacer->ticks_since_best = 0;
}

orr_pacer orr_pacer_make(void) {
    return (orr_pacer){.interval = 1.0 / 60, .light_interval = 1.0 / 30, .trip = 1, .rising = true};
}

void orr_pacer_limit(orr_pacer *pacer, double steps_a_second) {
    double limit = steps_a_second > 0 ? fmin(steps_a_second, highest_limit) : 0;
    if (limit == pacer->limit)
        return;
    pacer->limit = limit;
    pacer->credit = first_credit;
    orr_speedometer_restart(&pacer->speedometer);
    begin_rising(pacer);
}

static void forget_times(orr_pacer *pacer) {
    pacer->has_heard = false;
    pacer->sounding_ticks = 0;
    orr_speedometer_restart(&pacer->speedometer);
}

void orr_pacer_interrupt(orr_pacer *pacer) {
    pacer->ticking = false;
    forget_times(pacer);
    begin_rising(pacer);
}

/* ---- Measuring ---- */

static bool load_was_light(const orr_pacer *pacer) {
    return pacer->lull || pacer->held_to_limit;
}

/* Gives false after a gap, as when a tab was hidden. Gaps that go on are the frames themselves. */
static bool time_frame(orr_pacer *pacer, double seconds) {
    double usual = fmin(seconds, 4 * pacer->interval);
    bool gap = seconds > usual && seconds > shortest_gap;
    blend(&pacer->interval, usual, gap ? 1.0 / 16 : 1.0 / 4);
    if (!gap && (load_was_light(pacer) || pacer->sent <= 2))
        blend(&pacer->light_interval, usual, 1.0 / 3);
    return !gap;
}

static void time_trip(orr_pacer *pacer, uint64_t done) {
    if (pacer->sounding_ticks == 0)
        return;
    if (done > pacer->ahead_of_sounding) {
        pacer->soundings += pacer->soundings < SOUNDINGS_KEPT;
        blend(&pacer->trip, pacer->sounding_ticks, 1.0 / pacer->soundings);
        pacer->sounding_ticks = 0;
    } else {
        pacer->ahead_of_sounding -= done;
        pacer->sounding_ticks++;
    }
}

static void note_progress(orr_pacer *pacer, orr_news news) {
    if (pacer->has_heard) {
        double seconds = news.now - pacer->last_news;
        double rounds = seconds / (fmax(pacer->interval, shortest_frame) * slowness_of(pacer));
        double kept = pow(pacer->rising ? 0.5 : 0.75, fmin(rounds, 1));
        pacer->recent_steps = kept * pacer->recent_steps + (double)news.done;
        pacer->recent_seconds = kept * pacer->recent_seconds + seconds;
    }
    pacer->has_heard = true;
    pacer->heard_of_several = news.done > 1;
    pacer->last_news = news.now;
    if (!pacer->rising)
        orr_speedometer_note(&pacer->speedometer, news.now, news.done);
}

static void watch_for_plateau(orr_pacer *pacer) {
    if (rate_of(pacer) > 1.2 * pacer->best_rate) {
        pacer->best_rate = rate_of(pacer);
        pacer->ticks_since_best = 0;
    } else if (pacer->has_heard &&
               ++pacer->ticks_since_best > 3 * fmax(pacer->trip, pacer->sounding_ticks) + 2) {
        pacer->rising = false;
    }
}

/* ---- Deciding ---- */

static uint64_t whole_steps(double steps) {
    return (uint64_t)fmin(fmax(ceil(steps), 1), MOST_STEPS_A_TICK);
}

static double usual_steps(const orr_pacer *pacer) {
    return rate_of(pacer) * frame_of(pacer);
}

/* Steps are sent in whole strides, unless one would outlast a frame. */
static uint64_t unit_of(const orr_pacer *pacer, uint32_t stride) {
    return usual_steps(pacer) >= stride ? stride : 1;
}

static bool is_coarse(const orr_pacer *pacer, uint32_t stride) {
    return usual_steps(pacer) < FEW_UNITS * (double)unit_of(pacer, stride);
}

static bool needs_long_lull(const orr_pacer *pacer, uint32_t stride) {
    return is_coarse(pacer, stride) || pacer->trip > LONG_TRIP + 1;
}

static uint64_t window_of(const orr_pacer *pacer) {
    double frame = frame_of(pacer);
    double lateness = fmin(pacer->trip - 1, 1);
    double spare = slack * frame + lateness * fmin(slack_for_lateness * frame, most_for_lateness);
    double trip = pacer->trip * frame;
    /* If steps come back together after a long trip, it is the drawing that is slow. Fewer steps
     * would not hasten that, so they get about as long again. */
    if (pacer->heard_of_several)
        spare += fmax(trip - LONG_TRIP * frame, 0);
    if (pacer->held_to_limit) /* and so in no danger of a queue */
        spare += 2 * frame;
    else if (pacer->rising) /* it doubles with each trip, or grows by less if those are long */
        spare = fmax(fmax(spare, 2 * trip / 3), fmin(trip, longest_doubling));
    return whole_steps(rate_of(pacer) * ((pacer->trip - 1) * pacer->interval + frame + spare));
}

static void plan_batches(orr_pacer *pacer, orr_news news) {
    uint64_t window = window_of(pacer), unit = unit_of(pacer, news.stride);
    double usual = usual_steps(pacer);
    double room = (double)window - (double)news.in_flight;
    /* News comes unevenly, so a large difference from the usual is made up by halves. */
    double wanted = pacer->rising || is_coarse(pacer, news.stride) ? room : (room + usual) / 2;
    uint64_t most = whole_steps(2 * usual * slowness_of(pacer)) + 1;
    if (pacer->lull)
        most = needs_long_lull(pacer, news.stride) ? 0
                                                   : (uint64_t)(usual / LULL_DIVISOR) / unit * unit;
    pacer->allowance = wanted > 0 ? orr_round_up(orr_min(whole_steps(wanted), most), unit) : 0;
    pacer->batch = orr_round_up(whole_steps(usual * slowness_of(pacer) / BATCHES_A_FRAME), unit);
}

/* Where the host is the bottleneck it gets two batches: they cost it little, and if it stalls in
 * one, the other still tells what a step costs. */
static void spare_the_host(orr_pacer *pacer, uint32_t stride) {
    if (pacer->recording == 0)
        return;
    uint64_t half = whole_steps(recording_share * frame_of(pacer) / pacer->recording / 2);
    half -= half >= stride ? half % stride : 0;
    if (2 * half < pacer->allowance) {
        pacer->allowance = 2 * half;
        pacer->batch = half;
    }
}

/* Steps that could not be taken on time are made up only within a frame or two. */
static void hold_to_limit(orr_pacer *pacer, double seconds) {
    double most = 2 + 2 * pacer->limit * pacer->interval;
    pacer->credit += pacer->limit * seconds;
    pacer->credit -= ceil(fmax(pacer->credit - most, 0));
    pacer->held_to_limit = pacer->limit > 0 && floor(pacer->credit) <= (double)pacer->allowance;
    if (pacer->held_to_limit)
        pacer->allowance = (uint64_t)pacer->credit;
}

void orr_pacer_tick(orr_pacer *pacer, orr_news news) {
    double seconds = news.now - pacer->last_tick;
    if (pacer->ticking && time_frame(pacer, seconds)) {
        time_trip(pacer, news.done);
        if (news.done > 0)
            note_progress(pacer, news);
        watch_for_plateau(pacer);
    } else {
        forget_times(pacer);
        seconds = 0;
        pacer->last_lull = news.now;
        pacer->credit = first_credit;
    }
    /* A long queue takes more than one frame's lull to drain. */
    bool draining = pacer->lull && news.in_flight > 0 && needs_long_lull(pacer, news.stride);
    pacer->gpu_is_idle = news.in_flight == 0 || load_was_light(pacer);
    if (pacer->rising || (load_was_light(pacer) && !draining))
        pacer->last_lull = news.now;
    pacer->lull =
        news.now - pacer->last_lull >= fmax(between_lulls, 8 * pacer->trip * pacer->interval);
    pacer->ticking = true;
    pacer->last_tick = pacer->last_batch = news.now;
    pacer->in_flight = news.in_flight;
    pacer->sent = pacer->last_steps = 0;
    plan_batches(pacer, news);
    spare_the_host(pacer, news.stride);
    hold_to_limit(pacer, seconds);
}

uint64_t orr_pacer_batch(orr_pacer *pacer, double now) {
    /* A stall of the host says nothing of what a step costs it, so the cost is slow to rise. */
    if (pacer->last_steps > 0) {
        double cost = fmax(now - pacer->last_batch, shortest_batch) / (double)pacer->last_steps;
        pacer->recording = pacer->recording > 0 ? fmin(cost, 1.25 * pacer->recording) : cost;
    }
    pacer->last_batch = now;
    pacer->last_steps = 0;
    return orr_min(pacer->batch, pacer->allowance - orr_min(pacer->sent, pacer->allowance));
}

void orr_pacer_sent(orr_pacer *pacer, uint64_t steps) {
    if (steps > 0 && pacer->sent == 0 && pacer->gpu_is_idle && pacer->sounding_ticks == 0) {
        pacer->sounding_ticks = 1;
        pacer->ahead_of_sounding = pacer->in_flight;
    }
    pacer->sent += steps;
    pacer->last_steps = steps;
    pacer->credit = fmax(pacer->credit - (double)steps, 0);
}

uint64_t orr_pacer_spacing(const orr_pacer *pacer, uint64_t cheap) {
    /* Under a limit that is met, the GPU has time to spare. */
    bool at_leisure = pacer->limit > 0 && (pacer->held_to_limit || pacer->rising);
    double wanted = at_leisure ? pacer->limit / most_rows
                               : fmax(rate_of(pacer) / most_rows,
                                      fmin(rate_of(pacer) / fewest_rows, (double)cheap));
    return (uint64_t)1 << orr_bit_length(whole_steps(wanted) - 1);
}
