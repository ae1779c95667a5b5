/* steer.h: reaching into a simulation on the GPU: painting on its fields, and taking its fields and
 * agents as arrays for an FFT, a sort or a kernel of your own.
 *
 *   orr_sim_dab(sim, &(orr_dab){.field = "walls", .value = 1, .radius = 2,
 *                               .from = {10, 10}, .to = {60, 25}});
 *
 * All of these take no run in progress; player.h makes the gaps. */
#ifndef ORRERY_STEER_H
#define ORRERY_STEER_H

#include <orrery/sim.h>

ORR_BEGIN_DECLARATIONS

/* The cells whose middles are within `radius` of a line, and always those that the line crosses. */
typedef struct orr_dab {
    const char *field; /* an automaton's is "cells"; NULL: the first */
    double value;      /* a state, or the field's number */
    double from[2], to[2], radius;
    uint32_t slice; /* of a 3D world */
} orr_dab;

orr_status orr_sim_dab(orr_sim *sim, const orr_dab *dab);

/* A rectangle of one layer of a field. What lies outside the world is 0, unless the world wraps. */
typedef struct orr_patch {
    const char *field; /* as in orr_dab */
    int64_t x, y;
    uint32_t width, height, slice;
} orr_patch;

/* Records a copy into the start of an ORR_F32 array, row after row. */
orr_status orr_sim_copy_field(orr_sim *sim, const orr_patch *patch, orr_array *values);

/* Records a copy of one number of each agent as ORR_F32, and gives how many there are. `*values` is
 * NULL or an earlier result, which is replaced if it is too small; the caller destroys it. */
orr_status orr_sim_copy_column(orr_sim *sim, const char *species, const char *column,
                               orr_array **values, uint64_t *count);

ORR_END_DECLARATIONS
#endif
