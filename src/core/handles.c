/* Hands out our WebGPU handles, and makes arrays of the caller's. */
#include "core/objects.h"

#include "base/size.h"

#include <inttypes.h>
#include <stdlib.h>

struct WGPUDeviceImpl *orr_context_device(const orr_context *ctx) {
    return ctx ? orr_gpu_device(ctx->gpu) : NULL;
}

struct WGPUQueueImpl *orr_context_queue(const orr_context *ctx) {
    return ctx ? orr_gpu_queue(ctx->gpu) : NULL;
}

struct WGPUBufferImpl *orr_array_buffer(const orr_array *array) {
    return array ? orr_gpu_buffer_handle(array->storage->buffer) : NULL;
}

orr_status orr_device_error(orr_context *ctx) {
    return ctx ? orr_gpu_take_uncaptured(ctx->gpu, &ctx->error) : ORR_INVALID;
}

/* One storage for each buffer, however it came to us, so that aliasing shows. */
static orr_status find_or_adopt(orr_context *ctx, struct WGPUBufferImpl *buffer,
                                orr_storage **storage) {
    ORR_FOR_EACH (link, &ctx->arrays) {
        *storage = ((orr_array *)link)->storage;
        if (orr_gpu_buffer_handle((*storage)->buffer) == buffer)
            return ORR_OK;
    }
    orr_storage *made = malloc(sizeof *made);
    if (!made)
        return ORR_OUT_OF_MEMORY(&ctx->error);
    *made = (orr_storage){.bytes = orr_gpu_handle_bytes(buffer), .check = orr_gpu_buffer_check};
    orr_status status = orr_gpu_buffer_adopt(ctx->gpu, buffer, &made->buffer, &ctx->error);
    if (status == ORR_OK)
        *storage = made;
    else
        free(made);
    return status;
}

orr_status orr_array_wrap(orr_context *ctx, struct WGPUBufferImpl *buffer,
                          const orr_array_desc *desc, orr_array **array) {
    if (!ctx || !buffer || !desc || !array)
        return ORR_FAIL(orr_error_of(ctx), ORR_INVALID, "orr_array_wrap was given a NULL");
    *array = NULL;
    uint64_t count;
    ORR_TRY(orr_count_elements(ctx, desc, &count));
    uint64_t needed = orr_round_up(orr_max(orr_times(count, orr_type_size(desc->type)), 1), 4);
    if (orr_gpu_handle_bytes(buffer) < needed)
        return ORR_FAIL(&ctx->error, ORR_INVALID,
                        "the buffer has %" PRIu64 " bytes, and the array needs %" PRIu64
                        " in whole words",
                        orr_gpu_handle_bytes(buffer), needed);
    orr_array *made = malloc(sizeof *made);
    if (!made)
        return ORR_OUT_OF_MEMORY(&ctx->error);
    orr_storage *storage;
    orr_status status = find_or_adopt(ctx, buffer, &storage);
    if (status != ORR_OK) {
        free(made);
        return status;
    }
    orr_array_init(made, ctx, desc, count, storage);
    *array = made;
    return ORR_OK;
}
