/* A simulation's state, as the files of this folder share it. */
#ifndef ORR_SIM_SIMULATION_H
#define ORR_SIM_SIMULATION_H

#include "core/core.h"

#include <orrery/read.h>
#include <orrery/sim.h>

/* While the GPU works on one batch, the next is already queued. */
enum { ORR_BATCHES_IN_FLIGHT = 2 };

typedef struct orr_batch {
    orr_read *ticket; /* for its statistics, and the news that it is done */
    uint64_t steps, rows;
    double begun;
} orr_batch;

typedef struct orr_run {
    orr_run_desc desc;
    bool active;
    uint64_t first_step, recorded, done;
    orr_batch batches[ORR_BATCHES_IN_FLIGHT]; /* oldest first */
    uint32_t batch_count;
    double started, last_finish, compile_seconds_before;
    orr_error failure; /* held back until the batches before it are in */
} orr_run;

struct orr_sim {
    orr_context *ctx;
    orr_error *error;
    const orr_model *model;
    const orr_codecs *codecs;
    orr_automaton *automaton;

    orr_run run;
    uint64_t batch_steps;
    orr_array *populations;
    orr_timing timing;

    orr_array *picture;
    uint8_t *pixels;
    orr_palette palette;
};

/* Refuses a NULL simulation, or one with a run in progress. */
orr_status orr_check_idle(orr_sim *sim);
void orr_run_abandon(orr_run *run);

/* Sets a picture's memory aside, unless its size depends on where the cells get to. */
orr_status orr_reserve_picture(orr_sim *sim, const orr_look *look);

/* A box of cells, made to cover all of each bounded axis. */
orr_box orr_frame_around(const orr_automaton_desc *desc, orr_box cells);

#endif
