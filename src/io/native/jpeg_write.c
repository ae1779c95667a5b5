#include "base/error.h"
#include "io/native/codecs.h"
#include "io/picture.h"

#include <setjmp.h>
#include <stdio.h> /* jpeglib.h needs FILE */

#include <jpeglib.h>

enum { QUALITY = 95 };

typedef struct jpeg_output {
    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_destination_mgr destination;
    JOCTET buffer[8192];
    jmp_buf escape;
    orr_sink sink;
    orr_status status;
    orr_error *error;
} jpeg_output;

/* The image has been checked, which leaves libjpeg only memory to run out of. */
static void on_error(j_common_ptr jpeg) {
    jpeg_output *output = jpeg->client_data;
    char reason[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, reason);
    output->status = ORR_FAIL(output->error, ORR_NO_MEMORY, "cannot encode the JPEG: %s", reason);
    longjmp(output->escape, 1);
}

static void on_message(j_common_ptr jpeg, int level) {
    (void)jpeg;
    (void)level;
}

static void on_start(j_compress_ptr jpeg) {
    jpeg_output *output = jpeg->client_data;
    output->destination.next_output_byte = output->buffer;
    output->destination.free_in_buffer = sizeof output->buffer;
}

static void send_buffer(jpeg_output *output, size_t size) {
    output->status = output->sink.write(output->sink.user, output->buffer, size, output->error);
    if (output->status != ORR_OK)
        longjmp(output->escape, 1);
}

static boolean on_full(j_compress_ptr jpeg) {
    jpeg_output *output = jpeg->client_data;
    send_buffer(output, sizeof output->buffer);
    on_start(jpeg);
    return TRUE;
}

static void on_end(j_compress_ptr jpeg) {
    jpeg_output *output = jpeg->client_data;
    send_buffer(output, sizeof output->buffer - output->destination.free_in_buffer);
}

static void encode(jpeg_output *output, const orr_image *image) {
    j_compress_ptr jpeg = &output->jpeg;
    jpeg_create_compress(jpeg);
    jpeg->dest = &output->destination;
    jpeg->image_width = image->width;
    jpeg->image_height = image->height;
    jpeg->input_components = (int)image->channels;
    jpeg->in_color_space = image->channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, QUALITY, TRUE);
    /* Colour at full resolution: computed pictures have detail of single pixels. */
    jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(jpeg, TRUE);
    while (jpeg->next_scanline < image->height) {
        JSAMPROW row = orr_image_row(image, jpeg->next_scanline);
        jpeg_write_scanlines(jpeg, &row, 1);
    }
    jpeg_finish_compress(jpeg);
}

/* Has no variables of its own for the jump to lose. */
static void encode_or_catch(jpeg_output *output, const orr_image *image) {
    if (!setjmp(output->escape))
        encode(output, image);
}

orr_status orr_native_jpeg_write(const orr_image *image, orr_sink sink, orr_error *error) {
    ORR_TRY(orr_image_check(image, "JPEG", JPEG_MAX_DIMENSION, error));
    if (image->bits != 8 || image->channels % 2 == 0)
        return ORR_FAIL(error, ORR_UNSUPPORTED, "a JPEG cannot hold %s; save it as PNG",
                        image->bits != 8 ? "16 bits" : "alpha");
    jpeg_output output = {.destination = {.init_destination = on_start,
                                          .empty_output_buffer = on_full,
                                          .term_destination = on_end},
                          .sink = sink,
                          .error = error};
    output.jpeg.client_data = &output;
    output.jpeg.err = jpeg_std_error(&output.errors);
    output.errors.error_exit = on_error;
    output.errors.emit_message = on_message;
    encode_or_catch(&output, image);
    jpeg_destroy_compress(&output.jpeg);
    return output.status;
}
