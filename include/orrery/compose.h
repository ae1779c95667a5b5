/* compose.h: a drawing as it is seen: on the GPU, as one colour, or on the host.
 *
 *   orr_vector_create(ctx, ORR_U32, width * height, &picture);
 *   orr_canvas_apply(canvas, &edit);
 *   orr_compose_damage(canvas, NULL, picture, NULL);    // only what the edit touched
 *
 * Layers are composed as the W3C's Compositing and Blending says, in whole numbers, so that every
 * adapter gives the same. A pixel is an orr_colour, and rows run from the top. Where nothing shows,
 * and outside the canvas, it is all zeros. docs/layers.md has the details. */
#ifndef ORRERY_COMPOSE_H
#define ORRERY_COMPOSE_H

#include <orrery/canvas.h>

ORR_BEGIN_DECLARATIONS

/* ---- On the GPU. Neither call waits, unless tiles are past their budget. ---- */

#define ORR_MAX_ONION_FRAMES 16

/* Neighbouring frames of the animated layers, faint, beneath the lowest with paint in them. */
typedef struct orr_onion {
    uint32_t before, after;
    /* Each takes the place of the frames' own colours, as far as its alpha says. */
    orr_colour tint_before, tint_after;
    float opacity; /* of the nearest frames, from which the rest fade evenly; 0: a half */
} orr_onion;

typedef struct orr_compose_desc {
    uint32_t frame;
    orr_rect rect; /* all zeros: the canvas */
    orr_onion onion;
} orr_compose_desc;

/* To the start of an ORR_U32 array, in rows of the rectangle's width. */
orr_status orr_compose(orr_canvas *canvas, const orr_compose_desc *desc, orr_array *pixels);

/* Keeps a picture of the whole canvas, in its current frame, up to date: takes the canvas's damage,
 * and composes that part again. A new canvas is damaged all over. Start any other picture with
 * orr_compose, and call that again when the onion skin changes. `onion` and `changed` may be NULL.
 */
orr_status orr_compose_damage(orr_canvas *canvas, const orr_onion *onion, orr_array *picture,
                              orr_rect *changed);

/* ---- Picking a colour ---- */

typedef struct orr_pick orr_pick;

/* Of the current frame: the current layer's own pixel, or all layers as they are seen. Never waits.
 * Release it before the canvas is destroyed. */
orr_status orr_pick_begin(orr_canvas *canvas, int32_t x, int32_t y, bool all_layers,
                          orr_pick **pick);

typedef struct orr_picked {
    bool ready;
    bool current;      /* no edit, undoing included, has come since; if one has, pick again */
    uint64_t version;  /* of the canvas when it was asked */
    orr_colour colour; /* as it was then */
} orr_picked;

/* For waiting in a page, see orr_read_wait. */
orr_status orr_pick_take(orr_pick *pick, bool wait, orr_picked *picked);
/* Ready or not. Accepts NULL. */
void orr_pick_release(orr_pick *pick);

/* ---- To the host, a band at a time, in a few MiB of GPU memory. These wait. ---- */

#define ORR_MAX_ENLARGEMENT 64

typedef enum orr_export_source {
    ORR_EXPORT_FRAME,  /* composed, in the canvas's coordinates */
    ORR_EXPORT_CEL,    /* one layer's exact bytes, in the layer's own coordinates */
    ORR_EXPORT_WASHES, /* the same of watercolour's record, whose words are not colours */
} orr_export_source;

typedef struct orr_export_desc {
    orr_export_source source;
    uint32_t frame;
    uint32_t layer;  /* an index, for a cel or its washes */
    orr_rect rect;   /* all zeros: orr_export_bounds */
    uint32_t scale;  /* each pixel becomes a square of so many a side; 0: 1 */
    orr_onion onion; /* of a frame */
} orr_export_desc;

/* The canvas, for a frame. Otherwise whole tiles around all that was written, which may have been
 * erased since; all zeros if nothing was, or there is no such layer or frame. */
orr_rect orr_export_bounds(const orr_canvas *canvas, const orr_export_desc *desc);

/* Before it first enlarges, an exporter tries the GPU on four plain colours. */
typedef struct orr_exporter orr_exporter;

typedef enum orr_enlarged {
    ORR_NOT_ENLARGED,
    ORR_ENLARGED_ON_GPU,
    ORR_ENLARGED_ON_CPU, /* as the GPU failed its trial */
} orr_enlarged;

/* It serves that canvas, whatever is done to it meanwhile. */
orr_status orr_exporter_create(orr_canvas *canvas, orr_exporter **exporter);
/* Accepts NULL. */
void orr_exporter_destroy(orr_exporter *exporter);

/* Is handed whole rows, from the top, of 4 channels and 8 bits, valid during the call. It must not
 * edit the canvas. Any status but ORR_OK ends the export, and is passed on. */
typedef struct orr_band_sink {
    orr_status (*take)(void *user, uint32_t first_row, const orr_image *band);
    void *user;
} orr_band_sink;

/* `way` may be NULL, here and below. */
orr_status orr_export_bands(orr_exporter *exporter, const orr_export_desc *desc, orr_band_sink sink,
                            orr_enlarged *way);
/* All in one image, whose pixels are from malloc; 0 x 0 and NULL for empty bounds. One of more than
 * `max_bytes` is refused; 0 is no limit. */
orr_status orr_export_image(orr_exporter *exporter, const orr_export_desc *desc, uint64_t max_bytes,
                            orr_image *image, orr_enlarged *way);

ORR_END_DECLARATIONS
#endif
