#include "paint/files/png_rows.h"

#include "base/error.h"
#include "base/size.h"
#include "io/deflate.h"
#include "io/picture.h"

#include <png.h>

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { DEFLATE_LEVEL = 3, MOST_INTERLACED_BYTES = 1 << 30 };

struct orr_png_rows {
    png_structp png;
    png_infop info;
    orr_image shape; /* with pixels if it is interlaced, as its last pass is needed for any row */
    uint32_t rows_done, longest_side;
    orr_sink sink; /* without `write`, it is being read */
    orr_span unread;
    orr_status status;
    orr_error *error;
};

static void on_error(png_structp png, const char *reason) {
    orr_png_rows *rows = png_get_error_ptr(png);
    rows->status = rows->sink.write
                       ? ORR_FAIL(rows->error, ORR_NO_MEMORY, "cannot encode the PNG: %s", reason)
                       : ORR_FAIL(rows->error, ORR_BAD_DATA, "it is no sound PNG (%s)", reason);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, const char *reason) {
    (void)png;
    (void)reason;
}

static void on_flush(png_structp png) {
    (void)png;
}

static void on_write(png_structp png, png_bytep data, size_t size) {
    orr_png_rows *rows = png_get_io_ptr(png);
    rows->status = rows->sink.write(rows->sink.user, data, size, rows->error);
    if (rows->status != ORR_OK)
        png_longjmp(png, 1);
}

static void on_read(png_structp png, png_bytep data, size_t size) {
    orr_span *unread = png_get_io_ptr(png);
    if (size > unread->size)
        png_error(png, "it is cut off");
    memcpy(data, unread->data, size);
    *unread = (orr_span){(const uint8_t *)unread->data + size, unread->size - size};
}

/* Has no variables of its own for the jump to lose. */
static orr_status catching(orr_png_rows *rows, orr_status (*step)(orr_png_rows *, void *),
                           void *row) {
    if (setjmp(png_jmpbuf(rows->png)))
        return rows->status;
    return step(rows, row);
}

static orr_status write_header(orr_png_rows *rows, void *unused) {
    (void)unused;
    png_set_write_fn(rows->png, rows, on_write, on_flush);
    png_set_IHDR(rows->png, rows->info, rows->shape.width, rows->shape.height, 8,
                 rows->shape.channels == 1 ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_RGBA,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    /* Trying every filter on each row would take most of the time of an empty one. */
    png_set_filter(rows->png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_level(rows->png, DEFLATE_LEVEL);
    png_write_info(rows->png, rows->info);
    return ORR_OK;
}

static orr_status write_row(orr_png_rows *rows, void *row) {
    png_write_row(rows->png, row);
    if (++rows->rows_done == rows->shape.height)
        png_write_end(rows->png, NULL);
    return ORR_OK;
}

static orr_status read_passes(orr_png_rows *rows, int passes) {
    orr_image *image = &rows->shape;
    uint64_t bytes = (uint64_t)4 * image->width * image->height;
    if (bytes > MOST_INTERLACED_BYTES)
        return ORR_FAIL(rows->error, ORR_LIMIT, "an interlaced PNG of %s is past the limit of %s",
                        orr_in_bytes(bytes).text, orr_in_bytes(MOST_INTERLACED_BYTES).text);
    image->pixels = malloc((size_t)orr_max(bytes, 1));
    if (!image->pixels)
        return ORR_OUT_OF_MEMORY(rows->error);
    for (int pass = 0; pass < passes; pass++)
        for (uint32_t y = 0; y < image->height; y++)
            png_read_row(rows->png, orr_image_row(image, y), NULL);
    return ORR_OK;
}

static orr_status read_header(orr_png_rows *rows, void *unused) {
    (void)unused;
    png_structp png = rows->png;
    size_t file_size = rows->unread.size;
    png_set_read_fn(png, &rows->unread, on_read);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, rows->info);
    uint32_t width = png_get_image_width(png, rows->info),
             height = png_get_image_height(png, rows->info);
    if (orr_max(width, height) > rows->longest_side)
        return ORR_FAIL(rows->error, ORR_LIMIT, "a PNG of %u x %u is past the limit of %u a side",
                        width, height, rows->longest_side);
    if (orr_times(png_get_rowbytes(png, rows->info), height) >
        orr_times(file_size, ORR_MAX_DEFLATE_RATIO))
        png_error(png, "it is too short for the size that it states");
    rows->shape = (orr_image){width, height, 4, 8, NULL};
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, rows->info);
    if (png_get_rowbytes(png, rows->info) != (size_t)4 * width)
        png_error(png, "its rows do not have the size that its header gives");
    return passes > 1 ? read_passes(rows, passes) : ORR_OK;
}

static orr_status read_row(orr_png_rows *rows, void *row) {
    if (rows->shape.pixels)
        memcpy(row, orr_image_row(&rows->shape, rows->rows_done), (size_t)4 * rows->shape.width);
    else
        png_read_row(rows->png, row, NULL);
    if (++rows->rows_done == rows->shape.height)
        png_read_end(rows->png, NULL);
    return ORR_OK;
}

static orr_status begin(orr_png_rows settings, orr_png_rows **png) {
    orr_png_rows *rows = malloc(sizeof *rows);
    *png = NULL;
    if (!rows)
        return ORR_OUT_OF_MEMORY(settings.error);
    *rows = settings;
    rows->png = (rows->sink.write ? png_create_write_struct : png_create_read_struct)(
        PNG_LIBPNG_VER_STRING, rows, on_error, on_warning);
    rows->info = png_create_info_struct(rows->png);
    png_set_user_limits(rows->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    orr_status status = rows->info
                            ? catching(rows, rows->sink.write ? write_header : read_header, NULL)
                            : ORR_OUT_OF_MEMORY(rows->error);
    if (status == ORR_OK)
        *png = rows;
    else
        orr_png_free(rows);
    return status;
}

orr_status orr_png_begin_writing(const orr_image *shape, orr_sink sink, orr_png_rows **png,
                                 orr_error *error) {
    orr_image form = {shape->width, shape->height, shape->channels, 8, NULL};
    return begin((orr_png_rows){.shape = form, .sink = sink, .error = error}, png);
}

orr_status orr_png_begin_reading(orr_span file, uint32_t longest_side, orr_image *shape,
                                 orr_png_rows **png, orr_error *error) {
    ORR_TRY(
        begin((orr_png_rows){.longest_side = longest_side, .unread = file, .error = error}, png));
    *shape = (*png)->shape;
    shape->pixels = NULL;
    return ORR_OK;
}

orr_status orr_png_row(orr_png_rows *png, void *row) {
    return catching(png, png->sink.write ? write_row : read_row, row);
}

void orr_png_free(orr_png_rows *png) {
    if (!png)
        return;
    if (png->sink.write)
        png_destroy_write_struct(&png->png, &png->info);
    else
        png_destroy_read_struct(&png->png, &png->info, NULL);
    free(png->shape.pixels);
    free(png);
}
