/* One axis of a Latin hypercube: it is cut into as many strata as there are samples, and each
 * sample has one to itself. Nothing is stored, and all is in integers. */
#ifndef ORR_SIM_SWEEP_LATIN_H
#define ORR_SIM_SWEEP_LATIN_H

#include "sim/sweep/ruler.h"

/* What a ruler must span for each sample. */
enum { ORR_UNITS_A_STRATUM = 10 };

typedef struct orr_latin {
    uint64_t samples; /* at most ORR_MAX_LEVELS */
    uint64_t seed;
    uint32_t axis;
} orr_latin;

/* One of `count` levels. If they are fewer than the samples, each is taken equally often, to within
 * one. */
uint64_t orr_latin_level(orr_latin latin, uint64_t sample, uint64_t count);
/* Units strictly inside the stratum, with no more digits than give a hundred places in it. */
int64_t orr_latin_point(orr_latin latin, uint64_t sample, orr_ruler ruler);

#endif
