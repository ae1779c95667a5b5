/* Shows arrays of pixels on a window. */
#include "core/present.h"

#include "base/size.h"
#include "core/objects.h"
#include "gpu/surface.h"

#include <stdlib.h>

extern const char orr_wgsl_present[];

enum { PITCH_PIXELS = 64 };

struct orr_surface {
    orr_context *ctx;
    orr_gpu_surface *chain;
};

/* wgpu-native aborts on a window of another system than its own, and on a missing handle. */
static bool is_usable(const orr_window *window) {
#if defined(_WIN32)
    return window->system == ORR_WINDOW_WIN32 && window->connection && window->handle;
#elif defined(__APPLE__)
    return window->system == ORR_WINDOW_METAL && window->handle;
#else
    return window->connection && ((window->system == ORR_WINDOW_X11 && window->number != 0) ||
                                  (window->system == ORR_WINDOW_WAYLAND && window->handle));
#endif
}

orr_status orr_surface_create(orr_context *ctx, const orr_window *window, orr_surface **surface) {
    if (!ctx || !window || !surface)
        return ORR_FAIL(orr_error_of(ctx), ORR_INVALID, "orr_surface_create was given a NULL");
    *surface = NULL;
    if (!is_usable(window))
        return ORR_FAIL(&ctx->error, ORR_INVALID,
                        "the window lacks a handle, or is of a system that this platform has not");
    orr_surface *made = malloc(sizeof *made);
    if (!made)
        return ORR_OUT_OF_MEMORY(&ctx->error);
    made->ctx = ctx;
    orr_status status = orr_gpu_surface_create(ctx->gpu, window, &made->chain, &ctx->error);
    if (status == ORR_OK)
        *surface = made;
    else
        free(made);
    return status;
}

void orr_surface_destroy(orr_surface *surface) {
    if (!surface)
        return;
    orr_gpu_surface_release(surface->chain);
    free(surface);
}

orr_status orr_fill_frame(struct WGPUTextureImpl *texture, orr_array *pixels, uint32_t width,
                          uint32_t height) {
    orr_context *ctx = pixels->ctx;
    struct {
        uint32_t width, height, pitch, blue_first;
    } params = {width, height, (uint32_t)orr_round_up(width, PITCH_PIXELS),
                orr_gpu_texture_is_blue_first(texture)};
    orr_view source = {pixels, 0, (uint64_t)width * height}, texels;
    ORR_TRY(
        orr_scratch(ctx, ORR_SCRATCH_TEXELS, ORR_U32, (uint64_t)params.pitch * height, &texels));
    ORR_TRY(orr_launch(ctx,
                       &(orr_kernel_desc){.name = "present",
                                          .source = orr_wgsl_present,
                                          .includes = {orr_wgsl_threads}},
                       source.count,
                       &(orr_dispatch_desc){.bindings = {{"pixels", source}, {"texels", texels}},
                                            .params = &params,
                                            .params_size = sizeof params}));
    orr_gpu_range range;
    ORR_TRY(orr_view_range(texels, &range));
    orr_gpu_texture_copy(ctx->gpu, &(orr_texture_region){texture, .width = width, .height = height},
                         ORR_GPU_COPY_TO, &range, 4 * params.pitch);
    return orr_recorded(ctx, true);
}

orr_status orr_surface_show(orr_surface *surface, orr_array *pixels, uint32_t width,
                            uint32_t height, bool *shown) {
    orr_context *ctx = surface ? surface->ctx : NULL;
    if (!ctx || !shown || width == 0 || height == 0)
        return ORR_FAIL(orr_error_of(ctx), ORR_INVALID,
                        "orr_surface_show was given a NULL, or a size of 0");
    *shown = false;
    ORR_TRY(orr_check_view(ctx, "the pixels of a window",
                           (orr_view){pixels, 0, (uint64_t)width * height}, ORR_U32));
    /* The GPU need not idle while we wait for the screen. */
    ORR_TRY(orr_submit(ctx));
    struct WGPUTextureImpl *texture;
    ORR_TRY(orr_gpu_surface_acquire(surface->chain, width, height, &texture, &ctx->error));
    if (!texture)
        return ORR_OK;
    orr_status status = orr_fill_frame(texture, pixels, width, height);
    orr_gpu_surface_present(surface->chain, texture);
    *shown = status == ORR_OK;
    return status;
}
