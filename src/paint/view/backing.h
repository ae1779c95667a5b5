/* What a viewport has composed: the blocks of the canvas that are in sight, reduced by a power of
 * two. They lie in slots that wrap both ways, so that a pan composes only what it uncovers. */
#ifndef ORR_PAINT_VIEW_BACKING_H
#define ORR_PAINT_VIEW_BACKING_H

#include "paint/canvas.h"

#include <orrery/viewport.h>

enum { ORR_BLOCK = 512 };

typedef struct orr_slot {
    orr_rect block; /* that it holds, on the canvas */
    orr_rect stale; /* the part of that to compose again */
    bool painted;   /* its texels may not be all zeros */
} orr_slot;

typedef struct orr_backing {
    orr_canvas *canvas;
    orr_rect whole; /* the canvas, as it was */
    int32_t level;  /* a texel stands for a square of 2^level pixels a side */
    int32_t columns, rows;
    orr_slot *slots;
    orr_array *texels, *piece;

    orr_drawing *drawing; /* that the slots show; holding it keeps its tiles for comparison */
    uint32_t frame;
    orr_onion onion;
    uint64_t composed;
} orr_backing;

/* Brings all that the camera sees up to date. `corner` is the place at the screen's own. */
orr_status orr_backing_update(orr_backing *backing, const orr_drawing *drawing,
                              const orr_viewport_desc *desc, const double corner[2]);
void orr_backing_free(orr_backing *backing);

#endif
