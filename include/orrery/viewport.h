/* viewport.h: a drawing on a screen, through a camera, as a paint program shows it.
 *
 *   orr_viewport_create(canvas, &viewport);
 *   orr_canvas_apply(canvas, &edit);
 *   orr_viewport_render(viewport, &(orr_viewport_desc){.camera = camera}, pixels);
 *
 * A viewport keeps what it has composed, at about the screen's resolution, and composes again only
 * the tiles that differ from those it last showed, or that come into sight. So its memory follows
 * the screen's size, not the canvas's. It leaves the canvas's damage alone, and a canvas may have
 * several. No call waits, unless tiles are past their budget. */
#ifndef ORRERY_VIEWPORT_H
#define ORRERY_VIEWPORT_H

#include <orrery/camera.h>
#include <orrery/compose.h>

ORR_BEGIN_DECLARATIONS

#define ORR_MAX_VIEWPORT_SIDE 8192

typedef struct orr_viewport orr_viewport;

/* It serves that canvas, whatever is done to it meanwhile. Destroy it before the canvas. */
orr_status orr_viewport_create(orr_canvas *canvas, orr_viewport **viewport);
/* Accepts NULL. */
void orr_viewport_destroy(orr_viewport *viewport);

/* Shows an edit as if it were applied, in place of any shown before, until the canvas is next
 * edited. Of a fill or a selection by colour it shows what they would take, under `tint`. NULL, or
 * a failure, leaves none. Cutting, copying, continuing, undoing and redoing are refused. */
orr_status orr_viewport_preview(orr_viewport *viewport, const orr_edit *edit, orr_colour tint);

typedef struct orr_viewport_desc {
    orr_camera camera; /* the canvas's corner is drawn at the nearest whole pixel of the screen */
    uint32_t frame;
    orr_onion onion;
    uint32_t only_layer; /* an id: that layer's own pixels, even if it is hidden. 0: all */
    orr_colour surround; /* of the canvas; its alpha is ignored */
    /* Pixels of the screen to one of a line; a chequer's side is eight such. 0: 1 */
    uint32_t line_width;
    bool grid;      /* between pixels, once each is eight lines wide */
    bool outline;   /* in dashes, inside the edge of what is at least half selected */
    uint32_t march; /* lines' widths that the dashes have moved along */
} orr_viewport_desc;

/* Records a frame into the start of an ORR_U32 array, in rows of the camera's width: R, G, B and
 * 255 from the low byte. Each is the mean of what it covers, over white and grey chequers. */
orr_status orr_viewport_render(orr_viewport *viewport, const orr_viewport_desc *desc,
                               orr_array *pixels);

/* The pixels of the canvas that it has composed, ever. */
uint64_t orr_viewport_composed(const orr_viewport *viewport);

ORR_END_DECLARATIONS
#endif
