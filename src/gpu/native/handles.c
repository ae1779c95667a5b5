/* Our handles, and the caller's buffers. wgpu cannot be asked whether a buffer is sound, and keeps
 * quiet about a destroyed one until the submission, which aborts. So we make calls that fail at
 * once and spoil nothing, and look at how they fail. */
#include "gpu/native/native.h"

#include <stdlib.h>
#include <string.h>

WGPUDevice orr_gpu_device(const orr_gpu *gpu) {
    return gpu->device;
}

WGPUQueue orr_gpu_queue(const orr_gpu *gpu) {
    return gpu->queue;
}

WGPUBuffer orr_gpu_buffer_handle(const orr_gpu_buffer *buffer) {
    return buffer->handle;
}

uint64_t orr_gpu_handle_bytes(WGPUBuffer handle) {
    return wgpuBufferGetSize(handle);
}

orr_status orr_gpu_take_uncaptured(orr_gpu *gpu, orr_error *error) {
    orr_status status = gpu->uncaptured.status;
    if (status != ORR_OK)
        *error = gpu->uncaptured;
    gpu->uncaptured.status = ORR_OK;
    return status;
}

static void ignore_mapping(WGPUMapAsyncStatus status, WGPUStringView message, void *a, void *b) {
    (void)status;
    (void)message;
    (void)a;
    (void)b;
}

/* Given to our device, a buffer of another instance would abort, or be taken for one of ours. But
 * its own errors go to its own device, so cause one, by mapping the unmappable, and see who hears.
 */
static bool is_of_this_device(orr_gpu *gpu, WGPUBuffer handle) {
    orr_gpu_scope_begin(gpu);
    wgpuBufferMapAsync(handle, WGPUMapMode_Read, 0, 4,
                       (WGPUBufferMapCallbackInfo){.mode = WGPUCallbackMode_AllowSpontaneous,
                                                   .callback = ignore_mapping});
    return orr_gpu_scope_end(gpu, NULL) != ORR_OK;
}

/* The one call that tells mapped, unmapped, destroyed and invalid apart, whatever the usage. */
static orr_status try_unmapping(orr_gpu *gpu, WGPUBuffer handle, orr_error *error) {
    orr_error refusal;
    orr_gpu_scope_begin(gpu);
    wgpuBufferUnmap(handle);
    if (orr_gpu_scope_end(gpu, &refusal) == ORR_OK)
        return ORR_FAIL(error, ORR_INVALID,
                        "the buffer was still mapped, and now is not; unmap it before wrapping it");
    if (!strstr(refusal.message, "not mapped"))
        return ORR_FAIL(error, ORR_INVALID, "the buffer cannot be used: %s", refusal.message);
    return ORR_OK;
}

orr_status orr_gpu_buffer_check(orr_gpu *gpu, orr_gpu_buffer *buffer, orr_gpu_need need,
                                orr_error *error) {
    const struct {
        WGPUBufferUsage usage;
        const char *name, *purpose;
    } needs[] = {
        [ORR_GPU_BIND] = {WGPUBufferUsage_Storage, "Storage", "a kernel"},
        [ORR_GPU_COPY_FROM] = {WGPUBufferUsage_CopySrc, "CopySrc", "reading or copying from it"},
        [ORR_GPU_COPY_TO] = {WGPUBufferUsage_CopyDst, "CopyDst", "writing or copying to it"},
    };
    if (!(wgpuBufferGetUsage(buffer->handle) & needs[need].usage))
        return ORR_FAIL(error, ORR_INVALID, "the wrapped buffer lacks the usage %s, which %s needs",
                        needs[need].name, needs[need].purpose);
    return try_unmapping(gpu, buffer->handle, error);
}

orr_status orr_gpu_buffer_adopt(orr_gpu *gpu, WGPUBuffer handle, orr_gpu_buffer **buffer,
                                orr_error *error) {
    if (wgpuBufferGetUsage(handle) & (WGPUBufferUsage_MapRead | WGPUBufferUsage_MapWrite))
        return ORR_FAIL(error, ORR_INVALID,
                        "the buffer is mappable, and could be mapped under our work; copy it to "
                        "one that is not");
    if (!is_of_this_device(gpu, handle))
        return ORR_FAIL(error, ORR_INVALID, "the buffer belongs to another device");
    ORR_TRY(try_unmapping(gpu, handle, error));
    *buffer = calloc(1, sizeof **buffer);
    if (!*buffer)
        return ORR_OUT_OF_MEMORY(error);
    wgpuBufferAddRef(handle);
    (*buffer)->handle = handle;
    return ORR_OK;
}
