/* Rows in numbered groups. Start from {0}; every call replaces what was there. */
#ifndef ORR_DRAW_GRAPH_GROUPING_H
#define ORR_DRAW_GRAPH_GROUPING_H

#include "base/error.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct orr_grouping {
    uint32_t rows, count;
    uint32_t *of;     /* each row's group */
    uint32_t *sample; /* a row of each group */
} orr_grouping;

/* A group for each key, in rising order and with NaN last. NULL keys make one group. */
orr_status orr_group_by_key(const double *keys, uint32_t rows, orr_grouping *result,
                            orr_error *error);
/* Splits each outer group by the inner ones, keeping the order of both. With no `inner`, into its
 * rows. The result may be `outer`. */
orr_status orr_group_within(const orr_grouping *outer, const orr_grouping *inner,
                            orr_grouping *result, orr_error *error);
/* Whether some group has rows in two of `other`. */
bool orr_group_mixes(const orr_grouping *groups, const orr_grouping *other);
void orr_grouping_free(orr_grouping *grouping);

#endif
