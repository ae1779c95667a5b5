/* Decimals between two ends, as whole numbers of a power of ten. So they print without the crumbs
 * of binary fractions, and alike on every machine. */
#ifndef ORR_SIM_SWEEP_RULER_H
#define ORR_SIM_SWEEP_RULER_H

#include <orrery/sweep.h>

typedef struct orr_ruler {
    int64_t from, to; /* in units */
    int exponent;     /* of the unit */
} orr_ruler;

/* With twelve digits for the end that is further from 0. Both fit a 32-bit float. */
orr_ruler orr_ruler_between(double from, double to);

static inline uint64_t orr_ruler_span(orr_ruler ruler) {
    return (uint64_t)(ruler.to < ruler.from ? ruler.from - ruler.to : ruler.to - ruler.from);
}

/* The nearest to the index-th of `count` even marks, which include both ends. There are at most
 * ORR_MAX_LEVELS, or else one for each unit. */
int64_t orr_ruler_mark(orr_ruler ruler, uint64_t index, uint64_t count);

/* 0.25, -300 or 1.5e-9. */
orr_numeral orr_ruler_print(orr_ruler ruler, int64_t units);

#endif
