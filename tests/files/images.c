/* The codecs that take and give an orr_image, when things go wrong. */
#include "files/scratch.h"

enum { WIDTH = 96, HEIGHT = 64, RGB_BYTES = 3 * WIDTH * HEIGHT };

static orr_image noisy_image(void) {
    uint8_t *pixels = allocate(RGB_BYTES, 1);
    uint64_t seed = 1;
    for (size_t i = 0; i < RGB_BYTES; i++)
        pixels[i] = (uint8_t)random_next(&seed);
    return (orr_image){WIDTH, HEIGHT, 3, 8, pixels};
}

static orr_text noisy_jpeg(void) {
    orr_error error;
    orr_text file = {0};
    orr_image image = noisy_image();
    assert_ok(orr_native_codecs()->jpeg_write(&image, text_sink(&file), &error));
    free(image.pixels);
    return file;
}

TEST(writers_pass_on_a_failure_of_the_sink) {
    const orr_codecs *codecs = orr_native_codecs();
    orr_error error;
    orr_image image = noisy_image();
    for (size_t given = 0; given <= 9000; given += 9000) {
        size_t room = given;
        assert_fails(codecs->png_write_image(&image, cramped_sink(&room), &error), ORR_IO, "room");
        room = given;
        assert_fails(codecs->jpeg_write(&image, cramped_sink(&room), &error), ORR_IO, "room");
    }
    free(image.pixels);
}

TEST(writers_refuse_unsound_images) {
    const orr_codecs *codecs = orr_native_codecs();
    uint16_t pixel[5] = {0};
    const orr_image images[] = {
        {0, 1, 1, 8, pixel}, {1, 1, 5, 8, pixel}, {1, 1, 1, 4, pixel}, {1, 1, 1, 8, NULL}};
    for (size_t i = 0; i < ORR_COUNT(images); i++) {
        assert_int_equal(codecs->png_write_image(&images[i], (orr_sink){0}, NULL), ORR_INVALID);
        assert_int_equal(codecs->jpeg_write(&images[i], (orr_sink){0}, NULL), ORR_INVALID);
    }
    orr_error error;
    assert_fails(codecs->jpeg_write(&(orr_image){1, 1, 1, 16, pixel}, (orr_sink){0}, &error),
                 ORR_UNSUPPORTED, "16 bits");
}

TEST(a_jpeg_is_held_to_the_limit) {
    orr_error error;
    orr_image image;
    orr_text file = noisy_jpeg();
    assert_fails(orr_native_codecs()->jpeg_read(span_of(file), RGB_BYTES - 1, &image, &error),
                 ORR_LIMIT, "96 x 64");
    assert_ok(orr_native_codecs()->jpeg_read(span_of(file), RGB_BYTES, &image, &error));
    free(image.pixels);
    orr_text_free(&file);
}

TEST(a_jpeg_cut_off_anywhere_is_refused) {
    orr_text file = noisy_jpeg();
    for (size_t size = 0; size < file.size; size += size < 700 || size + 99 > file.size ? 1 : 97) {
        orr_image image;
        orr_span start = {file.data, size};
        assert_int_equal(orr_native_codecs()->jpeg_read(start, RGB_BYTES, &image, NULL),
                         ORR_BAD_DATA);
        assert_null(image.pixels);
    }
    orr_text_free(&file);
}

/* JPEG has no checksum, so some damage goes unseen. */
TEST(a_damaged_jpeg_gives_pixels_or_a_message) {
    orr_text file = noisy_jpeg();
    uint8_t *bytes = (uint8_t *)file.data;
    uint64_t seed = 1;
    for (size_t at = 0; at < 700; at++) {
        uint8_t flipped = (uint8_t)(1 + random_below(&seed, 255));
        orr_image image;
        orr_error error = {0};
        bytes[at] ^= flipped;
        orr_status status = orr_native_codecs()->jpeg_read(span_of(file), 1 << 20, &image, &error);
        bytes[at] ^= flipped;
        assert_int_equal(error.status, status);
        assert_int_equal(image.pixels != NULL, status == ORR_OK);
        free(image.pixels);
    }
    orr_text_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writers_pass_on_a_failure_of_the_sink),
        cmocka_unit_test(writers_refuse_unsound_images),
        cmocka_unit_test(a_jpeg_is_held_to_the_limit),
        cmocka_unit_test(a_jpeg_cut_off_anywhere_is_refused),
        cmocka_unit_test(a_damaged_jpeg_gives_pixels_or_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
