/* What the kernels that draw cells share. */
#ifndef ORR_DRAW_RASTER_H
#define ORR_DRAW_RASTER_H

#include <orrery/draw.h>

/* Cells that one submission's rays may cross, to stay well under a desktop's watchdog. */
enum { ORR_CROSSINGS_A_SUBMISSION = 1 << 28 };

/* As raster.wgsl has it. */
typedef struct orr_raster {
    uint32_t size[3], first_word, pixels[2], planes, first_pixel_word;
} orr_raster;

/* Refuses cells that do not fit their words. */
orr_status orr_raster_of(orr_context *ctx, const orr_cells *cells, orr_picture_size size,
                         orr_raster *made);

extern const char orr_wgsl_raster[], orr_wgsl_rays[];

#endif
