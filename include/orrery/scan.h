/* scan.h: running totals, and keeping the elements that pass a test.
 *
 *   orr_scan(ctx, &(orr_scan_desc){.input = sizes, .output = offsets, .total = total});
 *   orr_compact(ctx, &(orr_compact_desc){
 *       .keep = {"energy > 0", {ORR_ARRAY("energy", energy)}},
 *       .input = ids, .output = survivors, .count = count});
 *
 * Values come as in reduce.h. Views may start anywhere, and each must fit a binding. Totals and
 * counts stay on the GPU, where a later dispatch or draw can use them. */
#ifndef ORRERY_SCAN_H
#define ORRERY_SCAN_H

#include <orrery/reduce.h>

ORR_BEGIN_DECLARATIONS

typedef struct orr_scan_desc {
    orr_op op; /* ORR_SUM, ORR_MIN or ORR_MAX; types and floats are as in reduce.h */
    orr_view input;
    orr_expression value;
    orr_view output; /* an element for each value; may be the input itself */
    bool inclusive;  /* element i takes in value i; otherwise only those before it */
    orr_view total;  /* if it has an array: one element of the output's type */
} orr_scan_desc;

orr_status orr_scan(orr_context *ctx, const orr_scan_desc *desc);

typedef struct orr_compact_desc {
    /* Elements are kept where this is not zero; without its text, where `flags` is not. */
    orr_expression keep;
    orr_view flags;
    /* Of any type but ORR_U8. With no array, the indices are kept instead, as ORR_U32. */
    orr_view input;
    /* Takes what is kept, in order, as far as it has room; the rest of it is left as it was.
     * It is not an array that is read. */
    orr_view output;
    /* If it has an array: one ORR_U32, how many passed, with room or without. It may be any element
     * of an array, such as the instance count among a draw's arguments. */
    orr_view count;
} orr_compact_desc;

orr_status orr_compact(orr_context *ctx, const orr_compact_desc *desc);

ORR_END_DECLARATIONS
#endif
