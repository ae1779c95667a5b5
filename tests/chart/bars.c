/* Bar charts, judged by their pixels alone. Bars are what is coloured; all else is grey. */
#include "core/words.h"

#include "base/size.h"

#include <orrery/chart.h>
#include <orrery/sort.h>

#include <float.h>
#include <math.h>

enum { WIDTH = 800, HEIGHT = 400, WHITE = 0xffffff, LEAD = 3 };

/* Neighbouring columns of pixels that show the same. Heights are in pixels from the zero line. */
typedef struct bar {
    int left, right, height;
    uint32_t color;
} bar;

static struct {
    uint8_t pixels[HEIGHT][WIDTH][4];
    int zero, count;
    bar bars[WIDTH];
} chart;

static const float prices[] = {14.99f, 39.50f, 24.00f, 18.75f, 16.20f, 21.30f};

static uint32_t color_at(int x, int y) {
    const uint8_t *pixel = chart.pixels[y][x];
    assert_int_equal(pixel[3], 255);
    return (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
}

static bool is_grey(uint32_t color) {
    return color == (color & 0xff) * 0x010101;
}

static int ink_within(int left, int right, int top, int bottom) {
    int count = 0;
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
            count += is_grey(color_at(x, y)) && color_at(x, y) < 0xc0c0c0;
    return count;
}

static bar bar_at(int x) {
    int up = is_grey(color_at(x, chart.zero - 1)) ? -1 : 1;
    bar found = {x, x + 1, 0, color_at(x, chart.zero - up)};
    while (!is_grey(found.color) && color_at(x, chart.zero - found.height - up) == found.color)
        found.height += up;
    return found;
}

static void find_bars(void) {
    for (chart.zero = 1;
         ink_within(WIDTH / 4, WIDTH * 3 / 4, chart.zero, chart.zero + 1) < WIDTH / 2;)
        assert_true(++chart.zero < HEIGHT - 1);
    chart.count = 0;
    for (int x = 0; x < WIDTH; x++) {
        bar found = bar_at(x), *last = &chart.bars[chart.count > 0 ? chart.count - 1 : 0];
        if (chart.count > 0 && last->right == x && last->color == found.color &&
            last->height == found.height)
            last->right++;
        else if (found.height != 0)
            chart.bars[chart.count++] = found;
    }
}

static orr_view upload(orr_type type, const void *words, size_t count) {
    orr_view view = {zeros(type, LEAD + count), LEAD, count};
    assert_ok(orr_write(view, words, count * 4));
    return view;
}

static orr_array *picture_of(uint64_t width, uint64_t height) {
    orr_array *picture;
    assert_ok(orr_array_create(ctx, &(orr_array_desc){ORR_U8, 3, {height, width, 4}}, &picture));
    return picture;
}

/* Twice, so that what the first leaves in the picture must not matter. Destroys the arrays. */
static void draw(orr_bars_desc desc) {
    orr_array *picture = picture_of(WIDTH, HEIGHT);
    assert_ok(orr_draw_bars(ctx, &desc, picture));
    assert_ok(orr_draw_bars(ctx, &desc, picture));
    assert_ok(orr_read_now(orr_whole(picture), chart.pixels, sizeof chart.pixels));
    orr_array_destroy(picture);
    orr_array_destroy(desc.values.array);
    orr_array_destroy(desc.order.array);
    orr_array_destroy(desc.colors.array);
    find_bars();
}

static orr_bars_desc unsorted(const float *values, size_t count) {
    orr_bars_desc desc = {upload(ORR_F32, values, count), .low = INFINITY, .high = -INFINITY};
    for (size_t i = 0; i < count; i++) {
        if (isfinite(values[i])) {
            desc.low = fmin(desc.low, values[i]);
            desc.high = fmax(desc.high, values[i]);
        }
    }
    return desc;
}

static void assert_proportional(const float *values, int count) {
    assert_int_equal(chart.count, count);
    int tallest = 0;
    for (int i = 0; i < count; i++)
        tallest = fabsf(values[i]) > fabsf(values[tallest]) ? i : tallest;
    assert_true(abs(chart.bars[tallest].height) > HEIGHT / 5);
    double scale = chart.bars[tallest].height / (double)values[tallest];
    assert_true(scale > 0);
    for (int i = 0; i < count; i++)
        assert_true(fabs(chart.bars[i].height - scale * values[i]) <= 1.01);
}

TEST(sorted_bars_are_flat_apart_and_keep_their_colors) {
    draw(unsorted(prices, 6));
    assert_proportional(prices, 6);
    bar before[6];
    memcpy(before, chart.bars, sizeof before);

    orr_bars_desc desc = unsorted(prices, 6);
    desc.order = (orr_view){zeros(ORR_U32, LEAD + 6), LEAD, 6};
    assert_ok(orr_sort(ctx, &(orr_sort_desc){desc.values, .order = desc.order, .keep_keys = true}));
    draw(desc);
    assert_int_equal(chart.count, 6);
    static const int records[] = {0, 4, 3, 5, 2, 1};
    for (int i = 0; i < 6; i++) {
        assert_int_equal(chart.bars[i].color, before[records[i]].color);
        assert_int_equal(chart.bars[i].height, before[records[i]].height);
        assert_true(chart.bars[i].right - chart.bars[i].left > WIDTH / 12);
        assert_int_equal(color_at(chart.bars[i].right + 5, chart.zero - 1), WHITE);
    }
}

TEST(negative_bars_hang_and_no_color_repeats) {
    enum { COUNT = 150 };
    float values[COUNT];
    for (int i = 0; i < COUNT; i++)
        values[i] = (float)i - 60.5f;
    draw(unsorted(values, COUNT));
    assert_proportional(values, COUNT);
    for (int i = 0; i < COUNT; i++)
        for (int j = 0; j < i; j++)
            assert_int_not_equal(chart.bars[i].color, chart.bars[j].color);
}

TEST(given_colors_follow_a_shorter_order) {
    static const uint32_t colors[] = {0xff0000, 0x00ff00, 0x0000ff, 0x123456, 0xfedcba, 0x010203};
    static const uint32_t order[] = {3, 99, 4, 0};
    orr_bars_desc desc = unsorted(prices, 6);
    desc.colors = upload(ORR_U32, colors, 6);
    desc.order = upload(ORR_U32, order, 4);
    draw(desc);
    assert_proportional((float[]){prices[3], prices[4], prices[0]}, 3);
    assert_int_equal(chart.bars[0].color, colors[3]);
    assert_int_equal(chart.bars[1].color, colors[4]);
    assert_int_equal(chart.bars[2].color, colors[0]);
}

TEST(any_magnitude_fills_the_chart) {
    static const float cases[][3] = {{FLT_MAX, -FLT_MAX, 1e38f},
                                     {1e-40f, 3e-40f, -2e-40f},
                                     {7, 7, 7},
                                     {-1, -2, -3},
                                     {1e9f, 1, -1e9f}};
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        draw(unsorted(cases[i], 3));
        assert_proportional(cases[i], 3);
    }
}

TEST(nothing_one_and_zeros) {
    draw(unsorted(prices, 1));
    assert_proportional(prices, 1);
    draw(unsorted(prices, 0));
    assert_int_equal(chart.count, 0);
    draw(unsorted((float[]){0, -0.0f}, 2));
    assert_int_equal(chart.count, 0);
}

TEST(missing_is_marked_and_infinite_is_cut) {
    draw(unsorted((float[]){-INFINITY, -10, NAN, 20, INFINITY}, 5));
    assert_proportional((float[]){-10, -10, 20, 20}, 4);
    const bar *bars = chart.bars;
    assert_true(ink_within(bars[1].right, bars[2].left, chart.zero - 20, chart.zero) > 8);
    for (int i = 0; i < 4; i++) {
        int past_the_break = chart.zero - bars[i].height - (bars[i].height > 0 ? 5 : -5);
        assert_int_equal(color_at(bars[i].left, past_the_break), i % 3 ? WHITE : bars[i].color);
    }
}

TEST(an_axis_may_leave_out_zero) {
    orr_bars_desc desc = unsorted((float[]){20001, 20002, 20003}, 3);
    desc.omit_zero = true;
    draw(desc);
    assert_int_equal(chart.count, 3);
    int step = chart.bars[1].height - chart.bars[0].height;
    assert_true(step > HEIGHT / 5 && abs(chart.bars[2].height - chart.bars[1].height - step) <= 1);
}

TEST(a_million_bars_blend_and_hide_no_outlier) {
    enum { COUNT = 1000003, BLEND = 0x6400c8 };
    float *values = allocate(COUNT, 4);
    uint32_t *colors = allocate(COUNT, 4);
    for (int i = 0; i < COUNT; i++) {
        values[i] = (float)i;
        colors[i] = i % 2 ? 0x6000d0 : 0x6800c0;
    }
    values[COUNT / 4] = COUNT;
    orr_bars_desc desc = unsorted(values, COUNT);
    desc.colors = upload(ORR_U32, colors, COUNT);
    draw(desc);
    bar last = chart.bars[chart.count - 1];
    int left = chart.bars[0].left, width = last.right - left, pale = 0;
    assert_true(width > WIDTH * 3 / 4 && last.height > HEIGHT / 2);
    for (int x = left + 5; x < last.right; x++) {
        assert_int_equal(bar_at(x).color, BLEND);
        assert_true(abs(bar_at(x).height - last.height * (x - left) / width) <= 2);
        uint32_t near_top = color_at(x, chart.zero - last.height + 5);
        pale += x < left + width / 2 && !is_grey(near_top);
    }
    assert_int_equal(pale, 1);
    assert_true(ink_within(0, WIDTH, chart.zero + 8, HEIGHT) > 200); /* ranks */
    free(values);
    free(colors);
}

static const char *second_only(void *text, uint64_t rank) {
    return rank == 1 ? text : NULL;
}

static const char *no_tick(void *user, double value) {
    (void)user;
    assert_true(value >= 0 && value <= 40 && value == floor(value));
    return NULL;
}

TEST(text_is_where_it_belongs) {
    orr_bars_desc desc = unsorted(prices, 6);
    draw(desc);
    assert_int_equal(ink_within(0, WIDTH, 0, 30), 0);
    assert_true(ink_within(0, chart.bars[0].left - 20, 0, chart.zero) > 60); /* ticks */

    desc = unsorted(prices, 6);
    desc.title = "Prices";
    desc.label = desc.caption = second_only;
    desc.tick = no_tick;
    desc.user = "Kettle";
    draw(desc);
    assert_proportional(prices, 6);
    assert_true(ink_within(0, WIDTH / 4, 0, 45) > 100);
    assert_int_equal(ink_within(0, chart.bars[0].left, 45, chart.zero), 0);
    for (int i = 0; i < 6; i++) {
        bar b = chart.bars[i];
        int top = chart.zero - b.height;
        assert_int_equal(ink_within(b.left, b.right, chart.zero + 1, HEIGHT) > 40, i == 1);
        assert_int_equal(ink_within(b.left, b.right, top - 18, top) > 40, i == 1);
    }
}

static const char *same_text(void *text, uint64_t rank) {
    (void)rank;
    return text;
}

TEST(long_text_stays_inside_the_picture) {
    static char text[2000];
    memset(text, 'W', sizeof text - 1);
    static const int counts[] = {2, 20, 200};
    float values[200];
    for (int i = 0; i < 200; i++)
        values[i] = (float)i + 50;
    for (size_t i = 0; i < ORR_COUNT(counts); i++) {
        orr_bars_desc desc = unsorted(values, (size_t)counts[i]);
        desc.title = desc.subtitle = desc.user = text;
        desc.label = desc.caption = same_text;
        draw(desc);
        assert_proportional(values, counts[i]);
        assert_true(ink_within(0, WIDTH, chart.zero + 1, HEIGHT) > 1000);
        assert_int_equal(ink_within(0, 3, 0, HEIGHT) + ink_within(WIDTH - 3, WIDTH, 0, HEIGHT), 0);
        assert_int_equal(ink_within(0, WIDTH, HEIGHT - 3, HEIGHT), 0);
    }
}

TEST(wrong_calls_are_refused) {
    orr_bars_desc good = unsorted(prices, 6), wrong[] = {good, good, good, good, good};
    orr_array *picture = picture_of(WIDTH, HEIGHT), *tiny = picture_of(10, HEIGHT);
    orr_array *bytes = zeros(ORR_U8, 1 << 20), *words = zeros(ORR_U32, 5);
    wrong[0].values = orr_whole(words);
    wrong[1].order = good.values;
    wrong[2].colors = orr_whole(words);
    wrong[3].high = NAN;
    wrong[4].low = 40;
    const char *messages[] = {"of f32", "of u32", "must have 6", "range", "range"};
    for (size_t i = 0; i < ORR_COUNT(wrong); i++)
        assert_refused(orr_draw_bars(ctx, &wrong[i], picture), ORR_INVALID, messages[i]);
    assert_refused(orr_draw_bars(ctx, NULL, picture), ORR_INVALID, "NULL");
    assert_refused(orr_draw_bars(ctx, &good, NULL), ORR_INVALID, "needs an array");
    assert_refused(orr_draw_bars(ctx, &good, bytes), ORR_INVALID, "(height, width, 4)");
    assert_refused(orr_draw_bars(ctx, &good, tiny), ORR_LIMIT, "from 200 to 8192");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sorted_bars_are_flat_apart_and_keep_their_colors),
        cmocka_unit_test(negative_bars_hang_and_no_color_repeats),
        cmocka_unit_test(given_colors_follow_a_shorter_order),
        cmocka_unit_test(any_magnitude_fills_the_chart),
        cmocka_unit_test(nothing_one_and_zeros),
        cmocka_unit_test(missing_is_marked_and_infinite_is_cut),
        cmocka_unit_test(an_axis_may_leave_out_zero),
        cmocka_unit_test(a_million_bars_blend_and_hide_no_outlier),
        cmocka_unit_test(text_is_where_it_belongs),
        cmocka_unit_test(long_text_stays_inside_the_picture),
        cmocka_unit_test(wrong_calls_are_refused),
    };
    open_device(argc, argv);
    return close_device(cmocka_run_group_tests(tests, NULL, NULL));
}
