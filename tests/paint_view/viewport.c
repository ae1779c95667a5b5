/* A viewport's screen, against means of the exported picture worked out in doubles. */
#include "support/device.h"

#include <orrery/read.h>
#include <orrery/viewport.h>

#include <math.h>

enum { WIDTH = 97, HEIGHT = 61, PIXELS = WIDTH * HEIGHT };

static const orr_colour red = {255, 0, 0, 255}, blue = {0, 0, 255, 255},
                        white = {255, 255, 255, 255}, black = {0, 0, 0, 255},
                        surround = {10, 20, 30, 255};

typedef struct scene {
    orr_canvas *canvas;
    orr_viewport *viewport;
    orr_array *array;
    orr_viewport_desc desc;
    orr_colour screen[HEIGHT][WIDTH];
} scene;

/* With the screen's corner at that place. */
static void aim(scene *s, double x, double y, double scale) {
    s->desc.camera = (orr_camera){WIDTH, HEIGHT, .scale = scale,
                                  .centre = {x + WIDTH / scale / 2, y + HEIGHT / scale / 2}};
}

static scene *scene_of(uint32_t width, uint32_t height) {
    scene *s = allocate(1, sizeof *s);
    assert_ok(
        orr_canvas_create(ctx, &(orr_canvas_desc){.width = width, .height = height}, &s->canvas));
    assert_ok(orr_viewport_create(s->canvas, &s->viewport));
    assert_ok(orr_vector_create(ctx, ORR_U32, PIXELS, &s->array));
    s->desc.surround = surround;
    aim(s, 0, 0, 1);
    return s;
}

static void destroy(scene *s) {
    orr_viewport_destroy(s->viewport);
    orr_canvas_destroy(s->canvas);
    orr_array_destroy(s->array);
    free(s);
}

static void apply(const scene *s, orr_edit edit) {
    assert_ok(orr_canvas_apply(s->canvas, &edit));
}

static orr_edit box(const orr_point corners[2], orr_colour colour) {
    return (orr_edit){ORR_EDIT_STROKE,
                      {ORR_BRUSH_PENCIL, ORR_FIGURE_RECTANGLE, colour, .filled = true},
                      .points = corners,
                      .point_count = 2};
}

#define BOX(left, top, right, bottom, colour)                                                      \
    box((orr_point[]){{left, top, 1}, {right, bottom, 1}}, colour)

/* Gives how many pixels it composed. */
static uint64_t render(scene *s) {
    uint64_t before = orr_viewport_composed(s->viewport);
    assert_ok(orr_viewport_render(s->viewport, &s->desc, s->array));
    assert_ok(orr_read_now(orr_whole(s->array), s->screen, sizeof s->screen));
    return orr_viewport_composed(s->viewport) - before;
}

static bool shows(const scene *s, int x, int y, orr_colour colour) {
    return memcmp(&s->screen[y][x], &colour, sizeof colour) == 0;
}

static double overlap(double low, double size, int cell) {
    return fmin(low + size, cell + 1) - fmax(low, cell);
}

static double mean_of(const orr_image *image, double left, double top, double size, int channel,
                      double chequer) {
    double sum = 0, total = 0;
    for (int y = (int)fmax(top, 0); y < fmin(top + size, image->height); y++)
        for (int x = (int)fmax(left, 0); x < fmin(left + size, image->width); x++) {
            const uint8_t *pixel =
                (uint8_t *)image->pixels + 4 * ((size_t)y * image->width + (size_t)x);
            double share = overlap(left, size, x) * overlap(top, size, y), alpha = pixel[3] / 255.0;
            sum += share * (alpha * pixel[channel] + (1 - alpha) * chequer);
            total += share;
        }
    return sum / total;
}

/* Means of means are exact only where the scale is a power of two, or above a half. */
static void assert_shows_export(scene *s, double x, double y, double scale) {
    orr_exporter *exporter;
    orr_image image;
    assert_ok(orr_exporter_create(s->canvas, &exporter));
    assert_ok(orr_export_image(exporter,
                               &(orr_export_desc){.frame = s->desc.frame, .onion = s->desc.onion},
                               0, &image, NULL));
    aim(s, x / scale, y / scale, scale);
    render(s);
    for (int i = 0; i < PIXELS; i++) {
        int column = i % WIDTH, row = i / WIDTH;
        double size = 1 / scale, left = (x + column) * size, top = (y + row) * size;
        if (left < 0 || top < 0 || left + size / 2 > image.width + 0.01 ||
            top + size / 2 > image.height + 0.01) {
            assert_true(shows(s, column, row, surround));
            continue;
        }
        for (int c = 0; c < 3 && left + size <= image.width && top + size <= image.height; c++) {
            double expected =
                mean_of(&image, left, top, size, c, (column / 8 + row / 8) % 2 ? 204 : 255);
            int got = ((const uint8_t *)&s->screen[row][column])[c];
            if (fabs(got - expected) > 1.5)
                fail_msg("%d,%d at scale %g has %d, not %g", column, row, scale, got, expected);
        }
    }
    free(image.pixels);
    orr_exporter_destroy(exporter);
}

static orr_edit random_edit(const scene *s, uint64_t *seed, orr_point corners[2]) {
    orr_canvas_state now = orr_canvas_describe(s->canvas);
    for (int i = 0; i < 2; i++)
        corners[i] = (orr_point){(float)random_below(seed, now.width),
                                 (float)random_below(seed, now.height), 1};
    uint64_t bits = random_next(seed);
    switch (random_below(seed, 10)) {
    case 0:
        return (orr_edit){.kind = now.undo_steps > 0 ? ORR_EDIT_UNDO : ORR_EDIT_ADD_FRAME};
    case 1:
        return (orr_edit){.kind = bits % 2 ? ORR_EDIT_ADD_LAYER : ORR_EDIT_DUPLICATE_FRAME};
    case 2:
        return (orr_edit){ORR_EDIT_SET_LAYER, .given = ORR_LAYER_OFFSET | ORR_LAYER_OPACITY,
                          .properties = {.x = (int32_t)(bits % 99), .y = -7, .opacity = 0.75f}};
    default:
        return box(corners, (orr_colour){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16),
                                         (uint8_t)(bits >> 24 | 64)});
    }
}

TEST(it_follows_any_edits_pans_and_zooms) {
    static const double scales[] = {1, 1, 0.6, 0.5, 0.125, 1 / 64.0, 2.7, 16};
    scene *s = scene_of(1543, 577);
    uint64_t seed = 7;
    for (size_t round = 0; round < (thorough() ? 64u : 8u); round++) {
        double scale = scales[round % 8], x = 0, y = 0;
        s->desc.onion.before = round % 3 == 2;
        for (int step = 0; step < 4; step++) {
            orr_point corners[2];
            apply(s, random_edit(s, &seed, corners));
            s->desc.frame = random_below(&seed, orr_canvas_describe(s->canvas).frame_count);
            if (step % 2 == 0) {
                x = random_below(&seed, (uint32_t)(1543 * scale)) - 30.0;
                y = random_below(&seed, (uint32_t)(577 * scale)) - 30.0;
            }
            assert_shows_export(s, x, y, scale);
        }
    }
    destroy(s);
}

TEST(a_slot_serves_each_block_that_comes_round_to_it) {
    scene *s = scene_of(2600, 1);
    apply(s, BOX(0, 0, 600, 0, red));
    apply(s, BOX(2100, 0, 2599, 0, blue));
    for (int x = -50; x < 2600; x += 256)
        assert_shows_export(s, x, 0, 1);
    destroy(s);
}

TEST(it_composes_only_what_differs_on_the_largest_canvas) {
    scene *s = scene_of(ORR_MAX_CANVAS_SIDE, ORR_MAX_CANVAS_SIDE);
    aim(s, 0, 0, 1 / 1024.0);
    assert_int_equal(render(s), 0);
    apply(s, BOX(31744, 31744, 32767, 32767, red));
    assert_uint_in_range(render(s), 1 << 20, 2 << 20);
    assert_true(shows(s, 31, 31, red) && shows(s, 32, 31, surround));
    assert_int_equal(render(s), 0);
    apply(s, BOX(32760, 32760, 32762, 32762, blue));
    assert_int_equal(render(s), 64 * 64);
    apply(s, (orr_edit){.kind = ORR_EDIT_UNDO});
    assert_int_equal(render(s), 64 * 64);

    apply(s, (orr_edit){.kind = ORR_EDIT_REDO});
    aim(s, 32759.75, 32759.75, 64);
    render(s);
    assert_true(shows(s, 15, 16, red) && shows(s, 16, 16, blue));
    destroy(s);
}

TEST(a_preview_is_what_the_edit_gives_and_changes_nothing) {
    scene *s = scene_of(WIDTH, HEIGHT);
    const orr_point path[] = {{5, 5, 1}, {40, 9, 1}};
    orr_edit stroke = {ORR_EDIT_STROKE, {.colour = red, .size = 3}, path, .point_count = 1};
    apply(s, stroke);
    uint64_t version = orr_canvas_describe(s->canvas).version;
    orr_edit draft = BOX(20, 20, 70, 50, blue);
    assert_ok(orr_viewport_preview(s->viewport, &draft, black));
    render(s);
    assert_true(shows(s, 20, 20, blue) && shows(s, 70, 50, blue) && !shows(s, 71, 50, blue));
    assert_int_equal(orr_canvas_describe(s->canvas).version, version);

    stroke.stroke.continues = true;
    stroke.points++;
    assert_ok(orr_canvas_apply(s->canvas, &stroke));
    assert_shows_export(s, 0, 0, 1);
    assert_true(shows(s, 39, 8, red));
    assert_refused(orr_viewport_preview(s->viewport, &stroke, black), ORR_INVALID, "no preview");
    destroy(s);
}

TEST(a_press_is_tinted_and_the_selection_outlined) {
    scene *s = scene_of(WIDTH, HEIGHT);
    apply(s, BOX(10, 10, 49, 39, red));
    apply(s, (orr_edit){ORR_EDIT_SELECT_COLOUR, .press = {20, 20}});
    assert_ok(orr_viewport_preview(s->viewport, &(orr_edit){ORR_EDIT_FILL, .press = {20, 20}},
                                   (orr_colour){0, 0, 255, 51}));
    s->desc.outline = true;
    s->desc.march = 1;
    render(s);
    for (int y = 9; y < 41; y++)
        for (int x = 9; x < 51; x++) {
            int inset = (int)fmin(fmin(x - 10, 49 - x), fmin(y - 10, 39 - y));
            orr_colour dash = ((x - 1) / 4 + y / 4) % 2 ? white : black;
            orr_colour chequer = (x / 8 + y / 8) % 2 ? (orr_colour){204, 204, 204, 255} : white;
            assert_true(shows(s, x, y,
                              inset < 0    ? chequer
                              : inset == 0 ? dash
                                           : (orr_colour){204, 0, 51, 255}));
        }
    apply(s, (orr_edit){.kind = ORR_EDIT_DESELECT});
    assert_shows_export(s, 0, 0, 1);
    destroy(s);
}

TEST(one_layer_can_be_shown_alone_and_pixels_ruled) {
    scene *s = scene_of(WIDTH, HEIGHT);
    apply(s, BOX(0, 0, 9, 9, red));
    apply(s, (orr_edit){ORR_EDIT_SET_LAYER, .properties.hidden = true, .given = ORR_LAYER_HIDDEN});
    apply(s, (orr_edit){.kind = ORR_EDIT_ADD_LAYER});
    apply(s, BOX(0, 0, 9, 9, blue));
    s->desc.only_layer = 1;
    s->desc.grid = true;
    render(s);
    assert_true(shows(s, 8, 8, red));
    aim(s, 0, 0, 8);
    render(s);
    assert_true(shows(s, 9, 9, red) && !shows(s, 8, 9, red) && !shows(s, 9, 8, red));
    destroy(s);
}

TEST(wrong_calls_are_refused) {
    scene *s = scene_of(1, 1);
    const orr_camera camera = s->desc.camera;
    const struct {
        orr_viewport_desc desc;
        const char *part;
    } wrong[] = {
        {{.camera.scale = 1}, "0 x 0"},
        {{.camera = {1, 1, .scale = NAN}}, "scale"},
        {{.camera = {WIDTH, HEIGHT + 1, .scale = 1}}, "the viewport's pixels"},
        {{camera, .frame = 1}, "no frame 1"},
        {{camera, .only_layer = 9}, "id 9"},
        {{camera, .onion.opacity = 2}, "opacity"},
    };
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        assert_refused(orr_viewport_render(s->viewport, &wrong[i].desc, s->array), ORR_INVALID,
                       wrong[i].part);
    destroy(s);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_follows_any_edits_pans_and_zooms),
        cmocka_unit_test(a_slot_serves_each_block_that_comes_round_to_it),
        cmocka_unit_test(it_composes_only_what_differs_on_the_largest_canvas),
        cmocka_unit_test(a_preview_is_what_the_edit_gives_and_changes_nothing),
        cmocka_unit_test(a_press_is_tinted_and_the_selection_outlined),
        cmocka_unit_test(one_layer_can_be_shown_alone_and_pixels_ruled),
        cmocka_unit_test(wrong_calls_are_refused),
    };
    open_device(argc, argv);
    return close_device(cmocka_run_group_tests(tests, NULL, NULL));
}
