/* Refuses code that would crash the compiler, by the limits in limits.h.
 *
 * This catches accidents and runaway generators. It is no sandbox: with no inference of types, it
 * misses a huge value whose type is never written, such as a copy of a whole storage buffer. */
#ifndef ORR_CORE_WGSL_COMPLEXITY_H
#define ORR_CORE_WGSL_COMPLEXITY_H

#include "core/wgsl/module.h"

/* Depth counts in the whole module, since naga reads it all. Size counts in what is `reached`. */
orr_status orr_wgsl_check_complexity(orr_wgsl_module *module);

#endif
