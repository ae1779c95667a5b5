/* The lens against a plain DFT of the whole spectrum, in double precision. */
#include "base/size.h"
#include "support/device.h"

#include <orrery/lens.h>
#include <orrery/read.h>

#include <math.h>

#define TAU 6.283185307179586

enum { WIDTH = 24, HEIGHT = 13, COUNT = WIDTH * HEIGHT, MOST = 1200 };

static orr_lens *lens;

static int make_lens(void **state) {
    (void)state;
    return orr_lens_create(ctx, &lens) != ORR_OK;
}

static int drop_lens(void **state) {
    (void)state;
    orr_lens_destroy(lens);
    return 0;
}

static orr_array *array_of(orr_type type, uint64_t count, const void *values) {
    orr_array *array;
    assert_ok(orr_vector_create(ctx, type, count, &array));
    assert_ok(orr_write(orr_whole(array), values, count * orr_type_size(type)));
    return array;
}

static void take(orr_type type, const void *values, uint32_t width, uint32_t height,
                 orr_levels levels) {
    orr_array *frame = array_of(type, (uint64_t)width * height * (type == ORR_U8 ? 4 : 1), values);
    assert_ok(orr_lens_take(lens, &(orr_lens_frame){orr_whole(frame), width, height, levels}));
    orr_array_destroy(frame);
}

static void read_plane(orr_status (*lend)(orr_lens *, const orr_planes **), int plane,
                       float *values) {
    const orr_planes *planes;
    assert_ok(lend(lens, &planes));
    orr_view view = orr_whole(planes->planes[plane]);
    assert_ok(orr_read_now(view, values, view.count * sizeof *values));
}

static void read_sight(orr_lens_sight sight, uint32_t pixels[COUNT]) {
    orr_array *array;
    assert_ok(orr_lens_pixels(lens, sight, &array));
    assert_ok(orr_read_now(orr_whole(array), pixels, COUNT * sizeof *pixels));
}

typedef struct trial {
    int width, height;
    orr_lens_filters filters;
    orr_lens_stroke strokes[3];
} trial;

static double distance_to(const orr_lens_stroke *stroke, double x, double y) {
    double dx = stroke->to[0] - stroke->from[0], dy = stroke->to[1] - stroke->from[1];
    double along = (x - stroke->from[0]) * dx + (y - stroke->from[1]) * dy;
    if (along <= 0)
        return hypot(x - stroke->from[0], y - stroke->from[1]);
    if (along >= dx * dx + dy * dy)
        return hypot(x - stroke->to[0], y - stroke->to[1]);
    return fabs((x - stroke->from[0]) * dy - (y - stroke->from[1]) * dx) / hypot(dx, dy);
}

/* The responses of docs/imaging.md, at a spot of the centred spectrum. */
static double gain_at(const trial *job, int x, int y) {
    int middle_x = job->width / 2, middle_y = job->height / 2;
    int spots[2][2] = {{x, y}, {(2 * middle_x - x) % job->width, (2 * middle_y - y) % job->height}};
    double frequency =
        hypot((double)(x - middle_x) / job->width, (double)(y - middle_y) / job->height);
    double gain = 1 / (1 + pow(job->filters.low_pass * frequency, 4)), painted = 0;
    if (job->filters.high_pass > 0)
        gain *= 1 - 1 / (1 + pow(job->filters.high_pass * frequency, 4));
    for (size_t i = 0; i < 2 * job->filters.notch_count; i++) {
        orr_notch notch = job->filters.notches[i / 2];
        double d = hypot(spots[i % 2][0] - notch.x, spots[i % 2][1] - notch.y);
        gain *= pow(1 - pow(0.16, pow(d / notch.radius, 2)), 4);
    }
    for (size_t i = 0; i < 2 * ORR_COUNT(job->strokes); i++) {
        const orr_lens_stroke *stroke = &job->strokes[i / 2];
        double d = distance_to(stroke, spots[i % 2][0] + 0.5, spots[i % 2][1] + 0.5);
        double covered = fmin(fmax(stroke->radius + 0.5 - d, 0), 1);
        painted = stroke->erase ? fmin(painted, 1 - covered) : fmax(painted, covered);
    }
    return gain * (job->filters.keep_painted ? painted : 1 - painted);
}

static void check_result(const trial *job, const double *signal, const float *result) {
    int count = job->width * job->height, middle_x = job->width / 2, middle_y = job->height / 2;
    double expected[MOST][2] = {0}, turns[MOST][2];
    for (int spot = 0; spot < count; spot++) {
        int x = spot % job->width, y = spot / job->width;
        double real = 0, imaginary = 0, gain = gain_at(job, x, y) / count;
        for (int i = 0; i < count; i++) {
            int column = i % job->width, row = i / job->width;
            double angle = TAU * ((double)(x - middle_x) * column / job->width +
                                  (double)(y - middle_y) * row / job->height);
            turns[i][0] = cos(angle);
            turns[i][1] = sin(angle);
            real += signal[i] * turns[i][0];
            imaginary -= signal[i] * turns[i][1];
        }
        for (int i = 0; i < count; i++) {
            expected[i][0] += gain * (real * turns[i][0] - imaginary * turns[i][1]);
            expected[i][1] += gain * (real * turns[i][1] + imaginary * turns[i][0]);
        }
    }
    for (int i = 0; i < count; i++)
        if (!(hypot(result[i] - expected[i][0], expected[i][1]) < 2e-5))
            fail_msg("%d x %d, pixel %d: %g, not %g", job->width, job->height, i, result[i],
                     expected[i][0]);
}

static double random_to(uint64_t *seed, double bound) {
    return random_below(seed, 1000) * bound / 1000;
}

static void try_size(int width, int height, uint64_t *seed) {
    /* Each round changes the frame, the filters and the mask, so nothing stale can pass. */
    for (int round = 0; round < 4; round++) {
        uint8_t frame[MOST][4];
        double signal[MOST];
        for (int i = 0; i < width * height; i++) {
            for (int channel = 0; channel < 4; channel++)
                frame[i][channel] = (uint8_t)random_next(seed);
            signal[i] = 0.5 + (frame[i][round % 3] / 255.0 - 0.5) * frame[i][3] / 255;
        }
        take(round % 2 ? ORR_U8 : ORR_U32, frame, width, height, (orr_levels){0});
        orr_notch notches[2];
        for (int i = 0; i < 2; i++)
            notches[i] = (orr_notch){random_to(seed, width), random_to(seed, height),
                                     0.5 + random_to(seed, 2)};
        trial job = {width, height,
                     .filters = {.low_pass = round % 2 ? 2 + random_to(seed, 3) : 0,
                                 .high_pass = round > 0 && round < 3 ? 5 + random_to(seed, 20) : 0,
                                 .notches = notches,
                                 .notch_count = round % 3,
                                 .keep_painted = round == 3}};
        assert_ok(orr_lens_filter(lens, &job.filters));
        assert_ok(orr_lens_clear_mask(lens));
        float result[MOST];
        read_plane(orr_lens_result, 0, result);
        for (int i = 0; i < 3; i++) {
            job.strokes[i] =
                (orr_lens_stroke){{random_to(seed, width) - 1, random_to(seed, height) - 1},
                                  {random_to(seed, width), random_to(seed, height)},
                                  random_to(seed, 2),
                                  .erase = i == 1};
            assert_ok(orr_lens_paint(lens, &job.strokes[i]));
        }
        read_plane(orr_lens_result, round % 3, result);
        check_result(&job, signal, result);
    }
}

TEST(the_result_is_the_real_inverse_of_the_filtered_spectrum) {
    static const int sizes[][2] = {{WIDTH, HEIGHT}, {1, 1},   {5, 4},   {1, 7},
                                   {2, 1},          {31, 37}, {257, 2}, {32, 32}};
    uint64_t seed = 7;
    for (size_t i = 0; i < (thorough() ? ORR_COUNT(sizes) : 3); i++)
        try_size(sizes[i][0], sizes[i][1], &seed);
}

static void take_grating(int across, int down) {
    uint32_t frame[COUNT];
    for (int i = 0; i < COUNT; i++) {
        int x = i % WIDTH, y = i / WIDTH;
        double wave = cos(TAU * ((double)across * x / WIDTH + (double)down * y / HEIGHT));
        frame[i] = 0xff000000 | (uint32_t)lround(100 + 90 * wave) << 8;
    }
    take(ORR_U32, frame, WIDTH, HEIGHT, (orr_levels){0});
}

/* Which spots glow, as bits: the constant term, the one given and its opposite. No other may. */
static int glowing(int across, int down) {
    uint32_t pixels[COUNT];
    read_sight(ORR_LENS_SPECTRUM, pixels);
    int found = 0, middle = HEIGHT / 2 * WIDTH + WIDTH / 2, offset = down * WIDTH + across;
    for (int i = 0; i < COUNT; i++)
        if ((pixels[i] & 255) > 200)
            found |= i == middle ? 1 : i == middle + offset ? 2 : i == middle - offset ? 4 : 8;
    return found;
}

TEST(a_grating_is_two_spots_and_goes_with_either) {
    take_grating(2, 1);
    assert_int_equal(glowing(2, 1), 7);
    take_grating(5, -3);
    assert_int_equal(glowing(5, -3), 7);
    assert_ok(orr_lens_paint(lens, &(orr_lens_stroke){{7.5, 9.5}, {7.5, 9.5}, .radius = 1}));
    assert_int_equal(glowing(5, -3), 1);

    take_grating(-5, 3);
    orr_array *screen = array_of(ORR_U32, COUNT, (uint32_t[COUNT]){0});
    orr_camera camera = {WIDTH, HEIGHT, {WIDTH / 2.0, HEIGHT / 2.0}, .scale = 1};
    assert_ok(orr_lens_render(lens, ORR_LENS_RESULT, &camera, (orr_pane){.pixels = screen}));
    uint32_t pixels[COUNT];
    assert_ok(orr_read_now(orr_whole(screen), pixels, sizeof pixels));
    for (int i = 0; i < COUNT; i++)
        assert_uint_in_range(pixels[i], 0xff006300, 0xff006500);
    read_sight(ORR_LENS_PICTURE, pixels);
    assert_int_equal(pixels[0], 0xff00be00);

    take(ORR_U32, pixels, 1, 1, (orr_levels){0});
    take_grating(5, -3);
    assert_int_equal(glowing(5, -3), 7);
}

TEST(mid_grey_stands_in_for_a_mean_that_is_removed) {
    take_grating(0, 0);
    assert_ok(orr_lens_filter(lens, &(orr_lens_filters){.high_pass = 10}));
    orr_array *gain;
    float kept[2][2];
    assert_ok(orr_lens_gain(lens, &gain));
    assert_ok(orr_read_now((orr_view){gain, 0, 2}, kept, sizeof kept));
    assert_true(kept[0][0] == 0 && fabs(kept[1][0] - 1 / (1 + pow(WIDTH / 10.0, 4))) < 1e-6);
    uint32_t pixels[COUNT];
    read_sight(ORR_LENS_RESULT, pixels);
    for (int i = 0; i < 3 * COUNT; i++)
        assert_uint_in_range(pixels[i / 3] >> i % 3 * 8 & 255, 127, 128);
}

static void check_picture(int plane, const float expected[4]) {
    float picture[4];
    read_plane(orr_lens_picture, plane, picture);
    for (int i = 0; i < 4; i++)
        assert_true(fabsf(picture[i] - expected[i]) < 1e-6);
}

TEST(floats_are_taken_between_their_levels) {
    orr_array *values = array_of(ORR_F32, 7, (float[]){99, 99, -2, 6, INFINITY, 0, 99});
    orr_lens_frame frame = {{values, 2, 5}, .width = 2, .height = 2};
    assert_ok(orr_lens_take(lens, &frame));
    check_picture(0, (float[]){0, 1, 0, 0.25f});
    frame.levels = (orr_levels){2, 4};
    assert_ok(orr_lens_take(lens, &frame));
    check_picture(0, (float[]){-2, 2, 0, -1});
    take(ORR_F32, (float[]){3, 3, NAN, 3}, 2, 2, (orr_levels){0});
    check_picture(0, (float[4]){0});

    orr_planes planes = {2,
                         2,
                         3,
                         {array_of(ORR_F32, 4, (float[]){2, 4, 6, 8}),
                          array_of(ORR_F32, 4, (float[]){10, 5, 0, 10}),
                          array_of(ORR_F32, 4, (float[]){1, 1, 1, 20})}};
    assert_ok(orr_lens_take_planes(lens, &planes, (orr_levels){0}));
    check_picture(1, (float[]){0.5f, 0.25f, 0, 0.5f});
    planes.count = 2;
    assert_ok(orr_lens_take_planes(lens, &planes, (orr_levels){0, 10}));
    check_picture(0, (float[]){0.2f, 0.45f, 0.5f, 0.8f});
}

TEST(what_is_refused_changes_nothing) {
    orr_array *pixels;
    assert_refused(orr_lens_pixels(lens, ORR_LENS_PICTURE, &pixels), ORR_INVALID, "no frame yet");
    take_grating(5, -3);
    assert_ok(orr_lens_filter(
        lens, &(orr_lens_filters){.notches = &(orr_notch){17, 3, 1.5}, .notch_count = 1}));
    orr_view four = orr_whole(array_of(ORR_F32, 4, (float[4]){0}));
    assert_refused(orr_lens_take(lens, &(orr_lens_frame){four, .width = 5, .height = 1}),
                   ORR_INVALID, "5 x 1");
    assert_refused(orr_lens_take(lens, &(orr_lens_frame){four, .width = 0, .height = 1}),
                   ORR_INVALID, "0 x 1");
    assert_refused(orr_lens_take(lens, &(orr_lens_frame){four, 2, 2, {1, 1}}), ORR_INVALID,
                   "black and white");
    assert_refused(orr_lens_filter(lens, &(orr_lens_filters){.low_pass = NAN}), ORR_INVALID,
                   "wavelengths");
    orr_notch notches[ORR_MAX_NOTCHES + 1] = {0};
    assert_refused(orr_lens_filter(lens, &(orr_lens_filters){.notches = notches, .notch_count = 1}),
                   ORR_INVALID, "radius");
    assert_refused(orr_lens_filter(lens, &(orr_lens_filters){.notches = notches,
                                                             .notch_count = ORR_COUNT(notches)}),
                   ORR_LIMIT, "limit of 64");
    assert_refused(orr_lens_paint(lens, &(orr_lens_stroke){.to = {INFINITY}}), ORR_INVALID,
                   "two places");
    assert_int_equal(glowing(5, -3), 1);
}

#define WITH_LENS(test) cmocka_unit_test_setup_teardown(test, make_lens, drop_lens)

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        WITH_LENS(the_result_is_the_real_inverse_of_the_filtered_spectrum),
        WITH_LENS(a_grating_is_two_spots_and_goes_with_either),
        WITH_LENS(mid_grey_stands_in_for_a_mean_that_is_removed),
        WITH_LENS(floats_are_taken_between_their_levels),
        WITH_LENS(what_is_refused_changes_nothing)};
    open_device(argc, argv);
    return close_device(cmocka_run_group_tests(tests, NULL, NULL));
}
