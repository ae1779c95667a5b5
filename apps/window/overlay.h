/* Rounded, translucent plates with text on them, laid over a frame on the GPU. */
#ifndef WIN_OVERLAY_H
#define WIN_OVERLAY_H

#include "draw/chart/lettering.h"

#include <orrery/array.h>

/* Set the first member. The rest is kept from frame to frame. */
typedef struct win_overlay {
    orr_context *ctx;
    orr_text
        strokes; /* of the next plate: add to them with orr_set_line. A pen's grey is 0xRRGGBB */
    orr_array *stroke_words, *ink;
} win_overlay;

typedef struct win_frame {
    orr_array *pixels;
    uint32_t width, height;
} win_frame;

typedef struct win_plate {
    float x, y, width, height; /* pixels; it may reach outside the frame */
    float corner, rim;         /* a radius, and a thickness */
    uint32_t fill, rim_colour; /* 0xAARRGGBB */
} win_plate;

/* Records the plate, with as much of the strokes as lies on it, and forgets those. */
orr_status win_overlay_lay(win_overlay *overlay, const win_plate *plate, win_frame frame);
void win_overlay_free(win_overlay *overlay);

#endif
