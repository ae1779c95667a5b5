/* A looping GIF from the host's encoder. Each frame is whole, and cleared before the next. */
#ifndef ORR_PAINT_FILES_GIF_WRITER_H
#define ORR_PAINT_FILES_GIF_WRITER_H

#include <orrery/codecs.h>

typedef struct orr_gif_writer orr_gif_writer;

/* `error` serves the later calls too. */
orr_status orr_gif_begin(orr_sink sink, orr_gif_writer **writer, orr_error *error);
/* Frames are of one size, without padding. The index `clear` is transparent. */
orr_status orr_gif_add(orr_gif_writer *writer, const orr_picture *frame, uint8_t clear,
                       uint32_t hundredths);
/* Frees the writer, which may be NULL. If `status` is ORR_OK, it first finishes the file; otherwise
 * that is passed on. */
orr_status orr_gif_end(orr_gif_writer *writer, orr_status status);

#endif
