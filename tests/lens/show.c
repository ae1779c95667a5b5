/* orr_show against areas worked out in double precision, and the Mandelbrot set's own API. */
#include "base/size.h"
#include "support/device.h"

#include <orrery/mandelbrot.h>
#include <orrery/read.h>
#include <orrery/show.h>

#include <math.h>

enum { WIDTH = 37, HEIGHT = 23, COUNT = WIDTH * HEIGHT, SIDE = 19, SCREEN = SIDE * SIDE };

static orr_array *array_of(orr_type type, uint64_t count, const void *values) {
    orr_array *array;
    assert_ok(orr_vector_create(ctx, type, count, &array));
    if (values)
        assert_ok(orr_write(orr_whole(array), values, count * orr_type_size(type)));
    return array;
}

static void show(const orr_show_desc *desc, const orr_camera *camera, orr_pane pane,
                 uint32_t screen[SCREEN]) {
    pane.pixels = array_of(ORR_U32, SCREEN, NULL);
    assert_ok(orr_show(ctx, desc, camera, pane));
    assert_ok(orr_read_now(orr_whole(pane.pixels), screen, SCREEN * sizeof *screen));
    orr_array_destroy(pane.pixels);
}

/* The share of a screen's pixel that a picture's takes, along one axis. */
static double overlap(const orr_camera *camera, int axis, int pixel, int cell) {
    double start = camera->centre[axis] + (pixel - SIDE / 2.0) / camera->scale;
    return fmax(0, fmin(start + 1 / camera->scale, cell + 1) - fmax(start, cell)) * camera->scale;
}

TEST(a_pixel_is_the_mean_of_what_it_covers) {
    uint64_t seed = 1;
    uint8_t picture[COUNT + 3][4];
    for (size_t i = 0; i < 4 * ORR_COUNT(picture); i++)
        picture[i / 4][i % 4] = (uint8_t)random_next(&seed);
    orr_show_desc desc = {.picture = {array_of(ORR_U8, sizeof picture, picture), 12, 4ull * COUNT},
                          .width = WIDTH,
                          .height = HEIGHT};
    const int ground[3] = {0x10, 0x80, 0xf0};
    for (int round = 0; round < 24; round++) {
        orr_camera camera = {
            .width = SIDE,
            .height = SIDE,
            .centre = {random_below(&seed, 500) / 10.0 - 5, random_below(&seed, 300) / 10.0 - 5},
            .scale = 0.07 * pow(1.25, round)};
        uint32_t screen[SCREEN];
        show(&desc, &camera, (orr_pane){.ground = 0x1080f0}, screen);
        for (int pixel = 0; pixel < SCREEN; pixel++) {
            assert_int_equal(screen[pixel] >> 24, 255);
            for (int channel = 0; channel < 3; channel++) {
                double expected = ground[channel];
                for (int i = 0; i < COUNT; i++)
                    expected += overlap(&camera, 0, pixel % SIDE, i % WIDTH) *
                                overlap(&camera, 1, pixel / SIDE, i / WIDTH) * picture[i + 3][3] /
                                255 * (picture[i + 3][channel] - ground[channel]);
                assert_true(fabs((screen[pixel] >> 8 * channel & 255) - expected) < 0.6);
            }
        }
    }
}

TEST(floats_are_grey_and_a_checkerboard_shows_through_in_a_pane) {
    const float values[] = {10, 12, 99, NAN};
    orr_show_desc desc = {
        orr_whole(array_of(ORR_F32, 4, values)), 2, 2, .black = 10, .white = 20, .checker = 2};
    orr_camera camera = {.width = 10, .height = 8, .centre = {1.25, 1}, .scale = 4};
    uint32_t screen[SCREEN];
    show(&desc, &camera, (orr_pane){.stride = SIDE, .x = 9, .y = 11, .ground = 0x0000ff}, screen);
    const uint32_t greys[] = {0xff000000, 0xff333333, 0xffffffff};
    for (int pixel = 0; pixel < SCREEN; pixel++) {
        int x = pixel % SIDE - 9, y = pixel / SIDE - 11, cell = y / 4 * 2 + x / 4;
        uint32_t checker = (x / 2 + y / 2) % 2 ? 0xffcccccc : 0xffffffff;
        assert_int_equal(screen[pixel], x < 0 || y < 0 ? 0
                                        : x >= 8       ? 0xffff0000
                                        : cell < 3     ? greys[cell]
                                                       : checker);
    }
}

TEST(a_lone_point_flares_where_it_would_be_lost) {
    float values[COUNT] = {[11 * WIDTH + 18] = 1};
    orr_show_desc desc = {orr_whole(array_of(ORR_F32, COUNT, values)), .width = WIDTH,
                          .height = HEIGHT};
    orr_camera camera = {SIDE, SIDE, {18.5, 11.5}, .scale = 0.25};
    uint32_t screen[SCREEN];
    show(&desc, &camera, (orr_pane){0}, screen);
    assert_int_equal(screen[SCREEN / 2], 0xff101010);
    desc.flare = true;
    show(&desc, &camera, (orr_pane){0}, screen);
    for (int pixel = 0; pixel < SCREEN; pixel++) {
        bool is_near = abs(pixel % SIDE - SIDE / 2) <= 1 && abs(pixel / SIDE - SIDE / 2) <= 1;
        assert_int_equal(screen[pixel], is_near ? 0xffffffff : 0xff000000);
    }
}

TEST(what_does_not_fit_is_not_shown) {
    orr_array *pixels = array_of(ORR_U32, SCREEN, NULL);
    orr_show_desc desc = {orr_whole(array_of(ORR_F32, 4, NULL)), .width = 2, .height = 2};
    orr_camera camera = {.width = SIDE, .height = SIDE, .scale = 1};
    assert_refused(orr_show(ctx, &desc, &camera, (orr_pane){pixels, .y = 1}), ORR_INVALID,
                   "does not fit");
    assert_refused(orr_show(ctx, &desc, &camera, (orr_pane){pixels, .x = 1}), ORR_INVALID,
                   "does not fit");
    desc.black = desc.white = 3;
    assert_refused(orr_show(ctx, &desc, &camera, (orr_pane){.pixels = pixels}), ORR_INVALID,
                   "black and white");
    desc.white = 4;
    camera.scale = NAN;
    assert_refused(orr_show(ctx, &desc, &camera, (orr_pane){.pixels = pixels}), ORR_INVALID,
                   "orr_camera_fit");
    desc.height = 3;
    assert_refused(orr_show(ctx, &desc, &camera, (orr_pane){.pixels = pixels}), ORR_INVALID,
                   "2 x 3");
}

/* tests/cli checks the counts themselves. Here a view takes several bands. */
TEST(the_mandelbrot_set_is_the_same_in_pieces) {
    orr_mandelbrot_desc set = {
        WIDTH, HEIGHT, {1.5, 1}, .zoom = 4, .iterations = ORR_MANDELBROT_MAX_ITERATIONS};
    assert_true(orr_mandelbrot_band(ctx, &set, ORR_U32) < COUNT);
    const orr_type types[] = {ORR_U32, ORR_F32};
    for (size_t i = 0; i < ORR_COUNT(types); i++) {
        orr_array *pixels = array_of(types[i], COUNT, NULL);
        uint32_t whole[COUNT], row[WIDTH];
        assert_ok(orr_mandelbrot(ctx, &set, 0, orr_whole(pixels)));
        assert_ok(orr_read_now(orr_whole(pixels), whole, sizeof whole));
        assert_int_not_equal(whole[0], whole[COUNT - 1]);
        for (size_t first = 0; first < COUNT; first += WIDTH) {
            assert_ok(orr_mandelbrot(ctx, &set, first, (orr_view){pixels, 0, WIDTH}));
            assert_ok(orr_read_now((orr_view){pixels, 0, WIDTH}, row, sizeof row));
            assert_memory_equal(row, whole + first, sizeof row);
        }
        assert_refused(orr_mandelbrot(ctx, &set, 1, orr_whole(pixels)), ORR_INVALID,
                       "pass the picture's 851");
    }
    set.zoom = 0;
    assert_refused(orr_mandelbrot(ctx, &set, 0, orr_whole(array_of(ORR_U32, 1, NULL))), ORR_INVALID,
                   "zoom is 0");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pixel_is_the_mean_of_what_it_covers),
        cmocka_unit_test(floats_are_grey_and_a_checkerboard_shows_through_in_a_pane),
        cmocka_unit_test(a_lone_point_flares_where_it_would_be_lost),
        cmocka_unit_test(what_does_not_fit_is_not_shown),
        cmocka_unit_test(the_mandelbrot_set_is_the_same_in_pieces)};
    open_device(argc, argv);
    return close_device(cmocka_run_group_tests(tests, NULL, NULL));
}
