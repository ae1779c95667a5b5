/* The entries of orr_native_codecs. */
#ifndef ORR_IO_NATIVE_CODECS_H
#define ORR_IO_NATIVE_CODECS_H

#include "io/deflate.h"

#include <orrery/codecs.h>

orr_status orr_native_png_read(orr_span file, uint64_t max_bytes, orr_image *image,
                               orr_error *error);
orr_status orr_native_png_write(const orr_picture *picture, orr_sink sink, orr_error *error);
orr_status orr_native_zip_read(orr_span file, const char *name, uint64_t max_bytes,
                               orr_bytes *member, orr_error *error);
orr_status orr_native_zip_write(const orr_zip_member *members, size_t count, orr_sink sink,
                                orr_error *error);
orr_status orr_native_png_write_image(const orr_image *image, orr_sink sink, orr_error *error);
orr_status orr_native_jpeg_read(orr_span file, uint64_t max_bytes, orr_image *image,
                                orr_error *error);
orr_status orr_native_jpeg_write(const orr_image *image, orr_sink sink, orr_error *error);

#endif
