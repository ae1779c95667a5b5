#include "core/objects.h"

#include "base/size.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    size_t size;
} types[] = {
    [ORR_U32] = {"u32", 4}, [ORR_I32] = {"i32", 4}, [ORR_F32] = {"f32", 4}, [ORR_U8] = {"u8", 1},
    [ORR_U64] = {"u64", 8}, [ORR_I64] = {"i64", 8}, [ORR_F64] = {"f64", 8}, [ORR_C64] = {"c64", 8},
};

size_t orr_type_size(orr_type type) {
    return (size_t)type < ORR_COUNT(types) ? types[type].size : 0;
}

const char *orr_type_name(orr_type type) {
    return (size_t)type < ORR_COUNT(types) ? types[type].name : "no type";
}

uint64_t orr_memory_limit(const orr_context *ctx) {
    return ctx->desc.max_memory;
}

void orr_set_memory_limit(orr_context *ctx, uint64_t bytes) {
    ctx->desc.max_memory = bytes;
}

static orr_status check_room(orr_context *ctx, uint64_t bytes) {
    uint64_t largest = ctx->adapter.limits.array_bytes, budget = ctx->desc.max_memory;
    if (bytes > largest)
        return ORR_FAIL(&ctx->error, ORR_LIMIT, "an array of %s is past this adapter's limit of %s",
                        orr_in_bytes(bytes).text, orr_in_bytes(largest).text);
    if (budget != 0 && bytes > budget - ctx->memory.in_use)
        return ORR_FAIL(
            &ctx->error, ORR_LIMIT,
            "%s beside the %s in use is past the limit of %s that was set for GPU memory",
            orr_in_bytes(bytes).text, orr_in_bytes(ctx->memory.in_use).text,
            orr_in_bytes(budget).text);
    return ORR_OK;
}

orr_status orr_count_elements(orr_context *ctx, const orr_array_desc *desc, uint64_t *count) {
    if (orr_type_size(desc->type) == 0)
        return ORR_FAIL(&ctx->error, ORR_INVALID, "%d is not an orr_type", (int)desc->type);
    if (desc->rank > ORR_MAX_RANK)
        return ORR_FAIL(&ctx->error, ORR_INVALID, "rank %u is past the limit of %d", desc->rank,
                        ORR_MAX_RANK);
    *count = 1;
    for (uint32_t axis = 0; axis < desc->rank; axis++)
        *count = orr_times(*count, desc->shape[axis]);
    return ORR_OK;
}

void orr_array_init(orr_array *array, orr_context *ctx, const orr_array_desc *desc, uint64_t count,
                    orr_storage *storage) {
    *array = (orr_array){
        .ctx = ctx, .desc = *desc, .storage = storage, .count = count, .id = ++ctx->last_array_id};
    storage->arrays++;
    orr_list_push_front(&ctx->arrays, &array->link);
}

static orr_status create_storage(orr_context *ctx, uint64_t bytes, orr_storage **storage) {
    ORR_TRY(check_room(ctx, bytes));
    orr_storage *made = malloc(sizeof *made);
    if (!made)
        return ORR_OUT_OF_MEMORY(&ctx->error);
    *made = (orr_storage){.bytes = bytes};
    orr_status status =
        orr_gpu_buffer_create(ctx->gpu, ORR_GPU_STORAGE, bytes, &made->buffer, &ctx->error);
    if (status != ORR_OK) {
        orr_error_prepend(&ctx->error, "the GPU has no room for %s: ", orr_in_bytes(bytes).text);
        free(made);
        return status;
    }
    ctx->memory.in_use += bytes;
    ctx->memory.peak = orr_max(ctx->memory.peak, ctx->memory.in_use);
    *storage = made;
    return ORR_OK;
}

static void free_storage(orr_context *ctx, orr_storage *storage) {
    if (!storage->check)
        ctx->memory.in_use -= storage->bytes;
    orr_kernels_forget(ctx, storage->buffer);
    orr_gpu_buffer_release(ctx->gpu, storage->buffer);
    free(storage);
}

orr_status orr_array_create(orr_context *ctx, const orr_array_desc *desc, orr_array **array) {
    if (!ctx || !desc || !array)
        return ORR_FAIL(orr_error_of(ctx), ORR_INVALID, "orr_array_create was given a NULL");
    *array = NULL;
    uint64_t count;
    ORR_TRY(orr_count_elements(ctx, desc, &count));
    uint64_t bytes = orr_round_up(orr_max(orr_times(count, orr_type_size(desc->type)), 1), 16);
    orr_array *made = malloc(sizeof *made);
    if (!made)
        return ORR_OUT_OF_MEMORY(&ctx->error);
    orr_storage *storage;
    orr_status status = create_storage(ctx, bytes, &storage);
    if (status != ORR_OK) {
        free(made);
        return status;
    }
    orr_array_init(made, ctx, desc, count, storage);
    *array = made;
    return ORR_OK;
}

orr_status orr_vector_create(orr_context *ctx, orr_type type, uint64_t count, orr_array **array) {
    return orr_array_create(ctx, &(orr_array_desc){type, 1, {count}}, array);
}

orr_status orr_vector_reserve(orr_context *ctx, orr_type type, uint64_t count, orr_array **array) {
    if (*array && (*array)->count >= count)
        return ORR_OK;
    orr_array *larger;
    ORR_TRY(orr_vector_create(ctx, type, count, &larger));
    orr_array_destroy(*array);
    *array = larger;
    return ORR_OK;
}

void orr_array_destroy(orr_array *array) {
    if (!array)
        return;
    if (--array->storage->arrays == 0)
        free_storage(array->ctx, array->storage);
    orr_list_remove(&array->link);
    free(array);
}

const orr_array_desc *orr_array_describe(const orr_array *array) {
    return array ? &array->desc : NULL;
}

uint64_t orr_array_version(const orr_array *array) {
    return array ? array->storage->version : 0;
}

orr_context *orr_context_of(const orr_array *array) {
    return array ? array->ctx : NULL;
}

bool orr_same_memory(const orr_array *a, const orr_array *b) {
    return a && b && a->storage == b->storage;
}

orr_view orr_whole(orr_array *array) {
    return (orr_view){array, 0, array ? array->count : 0};
}

orr_status orr_view_range(orr_view view, orr_gpu_range *range) {
    orr_array *array = view.array;
    if (!array)
        return ORR_INVALID;
    if (view.first > array->count || view.count > array->count - view.first)
        return ORR_FAIL(&array->ctx->error, ORR_INVALID,
                        "a view of %" PRIu64 " elements from %" PRIu64
                        " reaches outside its array of %" PRIu64,
                        view.count, view.first, array->count);
    size_t size = types[array->desc.type].size;
    *range = (orr_gpu_range){array->storage->buffer, view.first * size, view.count * size};
    return ORR_OK;
}

orr_status orr_view_words(orr_view view, orr_gpu_range *range) {
    ORR_TRY(orr_view_range(view, range));
    if (view.first + view.count == view.array->count)
        range->bytes = orr_round_up(range->bytes, 4);
    if (range->offset % 4 != 0 || range->bytes % 4 != 0)
        return ORR_FAIL(&view.array->ctx->error, ORR_INVALID,
                        "a view of u8 must start at a multiple of 4, and end at one or with its "
                        "array; this has %" PRIu64 " elements from %" PRIu64,
                        view.count, view.first);
    return ORR_OK;
}

orr_status orr_check_view(orr_context *ctx, const char *what, orr_view view, orr_type type) {
    if (!view.array || view.array->ctx != ctx)
        return ORR_FAIL(orr_error_of(ctx), ORR_INVALID, "%s needs an array of this context", what);
    if (view.array->desc.type != type)
        return ORR_FAIL(&ctx->error, ORR_INVALID, "%s must be an array of %s, not of %s", what,
                        types[type].name, types[view.array->desc.type].name);
    orr_gpu_range range;
    orr_status status = orr_view_range(view, &range);
    if (status != ORR_OK)
        orr_error_prepend(&ctx->error, "%s: ", what);
    return status;
}

orr_type orr_type_of(orr_view view) {
    return view.array ? view.array->desc.type : ORR_U32;
}

orr_view orr_bindable(orr_view view, uint32_t *skipped) {
    *skipped = (uint32_t)(view.first % (ORR_GPU_OFFSET_ALIGNMENT / types[orr_type_of(view)].size));
    return (orr_view){view.array, view.first - *skipped, view.count + *skipped};
}

orr_status orr_write(orr_view target, const void *data, size_t bytes) {
    orr_gpu_range range;
    ORR_TRY(orr_view_words(target, &range));
    orr_context *ctx = target.array->ctx;
    uint64_t expected = target.count * orr_type_size(target.array->desc.type);
    if (bytes != expected || (!data && bytes > 0))
        return ORR_FAIL(&ctx->error, ORR_INVALID,
                        "orr_write was given %zu bytes for a view of %" PRIu64, data ? bytes : 0,
                        expected);
    ORR_TRY(orr_check_use(target.array, ORR_GPU_COPY_TO));
    if (ctx->loan) {
        target.array->storage->version++;
        return bytes > 0 ? ctx->loan->write(ctx, &range, data, bytes) : ORR_OK;
    }
    /* A write would overtake work that is only recorded. */
    ORR_TRY(orr_submit(ctx));
    target.array->storage->version++;
    size_t whole = bytes / 4 * 4;
    ORR_TRY(orr_gpu_write(ctx->gpu, range.buffer, range.offset, data, whole, &ctx->error));
    if (whole < bytes) {
        uint32_t last = 0;
        memcpy(&last, (const char *)data + whole, bytes - whole);
        ORR_TRY(orr_gpu_write(ctx->gpu, range.buffer, range.offset + whole, &last, 4, &ctx->error));
    }
    return orr_recorded(ctx, orr_is_callers(target.array));
}

orr_status orr_clear(orr_view target) {
    orr_gpu_range range;
    ORR_TRY(orr_view_words(target, &range));
    if (range.bytes == 0)
        return ORR_OK;
    ORR_TRY(orr_check_use(target.array, ORR_GPU_COPY_TO));
    target.array->storage->version++;
    orr_gpu_clear(target.array->ctx->gpu, &range);
    return orr_recorded(target.array->ctx, orr_is_callers(target.array));
}

orr_status orr_copy(orr_view target, orr_view source) {
    if (!target.array)
        return ORR_FAIL(orr_error_of(orr_context_of(source.array)), ORR_INVALID,
                        "the target of a copy needs an array");
    orr_gpu_range to, from;
    ORR_TRY(orr_view_words(target, &to));
    orr_context *ctx = target.array->ctx;
    ORR_TRY(orr_check_view(ctx, "the source of a copy", source, target.array->desc.type));
    ORR_TRY(orr_view_words(source, &from));
    if (source.count != target.count)
        return ORR_FAIL(&ctx->error, ORR_INVALID, "cannot copy %" PRIu64 " elements to %" PRIu64,
                        source.count, target.count);
    if (orr_same_memory(source.array, target.array))
        return ORR_FAIL(&ctx->error, ORR_INVALID, "WebGPU cannot copy within one array");
    if (from.bytes == 0)
        return ORR_OK;
    ORR_TRY(orr_check_use(source.array, ORR_GPU_COPY_FROM));
    ORR_TRY(orr_check_use(target.array, ORR_GPU_COPY_TO));
    target.array->storage->version++;
    orr_gpu_copy(ctx->gpu, to.buffer, to.offset, &from);
    return orr_recorded(ctx, orr_is_callers(target.array) || orr_is_callers(source.array));
}
