/* A design, as the files of this folder share it. */
#ifndef ORR_SIM_SWEEP_DESIGN_H
#define ORR_SIM_SWEEP_DESIGN_H

#include "sim/sweep/condition.h"
#include "sim/sweep/levels.h"

/* What can be told of a simulation without a GPU. */
typedef struct orr_subject {
    orr_outline outline;
    bool resumes; /* it is a checkpoint, which brings the next two */
    uint64_t step, seed;
} orr_subject;

orr_status orr_subject_read(const orr_sim_desc *desc, orr_subject *subject, orr_error *error);
/* Does the parameter decide a size or a kernel? */
bool orr_shapes_world(const orr_subject *subject, size_t parameter);

struct orr_design {
    orr_sim_desc shared;
    orr_subject subject;
    const orr_model *model;

    size_t factor_count;
    orr_level_set factors[ORR_MAX_FACTORS];
    uint64_t strides[ORR_MAX_FACTORS]; /* sets of values from one level to the next */
    bool shapes[ORR_MAX_FACTORS];      /* runs that differ in it cannot step together */
    uint64_t samples, sample_seed, seeds, runs;

    uint64_t first_step, last_step, every;
    orr_condition stop;
    orr_observation *observations; /* by step */
    size_t observation_count;
};

/* Runs with the same number can step together. */
uint64_t orr_design_shape(const orr_design *design, uint64_t run);

#endif
