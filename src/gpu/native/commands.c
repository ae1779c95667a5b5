/* Recording and submitting. */
#include "gpu/native/native.h"

static void end_pass(orr_gpu *gpu) {
    if (!gpu->pass)
        return;
    wgpuComputePassEncoderEnd(gpu->pass);
    wgpuComputePassEncoderRelease(gpu->pass);
    gpu->pass = NULL;
    gpu->pipeline_in_pass = NULL;
}

WGPUCommandEncoder orr_gpu_between_passes(orr_gpu *gpu) {
    end_pass(gpu);
    if (!gpu->encoder)
        gpu->encoder = wgpuDeviceCreateCommandEncoder(gpu->device, NULL);
    return gpu->encoder;
}

void orr_gpu_drop_commands(orr_gpu *gpu) {
    end_pass(gpu);
    if (gpu->encoder)
        wgpuCommandEncoderRelease(gpu->encoder);
    gpu->encoder = NULL;
}

static WGPUComputePassEncoder pass_with(orr_gpu *gpu, orr_gpu_pipeline *pipeline,
                                        orr_gpu_group *group, uint32_t params_offset) {
    if (!gpu->pass)
        gpu->pass = wgpuCommandEncoderBeginComputePass(orr_gpu_between_passes(gpu), NULL);
    if (gpu->pipeline_in_pass != pipeline->handle)
        wgpuComputePassEncoderSetPipeline(gpu->pass, pipeline->handle);
    gpu->pipeline_in_pass = pipeline->handle;
    wgpuComputePassEncoderSetBindGroup(gpu->pass, 0, (WGPUBindGroup)group, pipeline->has_params,
                                       &params_offset);
    return gpu->pass;
}

void orr_gpu_dispatch(orr_gpu *gpu, orr_gpu_pipeline *pipeline, orr_gpu_group *group,
                      uint32_t params_offset, uint32_t x, uint32_t y, uint32_t z) {
    wgpuComputePassEncoderDispatchWorkgroups(pass_with(gpu, pipeline, group, params_offset), x, y,
                                             z);
}

void orr_gpu_dispatch_indirect(orr_gpu *gpu, orr_gpu_pipeline *pipeline, orr_gpu_group *group,
                               uint32_t params_offset, const orr_gpu_range *groups) {
    wgpuComputePassEncoderDispatchWorkgroupsIndirect(pass_with(gpu, pipeline, group, params_offset),
                                                     groups->buffer->handle, groups->offset);
}

void orr_gpu_copy(orr_gpu *gpu, orr_gpu_buffer *target, uint64_t target_offset,
                  const orr_gpu_range *source) {
    wgpuCommandEncoderCopyBufferToBuffer(orr_gpu_between_passes(gpu), source->buffer->handle,
                                         source->offset, target->handle, target_offset,
                                         source->bytes);
}

void orr_gpu_clear(orr_gpu *gpu, const orr_gpu_range *target) {
    wgpuCommandEncoderClearBuffer(orr_gpu_between_passes(gpu), target->buffer->handle,
                                  target->offset, target->bytes);
}

orr_status orr_gpu_submit(orr_gpu *gpu, orr_error *error) {
    orr_gpu_scope_begin(gpu);
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(orr_gpu_between_passes(gpu), NULL);
    orr_gpu_drop_commands(gpu);
    orr_status status = orr_gpu_scope_end(gpu, error);
    /* Submitting an invalid command buffer aborts. */
    if (status == ORR_OK)
        gpu->last_submission = wgpuQueueSubmitForIndex(gpu->queue, 1, &commands);
    wgpuCommandBufferRelease(commands);
    return status;
}
