/* steer.h: reaching into a simulation on the GPU: painting on its fields, and taking its fields and
 * agents as arrays for an FFT, a sort or a kernel of your own.
 *
 *   orr_sim_dab(sim, &(orr_dab){.field = "walls", .value = 1, .radius = 2,
 *                               .from = {10, 10}, .to = {60, 25}});
 *
 * The first of them on a model that has been neither run nor surveyed waits for its start. */
#ifndef ORRERY_STEER_H
#define ORRERY_STEER_H

#include <orrery/sim.h>

ORR_BEGIN_DECLARATIONS

/* What a viewer needs to offer a field for painting or copying. */
typedef struct orr_field_facts {
    const char *name; /* lasts as long as the simulation */
    double low, high; /* what a dab may give it: whole numbers, unless it is ORR_SCALAR_F32 */
    double usual;     /* to paint with at first; 0 erases */
    orr_scalar type;  /* an automaton's states are bytes */
    uint32_t dimensions, size[3]; /* 0 along an unbounded axis */
    orr_edge edges[3];
} orr_field_facts;

/* Gives how many there are, which for a model of agents alone is 0. */
uint32_t orr_sim_fields(const orr_sim *sim, orr_field_facts fields[ORR_MAX_FIELDS]);

#define ORR_MAX_DAB_RADIUS 16384
#define ORR_MAX_DAB_LENGTH 262144 /* along each axis */

/* The cells whose middles are within `radius` of a line, and always those that the line crosses.
 * Cell (0, 0) has its middle at (0.5, 0.5), and numbers are rounded down to 256ths. A dab wraps
 * with the world, and the unbounded plane grows to take it. In 1D, y plays no part. */
typedef struct orr_dab {
    const char *field; /* an automaton's is "cells"; NULL: the first */
    double value;      /* a state, or the field's number */
    double from[2], to[2], radius;
    uint32_t slice; /* of a 3D world */
} orr_dab;

/* Takes no run in progress; orr_player_settle makes the gaps. The simulation goes on as one loaded
 * with that state would. */
orr_status orr_sim_dab(orr_sim *sim, const orr_dab *dab);

/* ---- Copies, of the last step recorded. A run may be in progress. ---- */

/* A rectangle of one layer of a field. What lies outside the world is 0, unless the world wraps. */
typedef struct orr_patch {
    const char *field; /* as in orr_dab */
    int64_t x, y;
    uint32_t width, height, slice;
} orr_patch;

/* Records a copy into the start of an ORR_F32 array, row after row. */
orr_status orr_sim_copy_field(orr_sim *sim, const orr_patch *patch, orr_array *values);

/* Records a copy of one number of each agent as ORR_F32, and gives how many there are. `*values` is
 * NULL or an earlier result, which is replaced if it is too small; the caller destroys it.
 * A NULL species is the first, and the column may be "id". The order is the same for each column.
 * For a species with births or deaths it waits, to count them. */
orr_status orr_sim_copy_column(orr_sim *sim, const char *species, const char *column,
                               orr_array **values, uint64_t *count);

ORR_END_DECLARATIONS
#endif
