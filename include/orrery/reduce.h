/* reduce.h: a few numbers from many, left on the GPU.
 *
 *   orr_reduce(ctx, &(orr_reduce_desc){
 *       .op = ORR_SUM, .input = orr_whole(counts), .output = orr_whole(total)});
 *   orr_reduce(ctx, &(orr_reduce_desc){
 *       .op = ORR_ARGMAX, .value = {"abs(a - b)", {ORR_ARRAY("a", a), ORR_ARRAY("b", b)}},
 *       .output = worst});
 *
 * The values are those of `value`, computed on the way and never stored, or without its text those
 * of `input`. They may be more than a binding holds, and views may start anywhere. */
#ifndef ORRERY_REDUCE_H
#define ORRERY_REDUCE_H

#include <orrery/calc.h>

ORR_BEGIN_DECLARATIONS

/* The output has the values' type, or for integers their 64-bit one, in which a sum is exact where
 * a 32-bit sum wraps. An index is ORR_U32 or ORR_U64, and that of the first such value in its row.
 *
 * Floats are summed in a tree that depends on their number alone. A NaN is both the least and the
 * greatest value, as in NumPy, and -0 counts as 0. Complex values can only be summed.
 *
 * Of no values, a sum is 0, the least is the type's greatest and the greatest its least. There is
 * no index, which is an error. */
typedef enum orr_op { ORR_SUM, ORR_MIN, ORR_MAX, ORR_ARGMIN, ORR_ARGMAX } orr_op;

typedef struct orr_reduce_desc {
    orr_op op;
    orr_view input;
    /* With n elements, the values are cut into n equal rows, such as one for each replica, and each
     * is reduced alone. It is not an array that the values come from. */
    orr_view output;
    orr_expression value;
} orr_reduce_desc;

orr_status orr_reduce(orr_context *ctx, const orr_reduce_desc *desc);

typedef struct orr_histogram_desc {
    orr_view input;
    orr_expression value;
    orr_view counts; /* ORR_U32, one for each bin; replaced */
    /* An integer is its own bin's number. Floats fall into equal bins from `low` to `high`, which
     * belongs to the last. What has no bin, and NaN, is not counted. */
    float low, high;
} orr_histogram_desc;

orr_status orr_histogram(orr_context *ctx, const orr_histogram_desc *desc);

ORR_END_DECLARATIONS
#endif
