/* Frames from each kind of source. One that is refused leaves the last in place. */
#include "lenses.h"

#include <orrery/mandelbrot.h>

static orr_lens *source, *shown;
static orr_array *pixels;

ORR_EXPORT(start) orr_status start(void) {
    ORR_TRY(orr_lens_create(studio_context(), &source));
    return orr_lens_create(studio_context(), &shown);
}

orr_lens *source_lens(void) {
    return source;
}

orr_lens *shown_lens(void) {
    return shown;
}

static orr_status take_pixels(uint32_t width, uint32_t height) {
    return orr_lens_take(source,
                         &(orr_lens_frame){orr_whole(pixels), .width = width, .height = height});
}

ORR_EXPORT(capture) orr_status capture(uint32_t handle, uint32_t width, uint32_t height) {
    ORR_TRY(studio_reserve_pixels(&pixels, width, height));
    ORR_TRY(orr_page_capture(handle, pixels, width, height));
    return take_pixels(width, height);
}

ORR_EXPORT(takeMandelbrot)
orr_status take_mandelbrot(uint32_t side, double x, double y, double zoom, uint32_t iterations) {
    orr_mandelbrot_desc set = {side, side, {x, y}, zoom, iterations};
    ORR_TRY(studio_reserve_pixels(&pixels, side, side));
    ORR_TRY(
        orr_mandelbrot(studio_context(), &set, 0, (orr_view){pixels, 0, (uint64_t)side * side}));
    reply_number("deepest", orr_mandelbrot_deepest(&set));
    return take_pixels(side, side);
}

ORR_EXPORT(takePng) orr_status take_png(const void *file, size_t size, uint32_t most_bytes) {
    orr_host_array picture;
    ORR_TRY(orr_host_read((orr_span){file, size}, orr_web_codecs(), most_bytes, &picture,
                          studio_error()));
    orr_levels levels = {.white = picture.type == ORR_HOST_U16 ? UINT16_MAX : UINT8_MAX};
    orr_planes planes = {0};
    orr_status status = orr_planes_upload(studio_context(), &picture, &planes);
    if (status == ORR_OK)
        status = orr_lens_take_planes(source, &planes, levels);
    orr_planes_destroy(&planes);
    orr_host_free(&picture);
    return status;
}
