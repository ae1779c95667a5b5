/* What differs between a native program and a page. With this, xml.h, png_rows.h, gif_writer.h and
 * io/zip_archive.h, native/ and web/ each give the formats their codecs. */
#ifndef ORR_PAINT_FILES_HOST_H
#define ORR_PAINT_FILES_HOST_H

#include <orrery/codecs.h>

const orr_codecs *orr_host_codecs(void);

/* As orr_file_read. A page has no files, and refuses. */
orr_status orr_host_read_file(const char *path, uint64_t max_bytes, orr_bytes *content,
                              orr_error *error);

#endif
