/* Holds a sweep's rows to those of lone runs, which are surveyed after every step. */
#ifndef TESTS_SWEEP_ORACLE_H
#define TESTS_SWEEP_ORACLE_H

#include "support/device.h"
#include "sweep/designs.h"

typedef struct trial {
    orr_design_desc design;
    /* The design's condition, in C. */
    bool (*stops)(uint64_t step, const double *statistics);
    uint32_t most_replicas;
    uint64_t piece; /* runs in a range; 0: all */
} trial;

typedef struct tally {
    uint64_t runs, rows, stopped, failed;
} tally;

tally assert_as_alone(trial what);

/* Takes a range to its end, checking the progress on the way. Gives the runs done. */
uint64_t take_range(orr_sweep *sweep, orr_sweep_desc range);

#endif
