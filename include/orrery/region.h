/* region.h: asking a canvas about its clipboard, its selection and a press, without waiting.
 *
 *   orr_region_ticket *ticket;
 *   orr_region_ask_runs(canvas, &ticket);
 *   ...apply edits, draw a frame...
 *   if (orr_region_poll(ticket, &ready) == ORR_OK && ready) {
 *       if (orr_region_is_current(ticket))
 *           orr_region_take_runs(ticket, &runs, &count);
 *       orr_region_release(ticket);
 *   }
 *
 * A ticket answers for the canvas as it stood when asked, whatever is edited, undone or copied
 * afterwards. Release it before destroying the canvas. */
#ifndef ORRERY_REGION_H
#define ORRERY_REGION_H

#include <orrery/canvas.h>

ORR_BEGIN_DECLARATIONS

#define ORR_MAX_PRESS_REACH 250      /* of a press's `gap` and `grow` */
#define ORR_MAX_SELECTION_RADIUS 250 /* to grow, shrink or feather by */
#define ORR_MAX_RUNS (1 << 26)
#define ORR_MAX_CLIPBOARD_PIXELS (1 << 28) /* in the box around it, to hand to the host */

typedef struct orr_region_ticket orr_region_ticket;

/* Pixels side by side in a row that are selected to the same degree, from 1 to 255. */
typedef struct orr_pixel_run {
    uint32_t y, x, length, coverage;
} orr_pixel_run;

/* Refused if nothing has been cut or copied. */
orr_status orr_region_ask_clipboard(orr_canvas *canvas, orr_region_ticket **ticket);
/* With no selection there are no runs. */
orr_status orr_region_ask_runs(orr_canvas *canvas, orr_region_ticket **ticket);
/* How many pixels would this ORR_EDIT_FILL or ORR_EDIT_SELECT_COLOUR take? It is not applied. */
orr_status orr_region_ask_count(orr_canvas *canvas, const orr_edit *edit,
                                orr_region_ticket **ticket);

/* Runs take two trips to the GPU, and a poll starts the second. */
orr_status orr_region_poll(orr_region_ticket *ticket, bool *ready);
/* For waiting in a page, see orr_read_wait. */
orr_status orr_region_wait(orr_region_ticket *ticket);
/* Ready or not. Accepts NULL. */
void orr_region_release(orr_region_ticket *ticket);

/* The version of orr_canvas_state that it answers for. */
uint64_t orr_region_version(const orr_region_ticket *ticket);
/* Has the canvas had no edit since, not even an undo or a copy? */
bool orr_region_is_current(const orr_region_ticket *ticket);

/* Each takes the answer from a ready ticket of its own kind. */

/* 8-bit RGBA from malloc, cut down to what is not fully transparent, and where that lay on the
 * canvas. If nothing is left, the image is 0 x 0 with NULL pixels. */
orr_status orr_region_take_image(orr_region_ticket *ticket, orr_image *image, orr_rect *place);
/* From malloc, or NULL if there are none: row by row, and each as long as it can be. */
orr_status orr_region_take_runs(orr_region_ticket *ticket, orr_pixel_run **runs, size_t *count);
orr_status orr_region_take_count(orr_region_ticket *ticket, uint64_t *pixels);

/* Records laying `tint` over what this ORR_EDIT_FILL or ORR_EDIT_SELECT_COLOUR would take. `pixels`
 * is ORR_U32, and starts with a rectangle of the composed canvas, in rows of its width. The drawing
 * does not change. */
orr_status orr_region_preview(orr_canvas *canvas, const orr_edit *edit, orr_colour tint,
                              orr_rect rect, orr_array *pixels);

ORR_END_DECLARATIONS
#endif
