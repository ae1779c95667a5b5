#include "base/error.h"
#include "base/size.h"
#include "io/native/codecs.h"

#include <setjmp.h>
#include <stdbool.h>
#include <stdio.h> /* jpeglib.h needs FILE */
#include <stdlib.h>

#include <jpeglib.h>

#include <jerror.h>

/* Encoders write about ten. Each costs a pass over the picture, however few bytes it has. */
enum { MOST_SCANS = 256 };

typedef struct jpeg_input {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    orr_span file;
    orr_status status;
    orr_error *error;
} jpeg_input;

static orr_status explain(jpeg_input *input) {
    char reason[JMSG_LENGTH_MAX];
    input->errors.format_message((j_common_ptr)&input->jpeg, reason);
    switch (input->errors.msg_code) {
    case JERR_OUT_OF_MEMORY:
        return ORR_OUT_OF_MEMORY(input->error);
    case JERR_INPUT_EMPTY:
    case JWRN_JPEG_EOF:
        return ORR_FAIL(input->error, ORR_BAD_DATA, "the JPEG is cut off after %zu bytes",
                        input->file.size);
    case JERR_BAD_PRECISION:
    case JERR_SOF_UNSUPPORTED:
    case JERR_CONVERSION_NOTIMPL:
        return ORR_FAIL(input->error, ORR_UNSUPPORTED,
                        "Orrery does not read this kind of JPEG (%s); save it as PNG", reason);
    default:
        return ORR_FAIL(input->error, ORR_BAD_DATA, "the JPEG is damaged: %s", reason);
    }
}

static void on_error(j_common_ptr jpeg) {
    jpeg_input *input = jpeg->client_data;
    input->status = explain(input);
    longjmp(input->escape, 1);
}

/* libjpeg only warns where it makes pixels up. The warnings let pass are of oddities that cameras
 * and editors write, and that leave the pixels whole. */
static void on_message(j_common_ptr jpeg, int level) {
    int code = jpeg->err->msg_code;
    if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR &&
        code != JWRN_ADOBE_XFORM && code != JWRN_NOT_SEQUENTIAL)
        on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg) {
    jpeg_input *input = jpeg->client_data;
    if (input->jpeg.input_scan_number <= MOST_SCANS)
        return;
    input->status = ORR_FAIL(input->error, ORR_LIMIT,
                             "the JPEG has more scans than the limit of %d", MOST_SCANS);
    longjmp(input->escape, 1);
}

/* The inks are stored inverted, as Adobe's programs have them: 255 is none. */
static void inks_to_rgb(const uint8_t *inks, uint32_t width, uint8_t *rgb) {
    for (uint32_t x = 0; x < width; x++, inks += 4)
        for (uint32_t channel = 0; channel < 3; channel++)
            *rgb++ = (uint8_t)((inks[channel] * inks[3] + 127) / 255);
}

/* A file of several scans is first gathered whole, as a coefficient for each sample. */
static uint64_t coefficient_bytes(j_decompress_ptr jpeg) {
    uint64_t blocks = 0;
    for (int i = 0; i < jpeg->num_components; i++)
        blocks +=
            (uint64_t)jpeg->comp_info[i].width_in_blocks * jpeg->comp_info[i].height_in_blocks;
    return jpeg_has_multiple_scans(jpeg) ? blocks * sizeof(JBLOCK) : 0;
}

static orr_status decode(jpeg_input *input, uint64_t max_bytes, orr_image *image) {
    j_decompress_ptr jpeg = &input->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &input->progress;
    jpeg_mem_src(jpeg, input->file.data, (unsigned long)input->file.size);
    jpeg_read_header(jpeg, TRUE);

    bool has_inks = jpeg->out_color_space == JCS_CMYK, is_grey = jpeg->num_components == 1;
    if (!has_inks && !is_grey)
        jpeg->out_color_space = JCS_RGB;
    *image = (orr_image){jpeg->image_width, jpeg->image_height, is_grey ? 1 : 3, 8, NULL};
    size_t row_bytes = (size_t)image->width * image->channels;
    uint64_t bytes = (uint64_t)row_bytes * image->height;
    uint64_t needed = orr_max(bytes, coefficient_bytes(jpeg));
    if (needed > max_bytes)
        return ORR_FAIL(input->error, ORR_LIMIT,
                        "a JPEG of %u x %u pixels needs %s, past the limit of %s", image->width,
                        image->height, orr_in_bytes(needed).text, orr_in_bytes(max_bytes).text);

    jpeg_start_decompress(jpeg);
    JSAMPARRAY inks = jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE, 4 * image->width, 1);
    image->pixels = malloc((size_t)bytes);
    if (!image->pixels)
        return ORR_OUT_OF_MEMORY(input->error);
    while (jpeg->output_scanline < image->height) {
        JSAMPROW row = (uint8_t *)image->pixels + jpeg->output_scanline * row_bytes;
        jpeg_read_scanlines(jpeg, has_inks ? inks : &row, 1);
        if (has_inks)
            inks_to_rgb(inks[0], image->width, row);
    }
    jpeg_finish_decompress(jpeg);
    return ORR_OK;
}

/* Has no variables of its own for the jump to lose. */
static void decode_or_catch(jpeg_input *input, uint64_t max_bytes, orr_image *image) {
    if (!setjmp(input->escape))
        input->status = decode(input, max_bytes, image);
}

orr_status orr_native_jpeg_read(orr_span file, uint64_t max_bytes, orr_image *image,
                                orr_error *error) {
    *image = (orr_image){0};
    jpeg_input input = {.progress.progress_monitor = on_progress, .file = file, .error = error};
    input.jpeg.client_data = &input;
    input.jpeg.err = jpeg_std_error(&input.errors);
    input.errors.error_exit = on_error;
    input.errors.emit_message = on_message;
    decode_or_catch(&input, orr_min(max_bytes, SIZE_MAX / 2), image);
    jpeg_destroy_decompress(&input.jpeg);
    if (input.status != ORR_OK) {
        free(image->pixels);
        *image = (orr_image){0};
    }
    return input.status;
}
