#include "paint/files/png_rows.h"

#include "base/error.h"
#include "paint/files/web/page.h"

struct orr_png_rows {
    page_handle handle;
    orr_sink sink; /* without `write`, it is being read */
    orr_error *error;
};

FROM_PAGE(openPng)
orr_status page_open_png(const orr_span *file, uint32_t longest_side, orr_image *shape,
                         page_handle *png, orr_error *error);
FROM_PAGE(readPngRow) orr_status page_read_png_row(page_handle png, void *row, orr_error *error);
FROM_PAGE(beginPng)
orr_status page_begin_png(const orr_image *shape, page_handle *png, orr_error *error);
FROM_PAGE(writePngRow)
orr_status page_write_png_row(page_handle png, const void *row, orr_bytes *piece, orr_error *error);

static orr_status keep(orr_png_rows rows, orr_png_rows **png) {
    *png = malloc(sizeof **png);
    if (!*png) {
        page_release(rows.handle);
        return ORR_OUT_OF_MEMORY(rows.error);
    }
    **png = rows;
    return ORR_OK;
}

orr_status orr_png_begin_writing(const orr_image *shape, orr_sink sink, orr_png_rows **png,
                                 orr_error *error) {
    orr_png_rows rows = {.sink = sink, .error = error};
    *png = NULL;
    ORR_TRY(page_begin_png(shape, &rows.handle, error));
    return keep(rows, png);
}

orr_status orr_png_begin_reading(orr_span file, uint32_t longest_side, orr_image *shape,
                                 orr_png_rows **png, orr_error *error) {
    orr_png_rows rows = {.error = error};
    *png = NULL;
    ORR_TRY(page_open_png(&file, longest_side, shape, &rows.handle, error));
    return keep(rows, png);
}

orr_status orr_png_row(orr_png_rows *png, void *row) {
    if (!png->sink.write)
        return page_read_png_row(png->handle, row, png->error);
    orr_bytes piece = {0};
    ORR_TRY(page_write_png_row(png->handle, row, &piece, png->error));
    return send_piece(piece, png->sink, png->error);
}

void orr_png_free(orr_png_rows *png) {
    if (png)
        page_release(png->handle);
    free(png);
}
