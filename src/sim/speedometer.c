#include "sim/speedometer.h"

/* News is up to a frame or two late, which must be a small part of a sample. */
static const double shortest_sample = 0.4;

void orr_speedometer_note(orr_speedometer *meter, double now, uint64_t steps) {
    if (!meter->started) {
        meter->started = true;
        meter->longer = meter->shorter = (orr_stretch){.since = now};
        return;
    }
    meter->longer.steps += steps;
    meter->shorter.steps += steps;
    if (now - meter->shorter.since >= shortest_sample) {
        meter->longer = meter->shorter;
        meter->shorter = (orr_stretch){.since = now};
    }
    if (now - meter->longer.since >= shortest_sample)
        meter->reading = (double)meter->longer.steps / (now - meter->longer.since);
}

void orr_speedometer_restart(orr_speedometer *meter) {
    meter->started = false;
}
