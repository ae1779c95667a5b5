/* Checks a dispatch against its kernel's declarations, and records it. */
#include "core/objects.h"

#include "base/size.h"
#include "base/suggest.h"

#include <inttypes.h>
#include <string.h>

/* A dispatch's arrays and ranges, in the order of the kernel's bindings. */
typedef struct resolved {
    orr_array *arrays[ORR_WGSL_MAX_BINDINGS]; /* NULL for the uniform */
    orr_gpu_range ranges[ORR_WGSL_MAX_BINDINGS];
    uint32_t params_bytes;
    bool on_callers_memory;
    orr_gpu_group *group;
} resolved;

static uint32_t scalar_of(orr_type type) {
    return type == ORR_F32 || type == ORR_C64 ? ORR_WGSL_F32
           : type == ORR_I32                  ? ORR_WGSL_I32
                                              : ORR_WGSL_U32;
}

static const char *scalar_name(uint32_t scalar) {
    return scalar == ORR_WGSL_F32 ? "f32" : scalar == ORR_WGSL_I32 ? "i32" : "u32";
}

static orr_status check_array(orr_context *ctx, const orr_wgsl_binding *wanted, orr_view view,
                              bool as_bits, orr_gpu_range *range) {
    orr_error *error = &ctx->error;
    if (!view.array || view.array->ctx != ctx)
        return ORR_FAIL(error, ORR_INVALID, "it needs an array of this context");
    ORR_TRY(orr_view_words(view, range));
    uint32_t scalar = scalar_of(view.array->desc.type);
    if (!(wanted->scalars & scalar) && !as_bits)
        return ORR_FAIL(error, ORR_INVALID, "the array holds %s, and the declared type has none",
                        scalar_name(scalar));
    if (range->offset % ORR_GPU_OFFSET_ALIGNMENT != 0)
        return ORR_FAIL(error, ORR_INVALID,
                        "the view starts at byte %" PRIu64 ", not a multiple of %d", range->offset,
                        ORR_GPU_OFFSET_ALIGNMENT);
    if (range->bytes > ctx->adapter.limits.binding_bytes)
        return ORR_FAIL(error, ORR_LIMIT, "%s is past the limit of %s a binding; bind a view",
                        orr_in_bytes(range->bytes).text,
                        orr_in_bytes(ctx->adapter.limits.binding_bytes).text);
    if (range->bytes < wanted->min_bytes)
        return ORR_FAIL(error, ORR_INVALID,
                        "the view has %" PRIu64 " bytes, and the declared type needs %" PRIu64,
                        range->bytes, wanted->min_bytes);
    if (wanted->stride == wanted->min_bytes && range->bytes % wanted->stride != 0)
        return ORR_FAIL(error, ORR_INVALID,
                        "the view has %" PRIu64 " bytes, and the declared elements %" PRIu64
                        " each",
                        range->bytes, wanted->stride);
    return orr_check_use(view.array, ORR_GPU_BIND);
}

static orr_status resolve_binding(orr_kernel *kernel, const orr_dispatch_desc *desc,
                                  const orr_binding *given, resolved *call) {
    const orr_wgsl_interface *wgsl = &kernel->wgsl;
    orr_error *error = &kernel->ctx->error;
    for (uint32_t i = 0; i < wgsl->binding_count; i++) {
        const orr_wgsl_binding *wanted = &wgsl->bindings[i];
        if (wanted->access == ORR_WGSL_UNIFORM || strcmp(wanted->name, given->name) != 0)
            continue;
        orr_status status = call->arrays[i] ? ORR_FAIL(error, ORR_INVALID, "it is given twice")
                                            : check_array(kernel->ctx, wanted, given->view,
                                                          desc->as_bits, &call->ranges[i]);
        if (status != ORR_OK)
            orr_error_prepend(error, "binding `%s`: ", given->name);
        call->arrays[i] = given->view.array;
        return status;
    }
    if (desc->allow_unused)
        return ORR_OK;
    orr_suggestion suggestion = {.given = given->name};
    for (uint32_t i = 0; i < wgsl->binding_count; i++)
        if (wgsl->bindings[i].access != ORR_WGSL_UNIFORM)
            orr_suggest(&suggestion, wgsl->bindings[i].name);
    orr_error_set(error, ORR_INVALID, "it uses no storage binding `%.64s`", given->name);
    if (suggestion.nearest)
        orr_error_append(error, "; the nearest is `%s`", suggestion.nearest);
    return ORR_INVALID;
}

/* WebGPU lets an array be read twice, or written in two separate parts, and nothing else. */
static orr_status check_aliasing(const orr_wgsl_interface *wgsl, const resolved *call,
                                 orr_error *error) {
    for (uint32_t i = 0; i < wgsl->binding_count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            if (!call->arrays[i] || call->ranges[i].buffer != call->ranges[j].buffer)
                continue;
            const orr_gpu_range *a = &call->ranges[i], *b = &call->ranges[j];
            bool overlap = a->offset < b->offset + b->bytes && b->offset < a->offset + a->bytes;
            orr_wgsl_access access = wgsl->bindings[i].access;
            if (access != wgsl->bindings[j].access || (access == ORR_WGSL_WRITE && overlap))
                return ORR_FAIL(error, ORR_INVALID,
                                "`%s` and `%s` are the same array, and one of them is written",
                                wgsl->bindings[j].name, wgsl->bindings[i].name);
        }
    }
    return ORR_OK;
}

static orr_status check_params(const orr_wgsl_interface *wgsl, const orr_dispatch_desc *desc,
                               uint32_t declared, orr_error *error) {
    /* A C struct may lack the padding that WGSL puts after the last member. */
    const orr_wgsl_member *last =
        wgsl->member_count ? &wgsl->members[wgsl->member_count - 1] : NULL;
    size_t least = last ? last->offset + last->size : declared;
    size_t given = desc->params ? desc->params_size : 0;
    if (given < least || given > declared)
        return ORR_FAIL(error, ORR_INVALID, "it takes %u bytes of params, and was given %zu",
                        declared, given);
    return ORR_OK;
}

static orr_status resolve(orr_kernel *kernel, const orr_dispatch_desc *desc, resolved *call) {
    const orr_wgsl_interface *wgsl = &kernel->wgsl;
    orr_error *error = &kernel->ctx->error;
    for (size_t i = 0; i < ORR_MAX_BINDINGS; i++)
        if (desc->bindings[i].name)
            ORR_TRY(resolve_binding(kernel, desc, &desc->bindings[i], call));
    for (uint32_t i = 0; i < wgsl->binding_count; i++) {
        const orr_wgsl_binding *wanted = &wgsl->bindings[i];
        if (wanted->access == ORR_WGSL_UNIFORM) {
            call->params_bytes = (uint32_t)wanted->min_bytes;
            call->ranges[i] =
                (orr_gpu_range){kernel->ctx->params_buffer, 0, orr_round_up(wanted->min_bytes, 16)};
        } else if (!call->arrays[i]) {
            return ORR_FAIL(error, ORR_INVALID, "nothing is bound to `%s`", wanted->name);
        } else if (orr_is_callers(call->arrays[i])) {
            call->on_callers_memory = true;
        }
    }
    ORR_TRY(check_params(wgsl, desc, call->params_bytes, error));
    orr_groups groups = desc->groups;
    if (orr_max(groups.x, orr_max(groups.y, groups.z)) > ORR_GPU_MAX_GROUPS)
        return ORR_FAIL(error, ORR_LIMIT, "%u x %u x %u workgroups are past the limit of %d a side",
                        groups.x, groups.y, groups.z, ORR_GPU_MAX_GROUPS);
    return check_aliasing(wgsl, call, error);
}

static bool same_ranges(const orr_gpu_range *a, const orr_gpu_range *b, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (a[i].buffer != b[i].buffer || a[i].offset != b[i].offset || a[i].bytes != b[i].bytes)
            return false;
    return true;
}

static void drop_group(orr_context *ctx, orr_bound_group *bound) {
    if (bound->group)
        orr_gpu_group_release(ctx->gpu, bound->group);
    bound->group = NULL;
}

/* Creating a bind group costs more than a dispatch, so the last few are kept. */
static orr_status find_group(orr_kernel *kernel, const resolved *call, orr_gpu_group **group) {
    for (size_t i = 0; i < ORR_GROUPS_A_KERNEL; i++) {
        *group = kernel->groups[i].group;
        if (*group &&
            same_ranges(kernel->groups[i].ranges, call->ranges, kernel->wgsl.binding_count))
            return ORR_OK;
    }
    orr_context *ctx = kernel->ctx;
    orr_bound_group *oldest = &kernel->groups[kernel->next_group++ % ORR_GROUPS_A_KERNEL];
    drop_group(ctx, oldest);
    ORR_TRY(orr_gpu_group_create(ctx->gpu, kernel->pipeline, call->ranges, group, &ctx->error));
    oldest->group = *group;
    memcpy(oldest->ranges, call->ranges, sizeof oldest->ranges);
    return ORR_OK;
}

void orr_kernels_forget(orr_context *ctx, const orr_gpu_buffer *buffer) {
    ORR_FOR_EACH (link, &ctx->kernels) {
        orr_kernel *kernel = (orr_kernel *)link;
        for (size_t g = 0; g < ORR_GROUPS_A_KERNEL; g++)
            for (uint32_t i = 0; kernel->groups[g].group && i < kernel->wgsl.binding_count; i++)
                if (kernel->groups[g].ranges[i].buffer == buffer)
                    drop_group(ctx, &kernel->groups[g]);
    }
}

static orr_status prepare(orr_kernel *kernel, const orr_dispatch_desc *desc, resolved *call) {
    orr_status status = resolve(kernel, desc, call);
    if (status == ORR_OK)
        status = find_group(kernel, call, &call->group);
    if (status != ORR_OK)
        orr_error_prepend(&kernel->ctx->error, "%s: ", kernel->name);
    return status;
}

static orr_status place_params(orr_context *ctx, const void *params, size_t bytes,
                               uint32_t *offset) {
    if (ctx->loan)
        return ctx->loan->place_params(ctx, params, bytes, offset);
    *offset = ctx->params_used;
    memcpy(ctx->params + *offset, params, bytes);
    ctx->params_used += (uint32_t)orr_round_up(bytes, ORR_GPU_OFFSET_ALIGNMENT);
    return ORR_OK;
}

/* On the workgroups that `indirect` holds, or without it on those of `desc`. */
static orr_status record(orr_kernel *kernel, const orr_dispatch_desc *desc, const resolved *call,
                         const orr_gpu_range *indirect) {
    orr_context *ctx = kernel->ctx;
    uint32_t params_offset = 0;
    if (call->params_bytes > 0)
        ORR_TRY(place_params(ctx, desc->params, desc->params_size, &params_offset));
    for (uint32_t i = 0; i < kernel->wgsl.binding_count; i++)
        if (call->arrays[i] && kernel->wgsl.bindings[i].access == ORR_WGSL_WRITE)
            call->arrays[i]->storage->version++;
    if (indirect)
        orr_gpu_dispatch_indirect(ctx->gpu, kernel->pipeline, call->group, params_offset, indirect);
    else
        orr_gpu_dispatch(ctx->gpu, kernel->pipeline, call->group, params_offset, desc->groups.x,
                         desc->groups.y, desc->groups.z);
    return orr_recorded(ctx, call->on_callers_memory);
}

static orr_status dispatch_direct(orr_kernel *kernel, const orr_dispatch_desc *desc) {
    if (desc->groups.x == 0 || desc->groups.y == 0 || desc->groups.z == 0)
        return ORR_OK;
    resolved call = {0};
    ORR_TRY(prepare(kernel, desc, &call));
    return record(kernel, desc, &call, NULL);
}

static orr_status dispatch_indirect(orr_kernel *kernel, const orr_dispatch_desc *desc) {
    orr_context *ctx = kernel->ctx;
    if (desc->groups.x != 0 || desc->groups.y != 0 || desc->groups.z != 0)
        return ORR_FAIL(&ctx->error, ORR_INVALID, "%s: give `groups` or `indirect`, not both",
                        kernel->name);
    resolved call = {0};
    ORR_TRY(prepare(kernel, desc, &call));
    orr_gpu_range groups;
    orr_status status = orr_bound_groups(ctx, desc->indirect, &groups);
    if (status == ORR_OK)
        return record(kernel, desc, &call, &groups);
    orr_error_prepend(&ctx->error, "%s: ", kernel->name);
    return status;
}

orr_status orr_dispatch(orr_kernel *kernel, const orr_dispatch_desc *desc) {
    if (!kernel || !desc)
        return ORR_FAIL(kernel ? &kernel->ctx->error : NULL, ORR_INVALID,
                        "orr_dispatch was given a NULL");
    return desc->indirect.array ? dispatch_indirect(kernel, desc) : dispatch_direct(kernel, desc);
}

orr_groups orr_groups_for(const orr_kernel *kernel, uint64_t threads) {
    if (!kernel || threads == 0)
        return (orr_groups){0};
    const uint32_t *size = kernel->wgsl.workgroup_size;
    uint64_t count = orr_ceil_div(threads, size[0] * size[1] * size[2]);
    uint64_t rows = orr_ceil_div(count, ORR_GPU_MAX_GROUPS);
    return (orr_groups){(uint32_t)orr_ceil_div(count, rows), (uint32_t)orr_min(rows, UINT32_MAX),
                        1};
}

orr_status orr_launch(orr_context *ctx, const orr_kernel_desc *kernel, uint64_t threads,
                      const orr_dispatch_desc *call) {
    if (threads == 0)
        return ORR_OK;
    orr_kernel *compiled;
    ORR_TRY(orr_kernel_create(ctx, kernel, &compiled));
    orr_dispatch_desc sized = *call;
    sized.as_bits = true;
    sized.groups = orr_groups_for(compiled, threads);
    orr_status status = dispatch_direct(compiled, &sized);
    orr_kernel_destroy(compiled);
    return status;
}
