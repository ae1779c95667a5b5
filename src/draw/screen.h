/* Cells through a camera, in colour. */
#ifndef ORR_DRAW_SCREEN_H
#define ORR_DRAW_SCREEN_H

#include "draw/optics.h"

#include <orrery/draw.h>

/* As screen.wgsl has them. */
typedef enum orr_colouring { ORR_BY_PALETTE, ORR_BY_GRADIENT, ORR_BY_STATE } orr_colouring;

typedef struct orr_screen_desc {
    orr_cells cells;
    orr_stage stage; /* its origin and size are taken from the cells */
    uint32_t layer;  /* of a flat view */
    orr_colouring colouring;
    uint32_t inks[3]; /* 0xRRGGBB: a gradient's ends, or the colours of three states */
    bool graded[3];   /* the axes that a gradient runs along */
} orr_screen_desc;

static inline uint32_t orr_hex_colour(const uint8_t rgb[3]) {
    return (uint32_t)rgb[0] << 16 | (uint32_t)rgb[1] << 8 | rgb[2];
}

/* `pixels` is ORR_U32, with room for the camera's screen, which is not empty. */
orr_status orr_draw_screen(orr_context *ctx, const orr_screen_desc *desc, const orr_camera *camera,
                           orr_view pixels);

#endif
