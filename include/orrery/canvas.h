/* canvas.h: a drawing that lives on the GPU: layers, frames, a selection, and their history.
 *
 *   orr_canvas_create(ctx, &(orr_canvas_desc){.width = 1024, .height = 768}, &canvas);
 *   orr_canvas_apply(canvas, &(orr_edit){ORR_EDIT_STROKE,
 *       .stroke = {.colour = {0, 0, 0, 255}, .size = 8}, .points = points, .point_count = 20});
 *   orr_canvas_apply(canvas, &(orr_edit){.kind = ORR_EDIT_UNDO});
 *
 * Layers are tiles of 64 x 64 pixels that exist only where there is paint. An edit waits for the
 * GPU only if tiles are past their budget, and one that fails leaves the drawing as it was.
 * compose.h shows a drawing, and drawing_files.h opens and saves one. Messages are left on the
 * context. */
#ifndef ORRERY_CANVAS_H
#define ORRERY_CANVAS_H

#include <orrery/array.h>
#include <orrery/edit.h>

ORR_BEGIN_DECLARATIONS

typedef struct orr_canvas orr_canvas;

typedef struct orr_canvas_desc {
    uint32_t width, height;
    /* GPU memory for tiles, past which the least recently used are packed into host memory.
     * 0: 384 MiB. A page that cannot wait for that goes over for a while. */
    uint64_t tile_bytes;
    /* The oldest steps are forgotten once those kept have written more tiles than this, a fill
     * counting as all that it could have reached. The last step always stays. 0: 4 GiB. */
    uint64_t undo_bytes;
    /* Told each edit that succeeds. Applied to a canvas as this one began, they give the same
     * drawing. */
    void (*on_edit)(void *user, const orr_edit *edit);
    void *user;
} orr_canvas_desc;

/* It has one frame of 100 ms, and one empty layer. */
orr_status orr_canvas_create(orr_context *ctx, const orr_canvas_desc *desc, orr_canvas **canvas);
/* Accepts NULL. */
void orr_canvas_destroy(orr_canvas *canvas);

orr_status orr_canvas_apply(orr_canvas *canvas, const orr_edit *edit);

typedef struct orr_canvas_state {
    uint32_t width, height;
    uint32_t layer_count, frame_count;
    uint32_t layer, frame; /* the current ones, as indices */
    bool has_selection;
    uint32_t undo_steps, redo_steps;
    uint64_t version; /* goes up with each edit, undoing too */
} orr_canvas_state;

orr_canvas_state orr_canvas_describe(const orr_canvas *canvas);

/* From the bottom up, a group before what it holds; then NULL. Valid until the next edit. */
const orr_layer *orr_canvas_layer(const orr_canvas *canvas, uint32_t index);
/* In milliseconds; 0 for a frame that is not there. */
uint32_t orr_canvas_duration(const orr_canvas *canvas, uint32_t frame);

/* The part of the canvas that may look different since this was last called. */
orr_rect orr_canvas_take_damage(orr_canvas *canvas);

/* Takes in what the GPU has said of recent tiles, frees those that turned out empty or unchanged,
 * and packs those long unused. Edits do so too; call it when idle. */
orr_status orr_canvas_tidy(orr_canvas *canvas, bool wait);

typedef struct orr_canvas_memory {
    uint64_t resident_bytes; /* of tiles on the GPU, history included */
    uint64_t pool_bytes;     /* set aside for them */
    uint64_t packed_bytes;   /* on the host */
} orr_canvas_memory;

orr_canvas_memory orr_canvas_measure(const orr_canvas *canvas);

ORR_END_DECLARATIONS
#endif
