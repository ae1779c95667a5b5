/* draw.h: pictures of cells, made on the GPU from the memory that the simulation uses.
 *
 * A picture is an ORR_U8 array of shades, shaped (height, stride), where the stride is the width
 * rounded up to a multiple of 4. orr_draw_palette colours the shades. */
#ifndef ORRERY_DRAW_H
#define ORRERY_DRAW_H

#include <orrery/array.h>
#include <orrery/codecs.h>

ORR_BEGIN_DECLARATIONS

/* Bit planes on the GPU, laid out as an orr_grid's words. */
typedef struct orr_cells {
    orr_view words;    /* ORR_U32, in an array that fits a binding; the view may start anywhere */
    uint32_t size[3];  /* along x, y and z */
    uint32_t states;   /* 2 to 256, which sets the planes */
    int64_t origin[3]; /* the coordinates of the first cell */
} orr_cells;

typedef struct orr_flat_desc {
    orr_cells cells;
    int64_t x, y;           /* the first cell shown; what lies outside the cells is dead */
    uint32_t width, height; /* cells shown of each layer */
    /* Either a pixel shows the density of `shrink` cells each way, or a cell takes `zoom` pixels
     * each way. 0 is 1. */
    uint32_t shrink, zoom;
    /* Layers from `first_layer`, side by side in a nearly square sheet. A count of 0 is 1. */
    uint32_t first_layer, layers;
} orr_flat_desc;

typedef struct orr_picture_size {
    uint64_t width, height;
} orr_picture_size;

orr_picture_size orr_flat_size(const orr_flat_desc *desc);
orr_status orr_draw_flat(orr_context *ctx, const orr_flat_desc *desc, orr_array *picture);

/* Shaded cubes seen from above a corner, filling a picture of this size. */
orr_status orr_draw_volume(orr_context *ctx, const orr_cells *cells, orr_picture_size size,
                           orr_array *picture);

orr_status orr_picture_create(orr_context *ctx, orr_picture_size size, orr_array **picture);

/* Shade 0 is the dark ground and 255 a live cell. Dying cells are darker than half. */
orr_palette orr_draw_palette(void);

ORR_END_DECLARATIONS
#endif
