#include "base/error.h"
#include "io/byte_order.h"
#include "io/native/codecs.h"
#include "io/picture.h"

#include <png.h>
#include <zlib.h>

typedef struct png_output {
    const orr_picture *picture; /* either this */
    const orr_image *image;     /* or this */
    orr_sink sink;
    orr_status status;
    orr_error *error;
} png_output;

/* The picture has been checked, which leaves libpng only memory to run out of. */
static void on_error(png_structp png, const char *reason) {
    png_output *output = png_get_error_ptr(png);
    output->status = ORR_FAIL(output->error, ORR_NO_MEMORY, "cannot encode the PNG: %s", reason);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, const char *reason) {
    (void)png;
    (void)reason;
}

static void on_write(png_structp png, png_bytep data, size_t size) {
    png_output *output = png_get_io_ptr(png);
    output->status = output->sink.write(output->sink.user, data, size, output->error);
    if (output->status != ORR_OK)
        png_longjmp(png, 1);
}

/* Without this, libpng would take the output for a FILE. */
static void on_flush(png_structp png) {
    (void)png;
}

static void encode_picture(png_structp png, png_infop info, const orr_picture *picture) {
    png_color colours[PNG_MAX_PALETTE_LENGTH];
    for (int i = 0; i < PNG_MAX_PALETTE_LENGTH; i++) {
        const uint8_t *rgb = picture->palette->rgb[i];
        colours[i] = (png_color){rgb[0], rgb[1], rgb[2]};
    }
    png_set_IHDR(png, info, picture->width, picture->height, 8, PNG_COLOR_TYPE_PALETTE,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_PLTE(png, info, colours, PNG_MAX_PALETTE_LENGTH);
    /* Differences of indices predict nothing, and higher levels crawl on two-colour noise. */
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_compression_level(png, Z_BEST_SPEED);
    png_write_info(png, info);
    for (uint32_t y = 0; y < picture->height; y++)
        png_write_row(png, orr_picture_row(picture, y));
    png_write_end(png, NULL);
}

static void encode_image(png_structp png, png_infop info, const orr_image *image) {
    int type = (image->channels > 2 ? PNG_COLOR_MASK_COLOR : 0) |
               (image->channels % 2 == 0 ? PNG_COLOR_MASK_ALPHA : 0);
    png_set_IHDR(png, info, image->width, image->height, (int)image->bits, type, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_compression_level(png, Z_BEST_SPEED);
    png_write_info(png, info);
    if (!orr_is_big_endian())
        png_set_swap(png);
    for (uint32_t y = 0; y < image->height; y++)
        png_write_row(png, orr_image_row(image, y));
    png_write_end(png, NULL);
}

/* Has no variables of its own for the jump to lose. */
static void encode_or_catch(png_structp png, png_infop info, const png_output *output) {
    if (setjmp(png_jmpbuf(png)))
        return;
    if (output->picture)
        encode_picture(png, info, output->picture);
    else
        encode_image(png, info, output->image);
}

static orr_status write_png(png_output output) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &output, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    if (info) {
        png_set_write_fn(png, &output, on_write, on_flush);
        png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        encode_or_catch(png, info, &output);
    } else {
        output.status = ORR_OUT_OF_MEMORY(output.error);
    }
    png_destroy_write_struct(&png, &info);
    return output.status;
}

orr_status orr_native_png_write(const orr_picture *picture, orr_sink sink, orr_error *error) {
    ORR_TRY(orr_picture_check(picture, "PNG", PNG_UINT_31_MAX, error));
    return write_png((png_output){.picture = picture, .sink = sink, .error = error});
}

orr_status orr_native_png_write_image(const orr_image *image, orr_sink sink, orr_error *error) {
    ORR_TRY(orr_image_check(image, "PNG", PNG_UINT_31_MAX, error));
    return write_png((png_output){.image = image, .sink = sink, .error = error});
}
