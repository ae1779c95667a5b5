/* Steps a second, over the last half second or so. It measures from one news of progress to
 * another, so that a slow run reads as truly as a fast one. Start from zeros. */
#ifndef ORR_SIM_SPEEDOMETER_H
#define ORR_SIM_SPEEDOMETER_H

#include <stdbool.h>
#include <stdint.h>

typedef struct orr_stretch {
    double since;
    uint64_t steps;
} orr_stretch;

typedef struct orr_speedometer {
    double reading; /* 0 until there is a sample */
    bool started;
    orr_stretch longer, shorter; /* both reach to the latest news */
} orr_speedometer;

void orr_speedometer_note(orr_speedometer *meter, double now, uint64_t steps);
/* Keeps the reading until the news from now on gives another. */
void orr_speedometer_restart(orr_speedometer *meter);

#endif
