/* The three panes. The picture and the result share a camera, so that they can be compared. */
#include "lenses.h"

enum { GROUND = 0x0b0d12 };

static orr_camera cameras[2];
static orr_array *pixels;

static orr_camera *camera_of(orr_lens_sight sight) {
    return &cameras[sight == ORR_LENS_SPECTRUM];
}

ORR_EXPORT(fit) orr_status fit(orr_lens_sight sight, uint32_t width, uint32_t height) {
    const orr_planes *picture;
    ORR_TRY(orr_lens_picture(shown_lens(), &picture));
    *camera_of(sight) = (orr_camera){.width = width, .height = height};
    orr_camera_fit(camera_of(sight), (double[3]){0},
                   (double[3]){picture->width, picture->height, 1});
    return ORR_OK;
}

ORR_EXPORT(pan) orr_status pan(orr_lens_sight sight, double dx, double dy) {
    orr_camera_pan(camera_of(sight), dx, dy);
    return ORR_OK;
}

ORR_EXPORT(zoom) orr_status zoom(orr_lens_sight sight, double factor, double x, double y) {
    orr_camera_zoom(camera_of(sight), factor, x, y);
    return ORR_OK;
}

ORR_EXPORT(draw)
orr_status draw(orr_lens_sight sight, uint32_t screen, uint32_t width, uint32_t height) {
    orr_camera camera = *camera_of(sight);
    camera.width = width;
    camera.height = height;
    ORR_TRY(studio_reserve_pixels(&pixels, width, height));
    ORR_TRY(orr_lens_render(shown_lens(), sight, &camera, (orr_pane){pixels, .ground = GROUND}));
    double corner[2];
    orr_camera_place(&camera, 0, 0, corner);
    reply_number("left", corner[0]);
    reply_number("top", corner[1]);
    reply_number("scale", camera.scale);
    return orr_page_show(screen, pixels, width, height);
}
