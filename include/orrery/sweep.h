/* sweep.h: many runs of one simulation, over values of its parameters and over seeds.
 *
 *   orr_design_create(&(orr_design_desc){.subject = {.name = "sir"}, .seeds = 20, .steps = 500,
 *       .factors = (orr_factor[]){{"infection=0.05:0.3:6"}}, .factor_count = 1,
 *       .stop = "infected == 0"}, &design, &error);
 *   orr_sweep_create(ctx, design, &sweep);
 *   orr_sweep_start(sweep, &(orr_sweep_desc){.count = orr_design_runs(design), .on_row = print});
 *   for (orr_sweep_progress at = {0}; !at.finished;)
 *       orr_sweep_pump(sweep, &at);
 *
 * A design numbers the runs, and needs no GPU. A sweep takes any range of them, and steps those of
 * one size together. Each gives what orr_sim gives alone, bit for bit, however they are grouped. */
#ifndef ORRERY_SWEEP_H
#define ORRERY_SWEEP_H

#include <orrery/sim.h>

ORR_BEGIN_DECLARATIONS

/* ---- The design ---- */

typedef struct orr_design orr_design;

/* A design keeps its runs' values, and a fit its errors, within a version. */
#define ORR_DESIGN_VERSION 1

#define ORR_MAX_FACTORS 32
#define ORR_MAX_LEVELS 1000000u           /* values of one factor */
#define ORR_MAX_SWEEP_RUNS 1000000000000u /* of one design */
#define ORR_MAX_OBSERVATIONS 1000000u

/* A parameter to vary. */
typedef struct orr_factor {
    /* NAME=A,B,C, or NAME=LOW:HIGH:COUNT with both ends, or NAME=@FILE. A Latin hypercube also
     * takes NAME=LOW:HIGH. */
    const char *text;
    orr_span file; /* what FILE holds: a value a line */
} orr_factor;

/* The FILE within a factor's text, for the caller to read; NULL if it names none. */
const char *orr_factor_file_name(const char *text);

typedef struct orr_observation {
    uint64_t step;
    uint32_t statistic; /* as orr_model lists them */
    double value;
} orr_observation;

typedef struct orr_design_desc {
    /* What every run shares; its seed is not used. All that it points to must outlive the design.
     * The rest of this description is copied. */
    orr_sim_desc subject;
    const orr_factor *factors;
    size_t factor_count;
    /* 0: every combination, with the last factor changing fastest. Otherwise a Latin hypercube of
     * so many sets of values, which `sample_seed` decides. */
    uint64_t samples, sample_seed;
    uint64_t seeds; /* each set of values runs with seeds 1 to this; 0: one */
    uint64_t steps; /* a checkpoint takes them after its own, and keeps its seed */
    /* If not 0, a run also gives a row at its start and after every so many steps. */
    uint64_t every;
    /* Ends a run at the first step, its start included, at which this holds: comparisons
     * (== != < <= > >=) of statistics, `step` and numbers, with `and`, `or` and brackets. */
    const char *stop;
    /* A series to measure each run against, in any order, and no later than `steps`. */
    const orr_observation *observations;
    size_t observation_count;
} orr_design_desc;

/* The model that a design would have: to look up the statistics of observations. Free it with
 * orr_outline_free. */
orr_status orr_subject_outline(const orr_sim_desc *subject, orr_outline *outline, orr_error *error);

/* Checks each name, each value and the condition. A combination of values that is wrong only as a
 * whole is left to fail in its own rows. */
orr_status orr_design_create(const orr_design_desc *desc, orr_design **design, orr_error *error);
/* Accepts NULL. */
void orr_design_free(orr_design *design);

const orr_model *orr_design_model(const orr_design *design);
/* Runs count from 0. Run r has the set of values r / seeds, and the seed r % seeds + 1. */
uint64_t orr_design_runs(const orr_design *design);
uint64_t orr_design_seed(const orr_design *design, uint64_t run);
/* The parameter's own name. */
const char *orr_design_factor_name(const orr_design *design, size_t factor);

typedef struct orr_numeral {
    char text[32];
} orr_numeral;

/* A factor's value in a run, as a setting would give it. It lies in `room` or in the design. */
const char *orr_design_value(const orr_design *design, uint64_t run, size_t factor,
                             orr_numeral *room);

/* ---- Running it ---- */

typedef struct orr_sweep orr_sweep;

typedef struct orr_sweep_row {
    uint64_t run, seed, step;
    /* As orr_model lists them. NULL in the row of a failure, whose step is 0. */
    const double *statistics;
    /* A run's last row is at the step where it ended, and only that has what follows. Without
     * `every` it is the only one. A run that fails may have given rows before. */
    bool last;
    bool stopped; /* by the condition */
    uint64_t hash;
    /* The root of the mean squared difference from the observations. A run that stopped keeps its
     * last statistics for the later ones. NaN without observations, or after a failure. */
    double error;
    orr_status status;   /* ORR_OK, or how the run failed */
    const char *message; /* as the run would have failed alone; else NULL */
} orr_sweep_row;

typedef struct orr_sweep_desc {
    uint64_t first, count; /* of runs */
    /* Called from within orr_sweep_pump, in order of run and then step. It may call orr_sweep_stop.
     * The row is valid until it returns. */
    void (*on_row)(void *user, const orr_sweep_row *row);
    void *user;
    uint32_t most_replicas; /* runs that may step together; 0: as many as pay and fit */
} orr_sweep_desc;

typedef struct orr_sweep_progress {
    uint64_t done; /* runs of this range whose last row has been given */
    double worked; /* for a bar: the same, plus the fractions of those under way. Never falls. */
    bool finished;
} orr_sweep_progress;

/* The context and the design must outlive the sweep, and messages are left on the context. Faults
 * that every run would meet, in a model's WGSL or in a file to load, come from here. The subject's
 * `on_note` is told of each note once. */
orr_status orr_sweep_create(orr_context *ctx, const orr_design *design, orr_sweep **sweep);
/* Accepts NULL, and a range in progress. */
void orr_sweep_destroy(orr_sweep *sweep);

/* How many runs in a row make full use of the GPU: a good size for a share of the work. */
uint64_t orr_sweep_share(const orr_sweep *sweep);

/* Notes a range; orr_sweep_pump does the work. The one before must have finished. Kernels are kept
 * from one range to the next. */
orr_status orr_sweep_start(orr_sweep *sweep, const orr_sweep_desc *desc);
/* Works for about 100 ms, or one compilation. A run's failure goes in its row; a failure here is of
 * the host or the device, and finishes the range. */
orr_status orr_sweep_pump(orr_sweep *sweep, orr_sweep_progress *progress);
/* Finishes the range at once, with no further row. The next pump's `done` says where to go on
 * from; with `every`, that run may have given some of its rows already. */
void orr_sweep_stop(orr_sweep *sweep);

ORR_END_DECLARATIONS
#endif
