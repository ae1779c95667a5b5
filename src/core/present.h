/* The part of showing a frame that needs no window. */
#ifndef ORR_CORE_PRESENT_H
#define ORR_CORE_PRESENT_H

#include <orrery/interop.h>

/* Fills a texture of that size, whose format is 8-bit RGBA or BGRA, and submits. */
orr_status orr_fill_frame(struct WGPUTextureImpl *texture, orr_array *pixels, uint32_t width,
                          uint32_t height);

#endif
