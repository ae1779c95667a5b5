/* An expression as part of a kernel: how calc, reduce, scan, compact and histogram get their
 * values.
 *
 * Its WGSL takes bindings 1 to 8 and no others, and defines
 *
 *   struct Operands                          the host kernel's `params.operands`, its first member
 *   fn bits_at(i: u32) -> vec2u              element i of the bound range; y is 0 unless complex
 *   fn put_bits(i: u32, bits: vec2u)         with an output: stores one word, or two for 64 bits
 *
 * Every other name that it defines begins with `calc_`. For operands that are not broadcast,
 * bits_at is one plain load each, with no division. A comparison gives a u32 of 0 or 1. */
#ifndef ORR_OPS_CALC_PROGRAM_H
#define ORR_OPS_CALC_PROGRAM_H

#include <orrery/calc.h>
#include <orrery/kernel.h>

typedef struct orr_program orr_program;

typedef struct orr_program_desc {
    /* Either an expression, or with NULL text there a view to take as it is. */
    const orr_expression *expression;
    orr_view input;
    /* If it has an array: where put_bits writes, an element for each value. It may be an operand
     * too, provided that the kernel reads element i before it puts element i. */
    orr_view output;
} orr_program_desc;

/* Also records any reductions within the expression. Messages are left on the context. */
orr_status orr_program_create(orr_context *ctx, const orr_program_desc *desc,
                              orr_program **program);
void orr_program_destroy(orr_program *program);

const char *orr_program_wgsl(const orr_program *program);
/* ORR_U32, ORR_I32, ORR_F32 or ORR_C64. */
orr_type orr_program_type(const orr_program *program);
uint64_t orr_program_count(const orr_program *program);
/* The longest range that can be bound: at least 2^23 elements, and less than 2^31. */
uint64_t orr_program_slab(const orr_program *program);
/* Is the array one that the program binds? */
bool orr_program_uses(const orr_program *program, const orr_array *array);

/* The C side of `Operands`, which has exactly this size. */
typedef struct orr_operands {
    uint32_t words[192];
} orr_operands;

enum { ORR_PROGRAM_BINDINGS = 8 };

/* Sets up a dispatch for `count` elements from `first`, in C order; the range is not empty.
 * Fills the last ORR_PROGRAM_BINDINGS of call->bindings, and sets as_bits and allow_unused. */
orr_status orr_program_bind(const orr_program *program, uint64_t first, uint64_t count,
                            orr_operands *operands, orr_dispatch_desc *call);

#endif
