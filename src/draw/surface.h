/* What the kernels that draw cells share. */
#ifndef ORR_DRAW_SURFACE_H
#define ORR_DRAW_SURFACE_H

#include <orrery/draw.h>

/* Cells that one submission's rays may cross, to stay well under a desktop's watchdog. */
enum { ORR_CROSSINGS_A_SUBMISSION = 1 << 28 };

/* As surface.wgsl has it. */
typedef struct orr_surface {
    uint32_t size[3], first_word, pixels[2], planes, first_pixel_word;
} orr_surface;

/* Refuses cells that do not fit their words. */
orr_status orr_surface_of(orr_context *ctx, const orr_cells *cells, orr_picture_size size,
                          orr_surface *made);

extern const char orr_wgsl_surface[], orr_wgsl_rays[];

#endif
