/* Runs of one shape that step together, as the replicas of one simulation.
 *
 * The GPU runs ahead of the host, so by the time that a run is seen to have stopped, its state is
 * gone. A later cohort replays such runs, pausing at each one's step for its hash. */
#ifndef ORR_SIM_SWEEP_COHORT_H
#define ORR_SIM_SWEEP_COHORT_H

#include "sim/sweep/outcome.h"

enum { ORR_LARGEST_COHORT = 4096 };

typedef struct orr_cohort {
    const orr_design *design;
    uint64_t spacing;
    /* All at one stage at first. */
    orr_outcome *members[ORR_LARGEST_COHORT];
    uint32_t count;

    orr_sim *sim; /* NULL: it has not begun, or it is over */
    orr_reading *readings;
    orr_run_stage stage; /* that its members began at */
    bool running;        /* from `from`, to the next survey */
    bool surveyed;       /* at least once */
    uint64_t from;       /* a step */
    uint64_t reached;    /* the last step that the GPU has finished */
    uint64_t thinned;    /* the steps taken when most members had stopped; 0: they have not */
} orr_cohort;

/* The simulation of some runs of one shape; of none, that of the settings that all share. */
orr_status orr_cohort_simulate(orr_context *ctx, const orr_design *design, orr_outcome *const *runs,
                               uint32_t count, bool with_notes, orr_sim **sim);

/* Give it a design and members first. Disband it also after a failure. */
orr_status orr_cohort_begin(orr_cohort *cohort, orr_context *ctx);
/* Takes one batch of steps, and tells the members of them. */
orr_status orr_cohort_work(orr_cohort *cohort);
void orr_cohort_disband(orr_cohort *cohort);

/* Members that still need it. */
uint32_t orr_cohort_left(const orr_cohort *cohort);
/* Have so few been going on for so long that they had better start again by themselves? */
bool orr_cohort_straggles(const orr_cohort *cohort);

#endif
