/* The part of showing a frame that needs no window. */
#ifndef ORR_CORE_PRESENT_H
#define ORR_CORE_PRESENT_H

#include "gpu/surface.h"

/* Draws as many pixels on a texture of 8-bit colour, and submits. `*blit` starts as NULL, serves
 * textures of one format, and is the caller's to release. */
orr_status orr_fill_frame(struct WGPUTextureImpl *texture, orr_view pixels, orr_gpu_blit **blit);

#endif
