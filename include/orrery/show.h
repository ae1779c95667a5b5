/* show.h: a picture on a screen, through a camera. Link orrery::draw.
 *
 *   orr_camera_fit(&camera, (double[3]){0}, (double[3]){640, 480, 1});
 *   orr_show(ctx, &(orr_show_desc){.picture = orr_whole(rgba), .width = 640, .height = 480},
 *            &camera, (orr_pane){.pixels = screen});
 *
 * A pixel of the screen is the mean of what it covers, so a picture is smooth when it is shrunk and
 * crisp when it is enlarged. Nothing waits. */
#ifndef ORRERY_SHOW_H
#define ORRERY_SHOW_H

#include <orrery/array.h>
#include <orrery/camera.h>

ORR_BEGIN_DECLARATIONS

/* Where a camera's pixels go: a rectangle of a screen, whose other pixels are left alone. */
typedef struct orr_pane {
    orr_array *pixels; /* ORR_U32: R, G, B and 255 from the low byte */
    uint32_t stride;   /* pixels in a row of the screen; 0: the camera's width */
    uint32_t x, y;     /* of the pane's first pixel */
    uint32_t ground;   /* 0xRRGGBB, around the picture */
} orr_pane;

typedef struct orr_show_desc {
    /* In rows, within a binding. ORR_U32 or ORR_U8 is R, G, B and straight alpha. ORR_F32 is grey,
     * and transparent where it is NaN. */
    orr_view picture;
    uint32_t width, height;
    float black, white; /* for ORR_F32; both 0: 0 and 1 */
    uint32_t checker; /* the side, on the screen, of the squares under it; 0: the ground is there */
    /* A point far brighter than its neighbours takes about three pixels each way, and is not
     * averaged out of sight, down to a scale of 1 / 15. */
    bool flare;
} orr_show_desc;

orr_status orr_show(orr_context *ctx, const orr_show_desc *desc, const orr_camera *camera,
                    orr_pane pane);

ORR_END_DECLARATIONS
#endif
