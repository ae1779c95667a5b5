#include "draw/graph/grouping.h"

#include <math.h>
#include <stdlib.h>

static int compare_keys(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    if (isnan(a) || isnan(b))
        return !isnan(b) - !isnan(a);
    return (a > b) - (a < b);
}

/* Copies all but the repeats of a neighbour, and counts them. `to` may be `from`. */
static uint32_t drop_repeats(const double *from, uint32_t count, double *to) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (kept == 0 || compare_keys(&from[i], &to[kept - 1]) != 0)
            to[kept++] = from[i];
    return kept;
}

static void number_rows(const double *keys, double *distinct, orr_grouping *made) {
    /* Tables come in long stretches of one value, which need not be sorted. */
    uint32_t count = drop_repeats(keys, made->rows, distinct);
    qsort(distinct, count, sizeof *distinct, compare_keys);
    made->count = drop_repeats(distinct, count, distinct);
    for (uint32_t row = 0; row < made->rows; row++) {
        const double *found =
            bsearch(&keys[row], distinct, made->count, sizeof *distinct, compare_keys);
        made->of[row] = (uint32_t)(found - distinct);
        made->sample[made->of[row]] = row;
    }
}

orr_status orr_group_by_key(const double *keys, uint32_t rows, orr_grouping *result,
                            orr_error *error) {
    orr_grouping_free(result);
    size_t room = (size_t)rows + 1;
    *result =
        (orr_grouping){rows, 1, calloc(room, sizeof(uint32_t)), calloc(room, sizeof(uint32_t))};
    double *distinct = calloc(room, sizeof *distinct);
    bool allocated = result->of && result->sample && distinct;
    if (allocated && keys)
        number_rows(keys, distinct, result);
    free(distinct);
    return allocated ? ORR_OK : ORR_OUT_OF_MEMORY(error);
}

orr_status orr_group_within(const orr_grouping *outer, const orr_grouping *inner,
                            orr_grouping *result, orr_error *error) {
    uint32_t rows = outer->rows;
    double *keys = calloc((size_t)rows + 1, sizeof *keys);
    if (!keys)
        return ORR_OUT_OF_MEMORY(error);
    /* Exact, since the limit on rows keeps their square under 2^53. */
    for (uint32_t row = 0; row < rows; row++)
        keys[row] = (double)outer->of[row] * rows + (inner ? inner->of[row] : row);
    orr_status status = orr_group_by_key(keys, rows, result, error);
    free(keys);
    return status;
}

bool orr_group_mixes(const orr_grouping *groups, const orr_grouping *other) {
    for (uint32_t row = 0; row < groups->rows; row++)
        if (other->of[row] != other->of[groups->sample[groups->of[row]]])
            return true;
    return false;
}

void orr_grouping_free(orr_grouping *grouping) {
    free(grouping->of);
    free(grouping->sample);
    *grouping = (orr_grouping){0};
}
