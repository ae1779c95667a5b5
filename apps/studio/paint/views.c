/* The drawing as the page shows it: on the stage through a camera, and in thumbnails. */
#include "paint/views.h"

#include "paint/easel.h"
#include "shared/bridge.h"

#include <orrery/read.h>
#include <orrery/viewport.h>

#include <math.h>
#include <stdlib.h>

/* Each has its own viewport, as one is quickest when it shows much the same as it last did. */
typedef enum view { STAGE, FRAME_THUMBNAIL, LAYER_THUMBNAIL, VIEWS } view;

static const double least_scale = 1.0 / 256, most_scale = 128;
static const orr_colour surround = {11, 13, 18, 255};

static orr_viewport *viewports[VIEWS];
static orr_array *pixels;
static orr_camera camera = {.width = 1, .height = 1, .scale = 1};
static orr_colour preview_tint;

void views_close(void) {
    for (int i = 0; i < VIEWS; i++) {
        orr_viewport_destroy(viewports[i]);
        viewports[i] = NULL;
    }
}

static orr_status open_view(view which) {
    return viewports[which] ? ORR_OK : orr_viewport_create(easel_canvas(), &viewports[which]);
}

static orr_status render(view which, const orr_viewport_desc *desc) {
    ORR_TRY(open_view(which));
    ORR_TRY(studio_reserve_pixels(&pixels, desc->camera.width, desc->camera.height));
    return orr_viewport_render(viewports[which], desc, pixels);
}

/* ---- The camera ---- */

/* Keeps some of the drawing in sight, and tells where its corner is on the screen. */
static orr_status settle_camera(void) {
    orr_canvas_state state = orr_canvas_describe(easel_canvas());
    camera.centre[0] = fmin(fmax(camera.centre[0], 0), state.width);
    camera.centre[1] = fmin(fmax(camera.centre[1], 0), state.height);
    double corner[2];
    orr_camera_place(&camera, 0, 0, corner);
    reply_number("left", -round(corner[0] * camera.scale));
    reply_number("top", -round(corner[1] * camera.scale));
    reply_number("scale", camera.scale);
    return ORR_OK;
}

ORR_EXPORT(resize) orr_status resize(uint32_t width, uint32_t height) {
    camera.width = width;
    camera.height = height;
    return settle_camera();
}

ORR_EXPORT(pan) orr_status pan(double dx, double dy) {
    orr_camera_pan(&camera, dx, dy);
    return settle_camera();
}

ORR_EXPORT(zoom) orr_status zoom(double factor, double x, double y) {
    double scale = fmin(fmax(camera.scale * factor, least_scale), most_scale);
    orr_camera_zoom(&camera, scale / camera.scale, x, y);
    return settle_camera();
}

/* With a margin, and at a whole scale if that costs little, as pixels are then sharp. */
ORR_EXPORT(fit) orr_status fit(void) {
    orr_canvas_state state = orr_canvas_describe(easel_canvas());
    orr_camera_fit(&camera, (double[3]){0}, (double[3]){state.width, state.height, 1});
    double scale = fmin(0.95 * camera.scale, most_scale);
    camera.scale = floor(scale) >= 0.8 * scale ? floor(scale) : fmax(scale, least_scale);
    return settle_camera();
}

/* ---- Pictures ---- */

static orr_status preview_edit(const orr_edit *edit) {
    return orr_viewport_preview(viewports[STAGE], edit, preview_tint);
}

/* An empty script shows none. The tint is 0xRRGGBBAA. */
ORR_EXPORT(preview) orr_status preview(const char *script, uint32_t tint) {
    preview_tint = (orr_colour){(uint8_t)(tint >> 24), (uint8_t)(tint >> 16), (uint8_t)(tint >> 8),
                                (uint8_t)tint};
    ORR_TRY(open_view(STAGE));
    ORR_TRY(preview_edit(NULL));
    return easel_each_edit(script, preview_edit);
}

/* Any frame past the last means the current one. */
ORR_EXPORT(show)
orr_status show(uint32_t screen, uint32_t frame, uint32_t before, uint32_t after, float opacity,
                uint32_t line_width, bool grid, uint32_t march) {
    orr_canvas_state state = orr_canvas_describe(easel_canvas());
    ORR_TRY(render(STAGE, &(orr_viewport_desc){
                              .camera = camera,
                              .frame = frame < state.frame_count ? frame : state.frame,
                              .onion = {before, after, {255, 0, 0, 255}, {0, 0, 255, 255}, opacity},
                              .surround = surround,
                              .line_width = line_width,
                              .grid = grid,
                              .outline = true,
                              .march = march,
                          }));
    return orr_page_show(screen, pixels, camera.width, camera.height);
}

/* Of one layer, by its id, or with 0 of all. */
ORR_EXPORT(thumbnail)
orr_status thumbnail(uint32_t frame, uint32_t layer, uint32_t width, uint32_t height) {
    orr_canvas_state state = orr_canvas_describe(easel_canvas());
    orr_viewport_desc desc = {
        .camera = {.width = width,
                   .height = height,
                   .centre = {state.width / 2.0, state.height / 2.0},
                   .scale = fmin((double)width / state.width, (double)height / state.height)},
        .frame = frame,
        .only_layer = layer,
        .surround = surround};
    ORR_TRY(render(layer ? LAYER_THUMBNAIL : FRAME_THUMBNAIL, &desc));
    size_t count = (size_t)width * height, size = count * sizeof(orr_colour);
    void *bytes = malloc(size);
    if (!bytes)
        return ORR_OUT_OF_MEMORY(studio_error());
    orr_status status = orr_read_now((orr_view){pixels, 0, count}, bytes, size);
    if (status == ORR_OK)
        reply_bytes("pixels", bytes, size);
    free(bytes);
    return status;
}
