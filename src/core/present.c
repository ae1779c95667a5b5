/* Shows arrays of pixels on a window. */
#include "core/present.h"

#include "core/objects.h"

#include <stdlib.h>

extern const char orr_wgsl_present[];

struct orr_surface {
    orr_context *ctx;
    orr_gpu_surface *chain;
    orr_gpu_blit *blit;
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
    *made = (orr_surface){.ctx = ctx};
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
    orr_gpu_blit_release(surface->blit);
    orr_gpu_surface_release(surface->chain);
    free(surface);
}

orr_status orr_fill_frame(struct WGPUTextureImpl *texture, orr_view pixels, orr_gpu_blit **blit) {
    orr_context *ctx = pixels.array->ctx;
    if (!*blit) {
        ORR_TRY(orr_gpu_blit_create(ctx->gpu, orr_wgsl_present, texture, blit, &ctx->error));
        if (ctx->desc.on_shader)
            ctx->desc.on_shader(ctx->desc.user, "present", orr_wgsl_present);
    }
    orr_gpu_range range;
    ORR_TRY(orr_check_use(pixels.array, ORR_GPU_BIND));
    ORR_TRY(orr_view_range(pixels, &range));
    ORR_TRY(orr_gpu_blit_draw(ctx->gpu, *blit, texture, &range, &ctx->error));
    return orr_recorded(ctx, true);
}

orr_status orr_surface_show(orr_surface *surface, orr_array *pixels, uint32_t width,
                            uint32_t height, bool *shown) {
    orr_context *ctx = surface ? surface->ctx : NULL;
    if (!ctx || !shown || width == 0 || height == 0)
        return ORR_FAIL(orr_error_of(ctx), ORR_INVALID,
                        "orr_surface_show was given a NULL, or a size of 0");
    *shown = false;
    orr_view frame = {pixels, 0, (uint64_t)width * height};
    ORR_TRY(orr_check_view(ctx, "the pixels of a window", frame, ORR_U32));
    /* The GPU need not idle while we wait for the screen. */
    ORR_TRY(orr_submit(ctx));
    struct WGPUTextureImpl *texture;
    ORR_TRY(orr_gpu_surface_acquire(surface->chain, width, height, &texture, &ctx->error));
    if (!texture)
        return ORR_OK;
    orr_status status = orr_fill_frame(texture, frame, &surface->blit);
    orr_gpu_surface_present(surface->chain, texture);
    *shown = status == ORR_OK;
    return status;
}
