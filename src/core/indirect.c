/* Workgroup counts that stay on the GPU. */
#include "core/objects.h"

#include <inttypes.h>

extern const char orr_wgsl_indirect[];

typedef struct indirect_params {
    uint32_t source_at, target_at, group_size;
} indirect_params;

static orr_status check_words(orr_context *ctx, const char *what, orr_view view, uint32_t count) {
    ORR_TRY(orr_check_view(ctx, what, view, ORR_U32));
    if (view.count != count)
        return ORR_FAIL(&ctx->error, ORR_INVALID, "%s must be a view of %u, not of %" PRIu64, what,
                        count, view.count);
    return ORR_OK;
}

static orr_status run(orr_context *ctx, const char *entry, orr_view counts, orr_view groups,
                      uint32_t group_size) {
    indirect_params params = {.group_size = group_size};
    orr_dispatch_desc call = {.bindings = {{"counts", orr_bindable(counts, &params.source_at)},
                                           {"groups", orr_bindable(groups, &params.target_at)}},
                              .params = &params,
                              .params_size = sizeof params};
    orr_kernel_desc kernel = {.name = "indirect", .source = orr_wgsl_indirect, .entry = entry};
    return orr_launch(ctx, &kernel, 1, &call);
}

/* wgpu's own check is off on our instance. Dispatching from a copy also lets a kernel write to the
 * array that its counts came from, which WebGPU would refuse. */
orr_status orr_bound_groups(orr_context *ctx, orr_view given, orr_gpu_range *bounded) {
    ORR_TRY(check_words(ctx, "`indirect`", given, 3));
    orr_view copy;
    ORR_TRY(orr_scratch(ctx, ORR_SCRATCH_GROUPS, ORR_U32, 3, &copy));
    ORR_TRY(run(ctx, "bound", given, copy, 0));
    return orr_view_range(copy, bounded);
}

orr_status orr_groups_for_count(const orr_kernel *kernel, orr_view threads, orr_view groups) {
    if (!kernel)
        return ORR_FAIL(orr_error_of(orr_context_of(threads.array)), ORR_INVALID,
                        "orr_groups_for_count needs a kernel");
    orr_context *ctx = kernel->ctx;
    ORR_TRY(check_words(ctx, "the count of threads", threads, 1));
    ORR_TRY(check_words(ctx, "the workgroup counts", groups, 3));
    if (orr_same_memory(threads.array, groups.array)) {
        orr_view copy;
        ORR_TRY(orr_scratch(ctx, ORR_SCRATCH_GROUPS, ORR_U32, 1, &copy));
        ORR_TRY(orr_copy(copy, threads));
        threads = copy;
    }
    const uint32_t *size = kernel->wgsl.workgroup_size;
    return run(ctx, "fold", threads, groups, size[0] * size[1] * size[2]);
}
