/* Buffers, and moving their bytes to and from the host. */
#include "gpu/native/native.h"

#include "base/size.h"

#include <stdlib.h>
#include <string.h>

/* wgpu stages each write in memory of its own until the GPU has taken it. */
enum { STAGED_BYTES = 32 << 20 };

static void free_buffer(orr_gpu_buffer *buffer) {
    /* Released, never destroyed: submitting work on a destroyed buffer aborts. */
    wgpuBufferRelease(buffer->handle);
    free(buffer);
}

orr_status orr_gpu_buffer_create(orr_gpu *gpu, orr_gpu_use use, uint64_t bytes,
                                 orr_gpu_buffer **buffer, orr_error *error) {
    orr_gpu_buffer *made = calloc(1, sizeof *made);
    if (!made)
        return ORR_OUT_OF_MEMORY(error);
    WGPUBufferUsage storage = WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc |
                              WGPUBufferUsage_Vertex | WGPUBufferUsage_Index |
                              WGPUBufferUsage_Indirect;
    WGPUBufferUsage usage = use == ORR_GPU_UNIFORM    ? WGPUBufferUsage_Uniform
                            : use == ORR_GPU_READBACK ? WGPUBufferUsage_MapRead
                                                      : storage;
    orr_gpu_scope_begin(gpu);
    made->handle = wgpuDeviceCreateBuffer(
        gpu->device,
        &(WGPUBufferDescriptor){.usage = usage | WGPUBufferUsage_CopyDst, .size = bytes});
    orr_status status = orr_gpu_scope_end(gpu, error);
    if (status == ORR_OK)
        *buffer = made;
    else
        free_buffer(made);
    return status;
}

void orr_gpu_buffer_release(orr_gpu *gpu, orr_gpu_buffer *buffer) {
    (void)gpu;
    if (buffer->state == ORR_MAPPING)
        buffer->abandoned = true;
    else
        free_buffer(buffer);
}

orr_status orr_gpu_write(orr_gpu *gpu, orr_gpu_buffer *buffer, uint64_t offset, const void *data,
                         size_t bytes, orr_error *error) {
    for (size_t done = 0; done < bytes; done += STAGED_BYTES) {
        if (done > 0) {
            wgpuQueueSubmit(gpu->queue, 0, NULL);
            wgpuDevicePoll(gpu->device, true, NULL);
        }
        orr_gpu_scope_begin(gpu);
        wgpuQueueWriteBuffer(gpu->queue, buffer->handle, offset + done, (const char *)data + done,
                             (size_t)orr_min(bytes - done, STAGED_BYTES));
        ORR_TRY(orr_gpu_scope_end(gpu, error));
    }
    return ORR_OK;
}

static void on_mapped(WGPUMapAsyncStatus status, WGPUStringView message, void *mapped,
                      void *unused) {
    (void)message;
    (void)unused;
    orr_gpu_buffer *buffer = mapped;
    buffer->state = status == WGPUMapAsyncStatus_Success ? ORR_MAPPED : ORR_MAP_FAILED;
    if (buffer->abandoned)
        free_buffer(buffer);
}

orr_status orr_gpu_map(orr_gpu *gpu, orr_gpu_buffer *buffer, orr_error *error) {
    buffer->state = ORR_MAPPING;
    buffer->filled_by = gpu->last_submission;
    orr_gpu_scope_begin(gpu);
    wgpuBufferMapAsync(buffer->handle, WGPUMapMode_Read, 0,
                       (size_t)wgpuBufferGetSize(buffer->handle),
                       (WGPUBufferMapCallbackInfo){.mode = WGPUCallbackMode_AllowProcessEvents,
                                                   .callback = on_mapped,
                                                   .userdata1 = buffer});
    return orr_gpu_scope_end(gpu, error);
}

orr_status orr_gpu_map_poll(orr_gpu *gpu, orr_gpu_buffer *buffer, bool *mapped, orr_error *error) {
    if (buffer->state == ORR_MAPPING)
        wgpuDevicePoll(gpu->device, false, NULL);
    *mapped = buffer->state == ORR_MAPPED;
    if (buffer->state == ORR_MAP_FAILED)
        return ORR_FAIL(error, ORR_GPU, "the GPU did not answer a read");
    return ORR_OK;
}

orr_status orr_gpu_map_wait(orr_gpu *gpu, orr_gpu_buffer *buffer, orr_error *error) {
    for (bool mapped = buffer->state == ORR_MAPPED; !mapped;) {
        /* For this submission only: later ones keep the GPU busy meanwhile. */
        wgpuDevicePoll(gpu->device, true, &buffer->filled_by);
        ORR_TRY(orr_gpu_map_poll(gpu, buffer, &mapped, error));
    }
    return ORR_OK;
}

void orr_gpu_map_copy(orr_gpu *gpu, orr_gpu_buffer *buffer, size_t offset, void *data,
                      size_t bytes) {
    (void)gpu;
    size_t size = (size_t)wgpuBufferGetSize(buffer->handle);
    const char *mapped = wgpuBufferGetConstMappedRange(buffer->handle, 0, size);
    memcpy(data, mapped + offset, bytes);
}
