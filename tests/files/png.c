#include "files/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define png_read orr_native_codecs()->png_read
#define png_write orr_native_codecs()->png_write

/* NUMBER.png as we read it, and as the oracle says in NUMBER.expected that it should be. */
typedef struct reading {
    orr_image ours, expected;
    orr_text expected_file;
} reading;

static bool read_numbered(int number, reading *both) {
    char path[32];
    snprintf(path, sizeof path, "%d.png", number);
    if (access(path, F_OK) != 0)
        return false;
    orr_error error;
    orr_text file = load(path);
    assert_ok(png_read(span_of(file), UINT64_MAX, &both->ours, &error));
    orr_text_free(&file);

    snprintf(path, sizeof path, "%d.expected", number);
    both->expected_file = load(path);
    uint32_t *words = (uint32_t *)both->expected_file.data;
    both->expected = (orr_image){words[0], words[1], words[2], words[3], words + 4};
    assert_int_equal(both->ours.width, both->expected.width);
    assert_int_equal(both->ours.height, both->expected.height);
    return true;
}

static void free_reading(reading *both) {
    free(both->ours.pixels);
    orr_text_free(&both->expected_file);
}

static orr_text encode_noise(uint32_t width, uint32_t height) {
    orr_error error;
    orr_text file = {0};
    noise *source = make_noise(width, height, 1);
    assert_ok(png_write(&source->picture, text_sink(&file), &error));
    free(source);
    return file;
}

TEST(reads_every_colour_type_and_depth) {
    run_oracle("make_every_png", NULL);
    int count = 0;
    for (reading both; read_numbered(count, &both); count++) {
        orr_image ours = both.ours;
        assert_int_equal(ours.channels, both.expected.channels);
        assert_int_equal(ours.bits, both.expected.bits);
        assert_memory_equal(ours.pixels, both.expected.pixels,
                            ours.width * ours.height * ours.channels * ours.bits / 8);
        free_reading(&both);
    }
    assert_int_equal(count, 104);
}

static uint8_t top_byte(const orr_image *image, size_t pixel, size_t channel) {
    size_t at = pixel * image->channels + channel;
    return image->bits == 16 ? ((const uint16_t *)image->pixels)[at] >> 8
                             : ((const uint8_t *)image->pixels)[at];
}

TEST(reads_published_files_as_pillow_does) {
    if (access(SHARED_DATA "/png", F_OK) != 0) {
        print_message("%s is absent\n", SHARED_DATA "/png");
        skip();
    }
    run_oracle("decode_pngs", SHARED_DATA "/png");
    int count = 0;
    for (reading both; read_numbered(count, &both); count++) {
        assert_true(both.ours.channels - both.expected.channels <= 1);
        for (size_t pixel = 0; pixel < (size_t)both.ours.width * both.ours.height; pixel++)
            for (size_t channel = 0; channel < both.expected.channels; channel++)
                assert_int_equal(top_byte(&both.ours, pixel, channel),
                                 top_byte(&both.expected, pixel, channel));
        free_reading(&both);
    }
    assert_true(count > 0);
}

TEST(writes_what_pillow_and_we_read_back) {
    /* The last two are past libpng's default limit of a million. */
    static const uint32_t sizes[][2] = {{1, 1}, {131, 97}, {1000003, 1}, {1, 1000003}};
    orr_error error;
    for (size_t i = 0; i < ORR_COUNT(sizes); i++) {
        noise *source = make_noise(sizes[i][0], sizes[i][1], i);
        orr_output *output;
        assert_ok(orr_output_open("out.png", &output, &error));
        assert_ok(png_write(&source->picture, orr_output_sink(output), &error));
        assert_ok(orr_output_commit(output, &error));

        orr_text rgb = {0}, file = load("out.png");
        append_rgb(&rgb, &source->picture);
        run_oracle("decode_frames", "out.png");
        assert_fact("mode=P");
        assert_file_equals("rgb", span_of(rgb));
        orr_image image;
        assert_ok(png_read(span_of(file), rgb.size, &image, &error));
        assert_int_equal(image.width, sizes[i][0]);
        assert_memory_equal(image.pixels, rgb.data, rgb.size);
        free(image.pixels);
        orr_text_free(&file);
        orr_text_free(&rgb);
        free(source);
    }
}

TEST(refuses_a_file_cut_off_anywhere) {
    orr_error error;
    orr_image image;
    orr_text file = encode_noise(7, 5);
    for (size_t size = 1; size < file.size; size++) {
        assert_fails(png_read((orr_span){file.data, size}, UINT64_MAX, &image, &error),
                     ORR_BAD_DATA, "cut off");
        assert_null(image.pixels);
    }
    assert_fails(png_read((orr_span){0}, UINT64_MAX, &image, &error), ORR_BAD_DATA, "not a PNG");
    orr_text_free(&file);
}

TEST(refuses_a_file_damaged_anywhere) {
    orr_error error;
    orr_image image;
    orr_text file = encode_noise(7, 5);
    for (size_t at = 0; at < file.size; at++) {
        file.data[at] ^= 0x10;
        assert_fails(png_read(span_of(file), UINT64_MAX, &image, &error), ORR_BAD_DATA, "PNG");
        file.data[at] ^= 0x10;
    }
    orr_text_free(&file);
}

TEST(checks_the_size_before_allocating) {
    orr_error error;
    orr_image image;
    orr_text file = encode_noise(7, 5);
    assert_fails(png_read(span_of(file), 7 * 5 * 3 - 1, &image, &error), ORR_LIMIT, "104 bytes");
    orr_text_free(&file);

    run_oracle("make_hollow_png", NULL);
    file = load("hollow.png");
    assert_fails(png_read(span_of(file), 1 << 30, &image, &error), ORR_LIMIT, "limit of 1 GiB");
    assert_fails(png_read(span_of(file), UINT64_MAX, &image, &error), ORR_BAD_DATA, "cannot hold");
    orr_text_free(&file);
}

TEST(passes_on_the_sinks_failure) {
    orr_error error;
    noise *source = make_noise(200, 200, 1);
    for (size_t room = 0; room < 40000; room += 9973) {
        size_t left = room;
        assert_fails(png_write(&source->picture, cramped_sink(&left), &error), ORR_IO, "no room");
    }
    free(source);
}

TEST(refuses_an_unsound_picture) {
    orr_error error;
    size_t room = 0;
    orr_sink sink = cramped_sink(&room);
    orr_palette palette = {0};
    const uint8_t pixels[4] = {0};
    assert_fails(png_write(&(orr_picture){0, 2, 2, pixels, &palette}, sink, &error), ORR_INVALID,
                 "empty");
    assert_fails(png_write(&(orr_picture){2, 2, 1, pixels, &palette}, sink, &error), ORR_INVALID,
                 "stride");
    assert_fails(png_write(&(orr_picture){2, 2, 2, pixels, NULL}, sink, &error), ORR_INVALID,
                 "palette");
    assert_fails(png_write(&(orr_picture){2, 1u << 31, 2, pixels, &palette}, sink, &error),
                 ORR_LIMIT, "2147483647");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(reads_every_colour_type_and_depth),
        SCRATCH_TEST(reads_published_files_as_pillow_does),
        SCRATCH_TEST(writes_what_pillow_and_we_read_back),
        SCRATCH_TEST(refuses_a_file_cut_off_anywhere),
        SCRATCH_TEST(refuses_a_file_damaged_anywhere),
        SCRATCH_TEST(checks_the_size_before_allocating),
        SCRATCH_TEST(passes_on_the_sinks_failure),
        SCRATCH_TEST(refuses_an_unsound_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
