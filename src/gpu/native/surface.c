/* A window's swap chain. wgpu-native aborts on a configuration that it dislikes, so only what the
 * surface says it can do is asked of it. */
#include "gpu/surface.h"

#include "base/size.h"
#include "gpu/native/native.h"

#include <stdlib.h>

struct orr_gpu_surface {
    WGPUSurface handle;
    WGPUSurfaceConfiguration configuration; /* of size 0 until the first frame */
    uint32_t longest_side;
};

static WGPUSurface create_handle(WGPUInstance instance, const orr_window *window) {
    WGPUSurfaceSourceXlibWindow x11 = {.chain.sType = WGPUSType_SurfaceSourceXlibWindow,
                                       .display = window->connection,
                                       .window = window->number};
    WGPUSurfaceSourceWaylandSurface wayland = {.chain.sType = WGPUSType_SurfaceSourceWaylandSurface,
                                               .display = window->connection,
                                               .surface = window->handle};
    WGPUSurfaceSourceMetalLayer metal = {.chain.sType = WGPUSType_SurfaceSourceMetalLayer,
                                         .layer = window->handle};
    WGPUSurfaceSourceWindowsHWND win32 = {.chain.sType = WGPUSType_SurfaceSourceWindowsHWND,
                                          .hinstance = window->connection,
                                          .hwnd = window->handle};
    const WGPUChainedStruct *sources[] = {[ORR_WINDOW_X11] = &x11.chain,
                                          [ORR_WINDOW_WAYLAND] = &wayland.chain,
                                          [ORR_WINDOW_METAL] = &metal.chain,
                                          [ORR_WINDOW_WIN32] = &win32.chain};
    return wgpuInstanceCreateSurface(
        instance, &(WGPUSurfaceDescriptor){.nextInChain = sources[window->system]});
}

/* Undefined if the adapter cannot present. Plain formats come first, as they keep every bit. */
static WGPUTextureFormat choose_format(WGPUSurface handle, WGPUAdapter adapter) {
    static const WGPUTextureFormat best_first[] = {
        WGPUTextureFormat_BGRA8Unorm, WGPUTextureFormat_RGBA8Unorm,
        WGPUTextureFormat_BGRA8UnormSrgb, WGPUTextureFormat_RGBA8UnormSrgb};
    WGPUTextureFormat chosen = WGPUTextureFormat_Undefined;
    WGPUSurfaceCapabilities can = {0};
    if (wgpuSurfaceGetCapabilities(handle, adapter, &can) != WGPUStatus_Success)
        return chosen;
    for (size_t rank = ORR_COUNT(best_first); rank-- > 0;)
        for (size_t i = 0; i < can.formatCount; i++)
            if (can.formats[i] == best_first[rank])
                chosen = best_first[rank];
    wgpuSurfaceCapabilitiesFreeMembers(can);
    return chosen;
}

orr_status orr_gpu_surface_create(orr_gpu *gpu, const orr_window *window, orr_gpu_surface **surface,
                                  orr_error *error) {
    if (!gpu->instance)
        return ORR_FAIL(error, ORR_INVALID,
                        "the device is yours, so make the surface yourself, and fill its textures "
                        "with orr_copy_to_texture");
    orr_gpu_surface *made = calloc(1, sizeof *made);
    if (!made)
        return ORR_OUT_OF_MEMORY(error);
    WGPULimits limits = {0};
    wgpuDeviceGetLimits(gpu->device, &limits);
    made->longest_side = limits.maxTextureDimension2D;
    made->handle = create_handle(gpu->instance, window);
    made->configuration =
        (WGPUSurfaceConfiguration){.device = gpu->device,
                                   .format = choose_format(made->handle, gpu->adapter),
                                   .usage = WGPUTextureUsage_RenderAttachment,
                                   .alphaMode = WGPUCompositeAlphaMode_Auto,
                                   .presentMode = WGPUPresentMode_Fifo};
    if (made->configuration.format == WGPUTextureFormat_Undefined) {
        orr_gpu_surface_release(made);
        return ORR_FAIL(error, ORR_UNSUPPORTED, "the adapter cannot present to this window");
    }
    *surface = made;
    return ORR_OK;
}

void orr_gpu_surface_release(orr_gpu_surface *surface) {
    wgpuSurfaceRelease(surface->handle);
    free(surface);
}

orr_status orr_gpu_surface_acquire(orr_gpu_surface *surface, uint32_t width, uint32_t height,
                                   WGPUTexture *texture, orr_error *error) {
    *texture = NULL;
    if (orr_max(width, height) > surface->longest_side)
        return ORR_FAIL(error, ORR_LIMIT,
                        "a window of %u x %u is past this adapter's limit of %u pixels a side",
                        width, height, surface->longest_side);
    WGPUSurfaceConfiguration *configuration = &surface->configuration;
    if (configuration->width != width || configuration->height != height) {
        configuration->width = width;
        configuration->height = height;
        wgpuSurfaceConfigure(surface->handle, configuration);
    }
    WGPUSurfaceTexture next = {.status = WGPUSurfaceGetCurrentTextureStatus_Error};
    wgpuSurfaceGetCurrentTexture(surface->handle, &next);
    switch (next.status) {
    case WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal:
    case WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal:
        *texture = next.texture;
        return ORR_OK;
    case WGPUSurfaceGetCurrentTextureStatus_Timeout:
        return ORR_OK;
    case WGPUSurfaceGetCurrentTextureStatus_Outdated:
        configuration->width = 0;
        return ORR_OK;
    default:
        return ORR_FAIL(error, ORR_GPU, "the window's surface was lost");
    }
}

void orr_gpu_surface_present(orr_gpu_surface *surface, WGPUTexture texture) {
    /* If this fails, the next acquisition says why. */
    (void)wgpuSurfacePresent(surface->handle);
    wgpuTextureRelease(texture);
}
