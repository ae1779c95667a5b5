/* What the modules built on the core get beyond its public headers. */
#ifndef ORR_CORE_CORE_H
#define ORR_CORE_CORE_H

#include "base/error.h"

#include <orrery/kernel.h>

/* Where a module leaves the message that orr_message gives. */
orr_error *orr_error_of(orr_context *ctx);
orr_context *orr_context_of(const orr_array *array);

/* Refuses a view that has no array of this context and type, or lies outside it. */
orr_status orr_check_view(orr_context *ctx, const char *what, orr_view view, orr_type type);

/* Makes *array a vector of at least `count` elements, replacing one that is too small. */
orr_status orr_vector_reserve(orr_context *ctx, orr_type type, uint64_t count, orr_array **array);

/* Creates or finds the kernel, and dispatches it on `threads`, in place of call.groups. */
orr_status orr_launch(orr_context *ctx, const orr_kernel_desc *kernel, uint64_t threads,
                      const orr_dispatch_desc *call);

/* WGSL: `thread_index` and `group_index`, for dispatches folded by orr_groups_for. */
extern const char orr_wgsl_threads[];

#endif
