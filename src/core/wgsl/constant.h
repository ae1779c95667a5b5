/* Integer constant expressions: as much of them as sizes and loop bounds need. */
#ifndef ORR_CORE_WGSL_CONSTANT_H
#define ORR_CORE_WGSL_CONSTANT_H

#include "core/wgsl/module.h"

/* Steps over the expression at `*at`. */
orr_status orr_wgsl_evaluate(orr_wgsl_module *module, const orr_wgsl_token **at,
                             orr_wgsl_integer *result);

/* The initial value of a declaration, in its declared type. */
orr_status orr_wgsl_initial_value(orr_wgsl_module *module, const orr_wgsl_declaration *declaration,
                                  orr_wgsl_integer *result);

/* Steps over one argument, and its comma, in a list that ends with `closer`: `)` or `>`.
 * The value must be a u32 of at least `least`; `what` names it in the message. */
orr_status orr_wgsl_evaluate_count(orr_wgsl_module *module, const orr_wgsl_token **at, char closer,
                                   const char *what, uint32_t least, uint32_t *count);

/* The same for the argument of `@name`. Leaves `*count` alone if there is no such attribute. */
orr_status orr_wgsl_attribute_count(orr_wgsl_module *module, const orr_wgsl_token *attributes,
                                    const char *name, uint32_t least, uint32_t *count);

#endif
