/* What Orrery asks of WebGPU in order to fill a window. Only native/ answers it. */
#ifndef ORR_GPU_SURFACE_H
#define ORR_GPU_SURFACE_H

#include "gpu/interop.h"

#include <orrery/surface.h>

typedef struct orr_gpu_surface orr_gpu_surface;

orr_status orr_gpu_surface_create(orr_gpu *gpu, const orr_window *window, orr_gpu_surface **surface,
                                  orr_error *error);
void orr_gpu_surface_release(orr_gpu_surface *surface);

/* The texture of the next frame, or NULL if there is none just now. */
orr_status orr_gpu_surface_acquire(orr_gpu_surface *surface, uint32_t width, uint32_t height,
                                   struct WGPUTextureImpl **texture, orr_error *error);
/* Presents the texture and releases it. The work that fills it must have been submitted. */
void orr_gpu_surface_present(orr_gpu_surface *surface, struct WGPUTextureImpl *texture);

typedef struct orr_gpu_blit orr_gpu_blit;

/* For textures of this one's format. The source is core/present.wgsl. */
orr_status orr_gpu_blit_create(orr_gpu *gpu, const char *source, struct WGPUTextureImpl *texture,
                               orr_gpu_blit **blit, orr_error *error);
/* Accepts NULL. */
void orr_gpu_blit_release(orr_gpu_blit *blit);
/* Records a pass that covers the texture with as many pixels. */
orr_status orr_gpu_blit_draw(orr_gpu *gpu, const orr_gpu_blit *blit,
                             struct WGPUTextureImpl *texture, const orr_gpu_range *pixels,
                             orr_error *error);

#endif
