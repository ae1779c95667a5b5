/* The values that one parameter takes in a design, from NAME=A,B,C, NAME=LOW:HIGH[:COUNT] or
 * NAME=@FILE. */
#ifndef ORR_SIM_SWEEP_LEVELS_H
#define ORR_SIM_SWEEP_LEVELS_H

#include "base/text.h"
#include "sim/sweep/ruler.h"

typedef struct orr_level_set {
    size_t parameter;
    uint64_t count; /* 0: any number on the ruler */
    bool ranges;
    orr_ruler ruler;
    /* The values of a list, or the ends of a range, each with its NUL, and where they start. */
    orr_text words, starts;
} orr_level_set;

/* `samples` is 0 unless it is for a Latin hypercube. Free the levels also after a failure. */
orr_status orr_levels_read(const orr_factor *factor, const orr_model *model, uint64_t samples,
                           orr_level_set *levels, orr_error *error);
void orr_levels_free(orr_level_set *levels);

/* The text lies in `room` or in the levels. */
const char *orr_level_text(const orr_level_set *levels, uint64_t index, orr_numeral *room);

#endif
