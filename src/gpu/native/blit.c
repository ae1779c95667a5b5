/* The one render pipeline: from a buffer of pixels to a texture. */
#include "gpu/surface.h"

#include "gpu/native/native.h"

#include <stdlib.h>

struct orr_gpu_blit {
    WGPURenderPipeline pipeline;
};

orr_status orr_gpu_blit_create(orr_gpu *gpu, const char *source, WGPUTexture texture,
                               orr_gpu_blit **blit, orr_error *error) {
    orr_gpu_blit *made = malloc(sizeof *made);
    if (!made)
        return ORR_OUT_OF_MEMORY(error);
    WGPUColorTargetState target = {.format = wgpuTextureGetFormat(texture),
                                   .writeMask = WGPUColorWriteMask_All};
    bool encodes = target.format == WGPUTextureFormat_RGBA8UnormSrgb ||
                   target.format == WGPUTextureFormat_BGRA8UnormSrgb;
    orr_gpu_scope_begin(gpu);
    WGPUShaderSourceWGSL wgsl = {.chain.sType = WGPUSType_ShaderSourceWGSL,
                                 .code = {source, WGPU_STRLEN}};
    WGPUShaderModule module = wgpuDeviceCreateShaderModule(
        gpu->device, &(WGPUShaderModuleDescriptor){.nextInChain = &wgsl.chain});
    WGPUFragmentState fragment = {.module = module,
                                  .entryPoint = {encodes ? "decoded" : "as_it_is", WGPU_STRLEN},
                                  .targetCount = 1,
                                  .targets = &target};
    made->pipeline = wgpuDeviceCreateRenderPipeline(
        gpu->device, &(WGPURenderPipelineDescriptor){
                         .vertex = {.module = module, .entryPoint = {"cover", WGPU_STRLEN}},
                         .primitive = {.topology = WGPUPrimitiveTopology_TriangleList,
                                       .frontFace = WGPUFrontFace_CCW,
                                       .cullMode = WGPUCullMode_None},
                         .multisample = {.count = 1, .mask = UINT32_MAX},
                         .fragment = &fragment});
    wgpuShaderModuleRelease(module);
    orr_status status = orr_gpu_scope_end(gpu, error);
    if (status == ORR_OK)
        *blit = made;
    else
        orr_gpu_blit_release(made);
    return status;
}

void orr_gpu_blit_release(orr_gpu_blit *blit) {
    if (blit)
        wgpuRenderPipelineRelease(blit->pipeline);
    free(blit);
}

static void draw(orr_gpu *gpu, const orr_gpu_blit *blit, WGPUBindGroup group, WGPUTextureView view,
                 uint32_t width) {
    WGPURenderPassColorAttachment target = {.view = view,
                                            .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                            .loadOp = WGPULoadOp_Clear,
                                            .storeOp = WGPUStoreOp_Store};
    WGPURenderPassEncoder pass = wgpuCommandEncoderBeginRenderPass(
        orr_gpu_between_passes(gpu),
        &(WGPURenderPassDescriptor){.colorAttachmentCount = 1, .colorAttachments = &target});
    wgpuRenderPassEncoderSetPipeline(pass, blit->pipeline);
    wgpuRenderPassEncoderSetBindGroup(pass, 0, group, 0, NULL);
    wgpuRenderPassEncoderDraw(pass, 3, 1, 0, width);
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
}

orr_status orr_gpu_blit_draw(orr_gpu *gpu, const orr_gpu_blit *blit, WGPUTexture texture,
                             const orr_gpu_range *pixels, orr_error *error) {
    WGPUBindGroupEntry entry = {
        .buffer = pixels->buffer->handle, .offset = pixels->offset, .size = pixels->bytes};
    orr_gpu_scope_begin(gpu);
    WGPUBindGroupLayout layout = wgpuRenderPipelineGetBindGroupLayout(blit->pipeline, 0);
    WGPUBindGroup group = wgpuDeviceCreateBindGroup(
        gpu->device,
        &(WGPUBindGroupDescriptor){.layout = layout, .entryCount = 1, .entries = &entry});
    WGPUTextureView view = wgpuTextureCreateView(texture, NULL);
    orr_status status = orr_gpu_scope_end(gpu, error);
    if (status == ORR_OK)
        draw(gpu, blit, group, view, wgpuTextureGetWidth(texture));
    wgpuTextureViewRelease(view);
    wgpuBindGroupRelease(group);
    wgpuBindGroupLayoutRelease(layout);
    return status;
}
