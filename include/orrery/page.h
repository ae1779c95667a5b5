/* page.h: arrays on a web page's canvases, and its videos in arrays, with no trip through the host.
 *
 * Wasm only. Screens and sources are numbered by src/gpu/web/outlets.ts. Pixels are R, G, B and A
 * bytes at the start of an array of any type, in rows from the top. Both calls submit. */
#ifndef ORRERY_PAGE_H
#define ORRERY_PAGE_H

#include <orrery/array.h>

ORR_BEGIN_DECLARATIONS

/* The canvas takes this size, and ignores alpha. */
orr_status orr_page_show(uint32_t screen, orr_array *pixels, uint32_t width, uint32_t height);
/* A video's current frame, a bitmap or a canvas, stretched to this size. */
orr_status orr_page_capture(uint32_t source, orr_array *pixels, uint32_t width, uint32_t height);

ORR_END_DECLARATIONS
#endif
