/* The caller's textures. */
#include "gpu/native/native.h"

#include "base/size.h"

/* 0 for depth, stencil and compressed formats. */
static uint32_t bytes_of_texel(WGPUTextureFormat format) {
    switch (format) {
    case WGPUTextureFormat_R8Unorm:
    case WGPUTextureFormat_R8Snorm:
    case WGPUTextureFormat_R8Uint:
    case WGPUTextureFormat_R8Sint:
        return 1;
    case WGPUTextureFormat_R16Uint:
    case WGPUTextureFormat_R16Sint:
    case WGPUTextureFormat_R16Float:
    case WGPUTextureFormat_RG8Unorm:
    case WGPUTextureFormat_RG8Snorm:
    case WGPUTextureFormat_RG8Uint:
    case WGPUTextureFormat_RG8Sint:
        return 2;
    case WGPUTextureFormat_R32Float:
    case WGPUTextureFormat_R32Uint:
    case WGPUTextureFormat_R32Sint:
    case WGPUTextureFormat_RG16Uint:
    case WGPUTextureFormat_RG16Sint:
    case WGPUTextureFormat_RG16Float:
    case WGPUTextureFormat_RGBA8Unorm:
    case WGPUTextureFormat_RGBA8UnormSrgb:
    case WGPUTextureFormat_RGBA8Snorm:
    case WGPUTextureFormat_RGBA8Uint:
    case WGPUTextureFormat_RGBA8Sint:
    case WGPUTextureFormat_BGRA8Unorm:
    case WGPUTextureFormat_BGRA8UnormSrgb:
    case WGPUTextureFormat_RGB10A2Uint:
    case WGPUTextureFormat_RGB10A2Unorm:
    case WGPUTextureFormat_RG11B10Ufloat:
    case WGPUTextureFormat_RGB9E5Ufloat:
        return 4;
    case WGPUTextureFormat_RG32Float:
    case WGPUTextureFormat_RG32Uint:
    case WGPUTextureFormat_RG32Sint:
    case WGPUTextureFormat_RGBA16Uint:
    case WGPUTextureFormat_RGBA16Sint:
    case WGPUTextureFormat_RGBA16Float:
        return 8;
    case WGPUTextureFormat_RGBA32Float:
    case WGPUTextureFormat_RGBA32Uint:
    case WGPUTextureFormat_RGBA32Sint:
        return 16;
    default:
        return 0;
    }
}

static orr_status try_view(orr_gpu *gpu, WGPUTexture texture, const WGPUTextureViewDescriptor *desc,
                           orr_error *error) {
    orr_gpu_scope_begin(gpu);
    wgpuTextureViewRelease(wgpuTextureCreateView(texture, desc));
    return orr_gpu_scope_end(gpu, error);
}

/* As with a buffer, only its own device hears of a view that cannot be made. */
static orr_status check_sound(orr_gpu *gpu, WGPUTexture texture, orr_error *error) {
    WGPUTextureViewDescriptor past_the_last_level = {.baseMipLevel =
                                                         wgpuTextureGetMipLevelCount(texture),
                                                     .mipLevelCount = 1,
                                                     .arrayLayerCount = 1};
    if (try_view(gpu, texture, &past_the_last_level, NULL) == ORR_OK)
        return ORR_FAIL(error, ORR_INVALID, "the texture belongs to another device");
    orr_error refusal;
    if (try_view(gpu, texture, NULL, &refusal) != ORR_OK)
        return ORR_FAIL(error, ORR_INVALID, "the texture cannot be used: %s", refusal.message);
    return ORR_OK;
}

static uint32_t at_level(uint32_t size, uint32_t mip_level) {
    return (uint32_t)orr_max(size >> orr_min(mip_level, 31), 1);
}

static orr_status fit_region(orr_texture_region *region, orr_error *error) {
    WGPUTexture texture = region->texture;
    if (region->mip_level >= wgpuTextureGetMipLevelCount(texture))
        return ORR_FAIL(error, ORR_INVALID, "the texture has no mip level %u", region->mip_level);
    uint32_t width = at_level(wgpuTextureGetWidth(texture), region->mip_level);
    uint32_t height = at_level(wgpuTextureGetHeight(texture), region->mip_level);
    uint32_t layers = wgpuTextureGetDepthOrArrayLayers(texture);
    if (wgpuTextureGetDimension(texture) == WGPUTextureDimension_3D)
        layers = at_level(layers, region->mip_level);
    if (region->x >= width || region->width > width - region->x || region->y >= height ||
        region->height > height - region->y || region->layer >= layers)
        return ORR_FAIL(
            error, ORR_INVALID,
            "the region reaches outside the texture's %u x %u x %u texels at that level", width,
            height, layers);
    region->width = region->width ? region->width : width - region->x;
    region->height = region->height ? region->height : height - region->y;
    return ORR_OK;
}

orr_status orr_gpu_texture_check(orr_gpu *gpu, orr_texture_region *region, orr_gpu_need need,
                                 uint32_t *texel_bytes, orr_error *error) {
    WGPUTexture texture = region->texture;
    bool to = need == ORR_GPU_COPY_TO;
    if (!(wgpuTextureGetUsage(texture) &
          (to ? WGPUTextureUsage_CopyDst : WGPUTextureUsage_CopySrc)))
        return ORR_FAIL(error, ORR_INVALID, "the texture lacks the usage %s",
                        to ? "CopyDst" : "CopySrc");
    *texel_bytes = bytes_of_texel(wgpuTextureGetFormat(texture));
    if (*texel_bytes == 0)
        return ORR_FAIL(
            error, ORR_UNSUPPORTED,
            "the texture's format, 0x%x, is none of WebGPU's uncompressed colour formats",
            (unsigned)wgpuTextureGetFormat(texture));
    if (wgpuTextureGetSampleCount(texture) != 1)
        return ORR_FAIL(error, ORR_INVALID, "the texture is multisampled; resolve it first");
    ORR_TRY(fit_region(region, error));
    return check_sound(gpu, texture, error);
}

void orr_gpu_texture_copy(orr_gpu *gpu, const orr_texture_region *region, orr_gpu_need need,
                          const orr_gpu_range *texels, uint32_t pitch) {
    WGPUTexelCopyBufferInfo buffer = {.layout = {texels->offset, pitch, region->height},
                                      .buffer = texels->buffer->handle};
    WGPUTexelCopyTextureInfo texture = {.texture = region->texture,
                                        .mipLevel = region->mip_level,
                                        .origin = {region->x, region->y, region->layer},
                                        .aspect = WGPUTextureAspect_All};
    WGPUExtent3D size = {region->width, region->height, 1};
    WGPUCommandEncoder encoder = orr_gpu_between_passes(gpu);
    if (need == ORR_GPU_COPY_TO)
        wgpuCommandEncoderCopyBufferToTexture(encoder, &buffer, &texture, &size);
    else
        wgpuCommandEncoderCopyTextureToBuffer(encoder, &texture, &buffer, &size);
}
