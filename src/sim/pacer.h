/* How many steps to give the GPU each frame. It sees only times and counts, and no GPU.
 *
 * What is in flight is topped up to a window: the steps that the GPU has lately been finishing in
 * the time that news takes to come back, and a little more. While the GPU has time to spare, that
 * little more makes the window grow. Once it is full, the rate stops rising and so does the window.
 *
 * A queue would lengthen both the frames and the trip of the news, and the window would feed on
 * itself. So those two are measured only under a light load, which a lull makes now and then. */
#ifndef ORR_SIM_PACER_H
#define ORR_SIM_PACER_H

#include "sim/speedometer.h"

#include <stdbool.h>

typedef struct orr_news {
    double now;
    uint64_t done;      /* steps, since the last tick */
    uint64_t in_flight; /* steps that are not known to be done */
    uint32_t stride;    /* steps that are best taken together */
} orr_news;

/* Times are in seconds. */
typedef struct orr_pacer {
    double limit, credit; /* steps a second or 0, and the steps that are due under it */
    orr_speedometer speedometer;

    bool ticking;
    double last_tick, last_lull;
    double interval, light_interval; /* between ticks: of late, and under a light load */
    double trip;                     /* ticks from sending a batch to an idle GPU to its news */
    uint32_t soundings;              /* of it, so far */
    uint32_t sounding_ticks;         /* of the trip that is being timed; 0: none is */
    uint64_t ahead_of_sounding;      /* steps */

    bool has_heard, heard_of_several;
    double last_news, recent_steps, recent_seconds; /* sums in which the past fades */
    bool rising;                                    /* still finding out what the GPU can do */
    double best_rate;
    uint32_t ticks_since_best;

    double recording; /* of one step, on the host; 0: not yet known */

    /* This tick's. */
    uint64_t in_flight, allowance, batch, sent, last_steps;
    bool lull, held_to_limit, gpu_is_idle;
    double last_batch;
} orr_pacer;

orr_pacer orr_pacer_make(void);
void orr_pacer_limit(orr_pacer *pacer, double steps_a_second);
/* The time since the last tick says nothing of the pace: it went on a pause, or on compiling. */
void orr_pacer_interrupt(orr_pacer *pacer);

/* Once a frame. Then ask for batches, and say how much of each was sent, until one is of 0 steps.
 */
void orr_pacer_tick(orr_pacer *pacer, orr_news news);
uint64_t orr_pacer_batch(orr_pacer *pacer, double now);
void orr_pacer_sent(orr_pacer *pacer, uint64_t steps);

/* The steps from one row of statistics to the next: a power of two. At `cheap` they cost next to
 * nothing. */
uint64_t orr_pacer_spacing(const orr_pacer *pacer, uint64_t cheap);

#endif
