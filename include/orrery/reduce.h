/* reduce.h: one number from many, left on the GPU.
 *
 *   orr_reduce(ctx, &(orr_reduce_desc){
 *       .op = ORR_SUM, .input = orr_whole(counts), .output = orr_whole(total)});
 *
 * The input may be larger than a binding, and views may start anywhere. */
#ifndef ORRERY_REDUCE_H
#define ORRERY_REDUCE_H

#include <orrery/array.h>

ORR_BEGIN_DECLARATIONS

/* Of no elements: 0, the largest u32, and 0. */
typedef enum orr_op { ORR_SUM, ORR_MIN, ORR_MAX } orr_op;

typedef struct orr_reduce_desc {
    orr_op op;
    orr_view input; /* ORR_U32 */
    /* ORR_U64, so sums are exact. With n elements, the input is cut into n equal rows, such as one
     * for each replica, and each is reduced alone. */
    orr_view output;
} orr_reduce_desc;

orr_status orr_reduce(orr_context *ctx, const orr_reduce_desc *desc);

ORR_END_DECLARATIONS
#endif
