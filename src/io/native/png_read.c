#include "base/error.h"
#include "base/size.h"
#include "io/byte_order.h"
#include "io/native/codecs.h"

#include <png.h>

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { SIGNATURE_SIZE = 8 };

typedef struct png_input {
    orr_span file;
    size_t at;
    orr_error *error;
} png_input;

static void on_error(png_structp png, const char *reason) {
    const png_input *input = png_get_error_ptr(png);
    orr_error_set(input->error, ORR_BAD_DATA, "the PNG is damaged before byte %zu: %s", input->at,
                  reason);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, const char *reason) {
    (void)png;
    (void)reason;
}

static void on_read(png_structp png, png_bytep data, size_t size) {
    png_input *input = png_get_io_ptr(png);
    if (size > input->file.size - input->at) {
        orr_error_set(input->error, ORR_BAD_DATA, "the PNG is cut off after %zu bytes",
                      input->file.size);
        png_longjmp(png, 1);
    }
    memcpy(data, (const uint8_t *)input->file.data + input->at, size);
    input->at += size;
}

/* What png_set_expand will give. libpng can only say so after it has allocated its rows. */
static orr_image expanded_shape(png_structp png, png_infop info) {
    int type = png_get_color_type(png, info);
    bool alpha = (type & PNG_COLOR_MASK_ALPHA) || png_get_valid(png, info, PNG_INFO_tRNS);
    return (orr_image){
        .width = png_get_image_width(png, info),
        .height = png_get_image_height(png, info),
        .channels = (type & PNG_COLOR_MASK_COLOR ? 3 : 1) + alpha,
        .bits = png_get_bit_depth(png, info) == 16 ? 16 : 8,
    };
}

static orr_status decode(png_structp png, png_infop info, png_input *input, uint64_t max_bytes,
                         orr_image *image) {
    png_set_read_fn(png, input, on_read);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* By default a damaged tRNS is dropped, which would change the pixels. */
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    /* A negative count skips every chunk that the pixels do not depend on. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);

    *image = expanded_shape(png, info);
    uint64_t row_bytes = (uint64_t)image->width * image->channels * (image->bits / 8);
    uint64_t bytes = orr_times(row_bytes, image->height);
    if (bytes > max_bytes)
        return ORR_FAIL(input->error, ORR_LIMIT,
                        "a PNG of %u x %u pixels needs %s, past the limit of %s", image->width,
                        image->height, orr_in_bytes(bytes).text, orr_in_bytes(max_bytes).text);
    if (orr_times(png_get_rowbytes(png, info), image->height) >
        orr_times(input->file.size, ORR_MAX_DEFLATE_RATIO))
        return ORR_FAIL(input->error, ORR_BAD_DATA,
                        "the PNG is cut off: %zu bytes cannot hold %u x %u pixels",
                        input->file.size, image->width, image->height);

    png_set_expand(png);
    if (!orr_is_big_endian())
        png_set_swap(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    if (bytes == 0 || png_get_rowbytes(png, info) != row_bytes)
        png_error(png, "its rows do not have the size that its header gives");
    image->pixels = malloc((size_t)bytes);
    if (!image->pixels)
        return ORR_OUT_OF_MEMORY(input->error);
    for (int pass = 0; pass < passes; pass++)
        for (uint32_t y = 0; y < image->height; y++)
            png_read_row(png, (uint8_t *)image->pixels + y * row_bytes, NULL);
    png_read_end(png, NULL);
    return ORR_OK;
}

/* Has no variables of its own for the jump to lose. */
static orr_status decode_or_catch(png_structp png, png_infop info, png_input *input,
                                  uint64_t max_bytes, orr_image *image) {
    if (setjmp(png_jmpbuf(png)))
        return ORR_BAD_DATA;
    return decode(png, info, input, max_bytes, image);
}

orr_status orr_native_png_read(orr_span file, uint64_t max_bytes, orr_image *image,
                               orr_error *error) {
    *image = (orr_image){0};
    if (file.size == 0 || png_sig_cmp(file.data, 0, (size_t)orr_min(file.size, SIGNATURE_SIZE)))
        return ORR_FAIL(error, ORR_BAD_DATA, "not a PNG: it lacks the signature");
    png_input input = {.file = file, .error = error};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &input, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    orr_status status =
        info ? decode_or_catch(png, info, &input, orr_min(max_bytes, SIZE_MAX / 2), image)
             : ORR_OUT_OF_MEMORY(error);
    png_destroy_read_struct(&png, &info, NULL);
    if (status != ORR_OK) {
        free(image->pixels);
        *image = (orr_image){0};
    }
    return status;
}
