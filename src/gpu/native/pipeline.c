/* Compute pipelines and their bind groups. */
#include "gpu/native/native.h"

#include <stdlib.h>

static WGPUBindGroupLayout create_layout(orr_gpu *gpu, const orr_gpu_pipeline_desc *desc) {
    static const WGPUBufferBindingType types[] = {
        [ORR_GPU_PARAMS] = WGPUBufferBindingType_Uniform,
        [ORR_GPU_READ] = WGPUBufferBindingType_ReadOnlyStorage,
        [ORR_GPU_WRITE] = WGPUBufferBindingType_Storage,
    };
    WGPUBindGroupLayoutEntry entries[ORR_GPU_MAX_BINDINGS];
    for (uint32_t i = 0; i < desc->slot_count; i++)
        entries[i] = (WGPUBindGroupLayoutEntry){
            .binding = desc->slots[i].binding,
            .visibility = WGPUShaderStage_Compute,
            .buffer = {.type = types[desc->slots[i].access],
                       .hasDynamicOffset = desc->slots[i].access == ORR_GPU_PARAMS},
        };
    return wgpuDeviceCreateBindGroupLayout(
        gpu->device,
        &(WGPUBindGroupLayoutDescriptor){.entryCount = desc->slot_count, .entries = entries});
}

orr_status orr_gpu_pipeline_create(orr_gpu *gpu, const orr_gpu_pipeline_desc *desc,
                                   orr_gpu_pipeline **pipeline, orr_error *error) {
    orr_gpu_pipeline *made = calloc(1, sizeof *made);
    if (!made)
        return ORR_OUT_OF_MEMORY(error);
    made->slot_count = desc->slot_count;
    for (uint32_t i = 0; i < desc->slot_count; i++) {
        made->bindings[i] = desc->slots[i].binding;
        made->has_params |= desc->slots[i].access == ORR_GPU_PARAMS;
    }

    /* An invalid object only makes what is built from it invalid, and the first error is kept. */
    orr_gpu_scope_begin(gpu);
    WGPUShaderSourceWGSL wgsl = {.chain.sType = WGPUSType_ShaderSourceWGSL,
                                 .code = {desc->source, WGPU_STRLEN}};
    WGPUShaderModule module = wgpuDeviceCreateShaderModule(
        gpu->device, &(WGPUShaderModuleDescriptor){.nextInChain = &wgsl.chain});
    made->layout = create_layout(gpu, desc);
    WGPUPipelineLayout layout = wgpuDeviceCreatePipelineLayout(
        gpu->device, &(WGPUPipelineLayoutDescriptor){.bindGroupLayoutCount = 1,
                                                     .bindGroupLayouts = &made->layout});
    made->handle = wgpuDeviceCreateComputePipeline(
        gpu->device, &(WGPUComputePipelineDescriptor){
                         .layout = layout,
                         .compute = {.module = module, .entryPoint = {desc->entry, WGPU_STRLEN}}});
    wgpuPipelineLayoutRelease(layout);
    wgpuShaderModuleRelease(module);
    orr_status status = orr_gpu_scope_end(gpu, error);
    if (status == ORR_OK)
        *pipeline = made;
    else
        orr_gpu_pipeline_release(gpu, made);
    return status;
}

void orr_gpu_pipeline_release(orr_gpu *gpu, orr_gpu_pipeline *pipeline) {
    if (gpu->pipeline_in_pass == pipeline->handle)
        gpu->pipeline_in_pass = NULL;
    wgpuComputePipelineRelease(pipeline->handle);
    wgpuBindGroupLayoutRelease(pipeline->layout);
    free(pipeline);
}

orr_status orr_gpu_group_create(orr_gpu *gpu, orr_gpu_pipeline *pipeline,
                                const orr_gpu_range *ranges, orr_gpu_group **group,
                                orr_error *error) {
    WGPUBindGroupEntry entries[ORR_GPU_MAX_BINDINGS];
    for (uint32_t i = 0; i < pipeline->slot_count; i++)
        entries[i] = (WGPUBindGroupEntry){.binding = pipeline->bindings[i],
                                          .buffer = ranges[i].buffer->handle,
                                          .offset = ranges[i].offset,
                                          .size = ranges[i].bytes};
    orr_gpu_scope_begin(gpu);
    WGPUBindGroup made = wgpuDeviceCreateBindGroup(
        gpu->device, &(WGPUBindGroupDescriptor){.layout = pipeline->layout,
                                                .entryCount = pipeline->slot_count,
                                                .entries = entries});
    orr_status status = orr_gpu_scope_end(gpu, error);
    if (status == ORR_OK)
        *group = (orr_gpu_group *)made;
    else
        wgpuBindGroupRelease(made);
    return status;
}

void orr_gpu_group_release(orr_gpu *gpu, orr_gpu_group *group) {
    (void)gpu;
    wgpuBindGroupRelease((WGPUBindGroup)group);
}
