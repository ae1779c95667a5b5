/* array.h: typed, shaped blocks of GPU memory, which every module takes and returns.
 *
 *   orr_array *heights;
 *   orr_array_create(ctx, &(orr_array_desc){ORR_F32, .rank = 2, .shape = {480, 640}}, &heights);
 *   orr_write(orr_whole(heights), values, sizeof values);
 *
 * Elements are in C order and start as zero. An array may be larger than a kernel can bind: give
 * the kernel a view of it. */
#ifndef ORRERY_ARRAY_H
#define ORRERY_ARRAY_H

#include <orrery/context.h>

ORR_BEGIN_DECLARATIONS

typedef struct orr_array orr_array;

/* WGSL sees ORR_U8 as four to a u32, and ORR_C64, a complex number, as vec2f. It has no 64-bit
 * numbers: those are two u32, the low one first, which can be sorted, moved and summed into. */
typedef enum orr_type {
    ORR_U32,
    ORR_I32,
    ORR_F32,
    ORR_U8,
    ORR_U64,
    ORR_I64,
    ORR_F64,
    ORR_C64
} orr_type;

#define ORR_MAX_RANK 8

typedef struct orr_array_desc {
    orr_type type;
    uint32_t rank; /* 0: a single element */
    uint64_t shape[ORR_MAX_RANK];
} orr_array_desc;

orr_status orr_array_create(orr_context *ctx, const orr_array_desc *desc, orr_array **array);
/* The same for rank 1. */
orr_status orr_vector_create(orr_context *ctx, orr_type type, uint64_t count, orr_array **array);
/* Work already recorded still runs. Accepts NULL. */
void orr_array_destroy(orr_array *array);

const orr_array_desc *orr_array_describe(const orr_array *array);
/* Goes up whenever work that may change the array is recorded. */
uint64_t orr_array_version(const orr_array *array);

/* The bytes of one element; 0 for a value that is no type. */
size_t orr_type_size(orr_type type);
/* "u32", "c64" and so on. */
const char *orr_type_name(orr_type type);

/* A run of an array's elements. A count of 0 means none, never all. */
typedef struct orr_view {
    orr_array *array;
    uint64_t first, count;
} orr_view;

orr_view orr_whole(orr_array *array);

/* These three take ORR_U8 views that start at a multiple of 4, and end at one or with the array. */

/* `bytes` must be the view's size. The data is copied before the call returns. */
orr_status orr_write(orr_view target, const void *data, size_t bytes);
orr_status orr_clear(orr_view target);
/* Between two arrays of one type, and views of one count. */
orr_status orr_copy(orr_view target, orr_view source);

ORR_END_DECLARATIONS
#endif
