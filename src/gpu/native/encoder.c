/* The caller's encoder, and host data that travels in it. */
#include "gpu/native/native.h"

void orr_gpu_borrow_encoder(orr_gpu *gpu, WGPUCommandEncoder encoder) {
    orr_gpu_drop_commands(gpu);
    wgpuCommandEncoderAddRef(encoder);
    gpu->encoder = encoder;
}

void orr_gpu_return_encoder(orr_gpu *gpu) {
    /* Ends our pass and drops only our reference: the commands stay with the caller's. */
    orr_gpu_drop_commands(gpu);
}

orr_status orr_gpu_stage(orr_gpu *gpu, const orr_gpu_range *target, orr_gpu_staging *staging,
                         orr_error *error) {
    orr_gpu_scope_begin(gpu);
    WGPUBuffer handle = wgpuDeviceCreateBuffer(
        gpu->device,
        &(WGPUBufferDescriptor){.usage = WGPUBufferUsage_MapWrite | WGPUBufferUsage_CopySrc,
                                .size = target->bytes,
                                .mappedAtCreation = true});
    orr_status status = orr_gpu_scope_end(gpu, error);
    if (status != ORR_OK) {
        wgpuBufferRelease(handle);
        return status;
    }
    *staging =
        (orr_gpu_staging){handle, wgpuBufferGetMappedRange(handle, 0, (size_t)target->bytes)};
    wgpuCommandEncoderCopyBufferToBuffer(orr_gpu_between_passes(gpu), handle, 0,
                                         target->buffer->handle, target->offset, target->bytes);
    return ORR_OK;
}

void orr_gpu_seal(orr_gpu_staging *staging) {
    if (!staging->handle)
        return;
    wgpuBufferUnmap(staging->handle);
    wgpuBufferRelease(staging->handle);
    *staging = (orr_gpu_staging){0};
}
