/* Unrolls marked loops in WGSL.
 *
 * naga puts a counter in every loop, which keeps drivers from holding arrays in registers. So
 *
 *     for (var i = 0u; i < ROWS; i++) { // unroll
 *         sum += rows[i];
 *     }
 *
 * becomes one block for each trip, `{ const i = 0u; sum += rows[i]; }` and so on, and a file is
 * plain WGSL with or without this pass. The header has exactly that form, and more words may follow
 * `unroll`. Both bounds are constant expressions, which may use the counters of unrolled loops
 * around this one, but no override. The loop can have no `break` or `continue` of its own.
 *
 * The counter is a constant in each copy, so the compiler checks `rows[i - 1u]` for i = 0 even
 * under `if i > 0u`. Write `rows[max(i, 1u) - 1u]`, or start the loop at 1. */
#ifndef ORR_CORE_WGSL_UNROLL_H
#define ORR_CORE_WGSL_UNROLL_H

#include "base/text.h"

/* Appends to `out`, which the caller frees even after a failure. Every line keeps its number, for
 * the compiler's messages: later copies of a body go on its last line. All else is copied
 * unchanged, but for a byte-order mark, which is dropped because naga refuses it. */
orr_status orr_wgsl_unroll(const char *source, orr_text *out, orr_error *error);

#endif
