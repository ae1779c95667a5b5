#include "paint/files/gif_writer.h"

#include "base/error.h"
#include "paint/files/web/page.h"

struct orr_gif_writer {
    page_handle handle; /* from the first frame on, which gives the size */
    orr_sink sink;
    orr_error *error;
};

FROM_PAGE(addGifFrame)
orr_status page_add_gif_frame(page_handle *gif, const orr_picture *frame, uint32_t clear,
                              uint32_t hundredths, orr_bytes *piece, orr_error *error);
FROM_PAGE(endGif) orr_status page_end_gif(page_handle gif, orr_bytes *piece, orr_error *error);

orr_status orr_gif_begin(orr_sink sink, orr_gif_writer **writer, orr_error *error) {
    *writer = malloc(sizeof **writer);
    if (!*writer)
        return ORR_OUT_OF_MEMORY(error);
    **writer = (orr_gif_writer){.sink = sink, .error = error};
    return ORR_OK;
}

orr_status orr_gif_add(orr_gif_writer *writer, const orr_picture *frame, uint8_t clear,
                       uint32_t hundredths) {
    orr_bytes piece;
    ORR_TRY(page_add_gif_frame(&writer->handle, frame, clear, hundredths, &piece, writer->error));
    return send_piece(piece, writer->sink, writer->error);
}

orr_status orr_gif_end(orr_gif_writer *writer, orr_status status) {
    if (!writer)
        return status;
    orr_bytes piece;
    if (status == ORR_OK)
        status = page_end_gif(writer->handle, &piece, writer->error);
    if (status == ORR_OK)
        status = send_piece(piece, writer->sink, writer->error);
    page_release(writer->handle);
    free(writer);
    return status;
}
