/* What has come of one run so far, kept until it is that run's turn to give its rows. */
#ifndef ORR_SIM_SWEEP_OUTCOME_H
#define ORR_SIM_SWEEP_OUTCOME_H

#include "sim/sweep/design.h"

typedef enum orr_run_stage {
    ORR_GOING,   /* not begun, or not yet at its end */
    ORR_STOPPED, /* the condition held at `step`, whose hash is still wanted */
    ORR_ENDED,
} orr_run_stage;

typedef struct orr_outcome {
    uint64_t run, shape;
    uint32_t most_company; /* the largest cohort that it may be tried in */

    orr_run_stage stage;
    bool stopped;
    uint64_t step, hash;
    double statistics[ORR_MAX_STATISTICS];
    orr_status status;
    orr_text message;

    size_t compared; /* observations */
    double squares;
    orr_text series; /* the statistics of the rows from `rows_given` up to `rows` */
    uint64_t rows, rows_given;
} orr_outcome;

/* Steps from one whose statistics an outcome must be told of to the next; 0: none before the end.
 */
uint64_t orr_outcome_spacing(const orr_design *design);

/* Takes in the statistics of such a step, the first included. */
void orr_outcome_note(orr_outcome *outcome, const orr_design *design, uint64_t step,
                      const double *statistics);
void orr_outcome_end(orr_outcome *outcome, const orr_design *design, const orr_reading *reading);
void orr_outcome_fail(orr_outcome *outcome, const orr_error *error);
/* Frees what it holds, and leaves it ready to run from the start. */
void orr_outcome_clear(orr_outcome *outcome);

/* Gives the next row that is held, if there is one. Its statistics may lie in `room`. */
bool orr_outcome_next_row(orr_outcome *outcome, const orr_design *design, double *room,
                          orr_sweep_row *row);

#endif
