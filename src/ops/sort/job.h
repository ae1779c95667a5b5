/* A checked sort of keys with at most one word of value each, and the two ways to do it. */
#ifndef ORR_OPS_SORT_JOB_H
#define ORR_OPS_SORT_JOB_H

#include "ops/shared.h"

typedef struct orr_sort_job {
    orr_context *ctx;
    orr_view keys, values;           /* values may have no array */
    orr_view from_keys, from_values; /* the same, unless the caller gave others */
    bool makes_order;                /* the values start as each key's place in its row */
    bool keep_keys;
    uint32_t rows, row_length, key_bits;
    uint32_t compared[2]; /* the low key_bits bits */
    orr_text wgsl;        /* rank.wgsl's constants, Key, key_from and HAS_VALUES */
} orr_sort_job;

bool orr_bitonic_fits(const orr_sort_job *job);
orr_status orr_bitonic_sort(orr_sort_job *job);
orr_status orr_radix_sort(orr_sort_job *job);

#endif
