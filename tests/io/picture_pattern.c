/* Which pixels of a picture are alive. The codec is a stand-in, so no PNG is decoded. */
#include "io/patterns.h"

/* A "file" that only has a PNG's signature, followed by the picture that it decodes to. */
typedef struct fake_png {
    char signature[8];
    orr_image image;
} fake_png;

static orr_status fake_read(orr_span file, uint64_t max_bytes, orr_image *image, orr_error *error) {
    const orr_image *source = &((const fake_png *)file.data)->image;
    size_t size = (size_t)source->width * source->height * source->channels * source->bits / 8;
    if (size > max_bytes)
        return ORR_FAIL(error, ORR_LIMIT, "the picture is too large");
    void *pixels = malloc(size);
    if (!pixels)
        return ORR_OUT_OF_MEMORY(error);
    *image = *source;
    image->pixels = memcpy(pixels, source->pixels, size);
    return ORR_OK;
}

static orr_status read_image(orr_image image, uint64_t max_bytes, orr_pattern *pattern) {
    fake_png file = {"\x89PNG", image};
    orr_codecs codecs = {.png_read = fake_read};
    return orr_pattern_read((orr_span){&file, sizeof file}, &codecs, max_bytes, pattern, NULL);
}

static void assert_row(uint32_t channels, uint32_t bits, void *pixels, const char *drawing) {
    orr_image image = {(uint32_t)strlen(drawing), 1, channels, bits, pixels};
    orr_pattern pattern;
    assert_int_equal(read_image(image, MAX_BYTES, &pattern), ORR_OK);
    assert_drawing(&pattern.cells, drawing);
    orr_pattern_free(&pattern);
}

TEST(light_pixels_are_alive) {
    assert_row(1, 8, (uint8_t[]){0, 1, 127, 128, 255}, "...oo");
    assert_row(1, 16, (uint16_t[]){255, 32767, 32768, 65535}, "..oo");
    assert_row(3, 8, (uint8_t[]){255, 0, 0, 0, 255, 0, 0, 0, 255, 128, 128, 128}, ".o.o");
    assert_row(1, 8, (uint8_t[]){0, 1, 2}, "...");
}

TEST(transparent_pixels_are_dead) {
    assert_row(2, 8, (uint8_t[]){255, 127, 255, 128, 0, 255}, ".o.");
    assert_row(4, 16, (uint16_t[]){65535, 65535, 65535, 0, 65535, 65535, 65535, 65535}, ".o");
    assert_row(2, 8, (uint8_t[]){255, 0, 0, 0}, "..");
}

TEST(dark_ink_on_a_transparent_sheet_is_alive) {
    assert_row(4, 8, (uint8_t[]){0, 0, 0, 255, 255, 255, 255, 0, 200, 0, 0, 128}, "o.o");
    assert_row(2, 8, (uint8_t[]){0, 255, 0, 0}, "o.");
    assert_row(2, 8, (uint8_t[]){0, 255, 0, 200}, "..");
}

TEST(a_picture_of_zeros_and_ones_is_a_mask) {
    assert_row(1, 8, (uint8_t[]){0, 1, 1, 0}, ".oo.");
    assert_row(1, 16, (uint16_t[]){1, 0}, "o.");
    assert_row(3, 8, (uint8_t[]){0, 0, 0, 1, 1, 1}, ".o");
}

TEST(a_picture_is_not_cropped) {
    uint8_t pixels[3][33] = {[1][32] = 255};
    orr_pattern pattern;
    assert_int_equal(read_image((orr_image){33, 3, 1, 8, pixels}, MAX_BYTES, &pattern), ORR_OK);
    assert_true(pattern.dimensions == 2 && pattern.box_width == 33 && pattern.box_height == 3);
    assert_int_equal(population(&pattern.cells), 1);
    assert_int_equal(orr_grid_get(&pattern.cells, 32, 1, 0), 1);
    orr_pattern_free(&pattern);
}

TEST(the_limit_holds_for_the_pixels_and_for_the_cells) {
    uint8_t pixels[8] = {0};
    orr_pattern pattern;
    assert_int_equal(read_image((orr_image){8, 1, 1, 8, pixels}, 7, &pattern), ORR_LIMIT);
    assert_int_equal(read_image((orr_image){1, 8, 1, 8, pixels}, 31, &pattern), ORR_LIMIT);
}

TEST(a_picture_needs_a_codec) {
    assert_refused("\x89PNG\r\n\x1a\n", ORR_UNSUPPORTED, 0, "codec");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(light_pixels_are_alive),
        cmocka_unit_test(transparent_pixels_are_dead),
        cmocka_unit_test(dark_ink_on_a_transparent_sheet_is_alive),
        cmocka_unit_test(a_picture_of_zeros_and_ones_is_a_mask),
        cmocka_unit_test(a_picture_is_not_cropped),
        cmocka_unit_test(the_limit_holds_for_the_pixels_and_for_the_cells),
        cmocka_unit_test(a_picture_needs_a_codec),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
