#include "display/viewing.h"

#include <orrery/read.h>

#include <math.h>

colour hex(uint32_t value) {
    return (colour){{value >> 16 & 255, value >> 8 & 255, value & 255}};
}

colour mixed(colour from, colour to, double share) {
    for (int c = 0; c < 3; c++)
        from.rgb[c] += share * (to.rgb[c] - from.rgb[c]);
    return from;
}

orr_sim *simulate(const char *name, const char *text, const orr_setting *settings) {
    orr_sim_desc desc = {
        .name = name, .file = {text, text ? strlen(text) : 0}, .settings = settings, .seed = 1};
    while (settings && settings[desc.setting_count].name)
        desc.setting_count++;
    orr_sim *sim;
    assert_ok(orr_sim_create(ctx, &desc, &sim));
    return sim;
}

void run_for(orr_sim *sim, uint64_t steps, bool backward) {
    assert_ok(orr_sim_start(sim, &(orr_run_desc){.steps = steps, .backward = backward}));
    for (orr_progress at = {0}; !at.finished;)
        assert_ok(orr_sim_pump(sim, ORR_WAIT, &at));
}

uint64_t hash_of(orr_sim *sim) {
    orr_reading reading;
    assert_ok(orr_sim_survey(sim, ORR_WAIT, &reading));
    return reading.hash;
}

const frame *render(orr_sim *sim, const orr_display *display) {
    static frame shown;
    shown.width = display->camera.width;
    shown.height = display->camera.height;
    size_t count = (size_t)shown.width * shown.height;
    assert_true(count <= MOST_PIXELS);
    orr_array *pixels;
    assert_ok(orr_vector_create(ctx, ORR_U32, count + 1, &pixels));
    assert_ok(orr_sim_render(sim, display, pixels));
    assert_ok(orr_read_now(orr_whole(pixels), shown.pixels, 4 * (count + 1)));
    orr_array_destroy(pixels);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(shown.pixels[i] >> 24, 255);
    assert_int_equal(shown.pixels[count], 0);
    return &shown;
}

static uint32_t pixel_at(const frame *shown, double x, double y) {
    assert_true(x >= 0 && x < shown->width && y >= 0 && y < shown->height);
    return shown->pixels[(size_t)y * shown->width + (size_t)x];
}

double distance_at(const frame *shown, double x, double y, colour expected) {
    double most = 0;
    for (int c = 0; c < 3; c++)
        most = fmax(most, fabs((pixel_at(shown, x, y) >> 8 * c & 255) - expected.rgb[c]));
    return most;
}

/* A shade may round either way, and the palette then moves by two. */
void assert_pixel(const frame *shown, double x, double y, colour expected) {
    uint32_t got = pixel_at(shown, x, y);
    if (distance_at(shown, x, y, expected) > 3)
        fail_msg("pixel %g, %g is %u %u %u, not %.1f %.1f %.1f", x, y, got & 255, got >> 8 & 255,
                 got >> 16 & 255, expected.rgb[0], expected.rgb[1], expected.rgb[2]);
}

rectangle under_pixel(const orr_camera *camera, uint32_t x, uint32_t y) {
    double left = camera->centre[0] + (x - camera->width / 2.0) / camera->scale;
    double top = camera->centre[1] + (y - camera->height / 2.0) / camera->scale;
    return (rectangle){{left, top}, {left + 1 / camera->scale, top + 1 / camera->scale}};
}

double shared_area(rectangle a, rectangle b) {
    return fmax(fmin(a.high[0], b.high[0]) - fmax(a.low[0], b.low[0]), 0) *
           fmax(fmin(a.high[1], b.high[1]) - fmax(a.low[1], b.low[1]), 0);
}

colour framed(colour cells, rectangle under, rectangle world, double scale) {
    double on_line = 0;
    rectangle bordered = world;
    for (int axis = 0; axis < 2; axis++) {
        on_line = fmax(on_line, 1 - fabs(under.low[axis] - round(under.low[axis])) * scale);
        bordered.low[axis] -= 1 / scale;
        bordered.high[axis] += 1 / scale;
    }
    cells = mixed(cells, hex(GRID), 0.22 * on_line * fmin(fmax((scale - 6) / 12, 0), 1));
    double inner = shared_area(under, world), outer = shared_area(under, bordered);
    return mixed(hex(BEYOND), mixed(hex(BORDER), cells, outer > 0 ? inner / outer : 0),
                 outer * scale * scale);
}

/* Turns about the vertical, and then tips toward the viewer. The usual view is at 32 and 28
 * degrees. */
void project(const orr_camera *camera, const double place[3], double on_screen[2]) {
    double degree = acos(-1) / 180;
    double yaw = 32 * degree + camera->yaw, pitch = 28 * degree + camera->pitch;
    double x = place[0] - camera->centre[0], y = place[1] - camera->centre[1];
    double toward = x * sin(yaw) + y * cos(yaw), down = place[2] - camera->centre[2];
    on_screen[0] = camera->width / 2.0 + camera->scale * (x * cos(yaw) - y * sin(yaw));
    on_screen[1] = camera->height / 2.0 + camera->scale * (toward * sin(pitch) + down * cos(pitch));
}
