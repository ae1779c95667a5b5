/* The cells that a dab covers, as strips. The geometry is in whole 256ths of a cell, so every host
 * finds the same cells. No GPU is involved. */
#ifndef ORR_SIM_STEER_FOOTPRINT_H
#define ORR_SIM_STEER_FOOTPRINT_H

#include <orrery/steer.h>

typedef struct orr_footprint {
    orr_strip *strips; /* from malloc */
    size_t count;
    int64_t corner[3]; /* that they count from: 0 along a bounded axis */
} orr_footprint;

/* Folds them into the field's world, or clips them to it. */
orr_status orr_footprint_trace(const orr_dab *dab, const orr_field_facts *field,
                               orr_footprint *footprint, orr_error *error);

/* A coordinate on an axis that wraps. */
static inline int64_t orr_wrapped(int64_t at, uint32_t size) {
    return (at % size + size) % size;
}

#endif
