/* calc.h: computing with whole arrays as with numbers.
 *
 *   orr_calc(ctx, &(orr_calc_desc){
 *       .expression = {"sqrt(a*a + b*b) * gain",
 *                      {ORR_ARRAY("a", a), ORR_ARRAY("b", b), ORR_NUMBER("gain", 0.5)}},
 *       .output = orr_whole(lengths)});
 *
 * An expression is spelled as in NumPy, and becomes one fused kernel, which the context remembers:
 * other arrays or numbers of the same types need no new one. Reductions, scans and compaction take
 * expressions too. docs/calc.md has the language. */
#ifndef ORRERY_CALC_H
#define ORRERY_CALC_H

#include <orrery/array.h>

ORR_BEGIN_DECLARATIONS

#define ORR_MAX_OPERANDS 16

/* An array of u32, i32, f32, c64 or u8, or a number. A view of a whole array has the array's
 * shape, and any other view is a vector. Shapes broadcast as in NumPy. */
typedef struct orr_operand {
    const char *name; /* NULL: this slot is unused */
    orr_view view;    /* with no array: the number */
    orr_type type;    /* of the number: ORR_I32 for any integer, ORR_F32 or ORR_C64 */
    double real, imaginary;
    bool mask; /* the array holds truths, as a comparison gives: any value but 0 is true */
    const orr_array_desc *grid; /* see ORR_GRID */
} orr_operand;

#define ORR_ARRAY(name_, array) {.name = (name_), .view = orr_whole(array)}
#define ORR_VIEW(name_, ...) {.name = (name_), .view = __VA_ARGS__}
#define ORR_NUMBER(name_, value) {.name = (name_), .type = ORR_F32, .real = (value)}
#define ORR_INTEGER(name_, value) {.name = (name_), .type = ORR_I32, .real = (value)}
/* A shape for x, y, z and i to range over where no array gives one, as in `sum(x * y)`. */
#define ORR_GRID(array_desc) {.grid = (array_desc)}

typedef struct orr_expression {
    const char *text;
    orr_operand operands[ORR_MAX_OPERANDS];
} orr_expression;

typedef struct orr_calc_desc {
    orr_expression expression;
    /* The result is broadcast to its shape and converted to its type, which is any but u8 and f64.
     * It may be an operand too, or overlap one. */
    orr_view output;
} orr_calc_desc;

orr_status orr_calc(orr_context *ctx, const orr_calc_desc *desc);

/* The type and shape that the expression has by itself, to create an output with. A sum of
 * integers is an ORR_I64. */
orr_status orr_calc_describe(orr_context *ctx, const orr_expression *expression,
                             orr_array_desc *result);

ORR_END_DECLARATIONS
#endif
