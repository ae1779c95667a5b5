/* codecs.h: the compression that file formats need, as a table that the host fills in.
 *
 * Formats are read and written once, in portable C, on memory. Natively the table comes from
 * orr_native_codecs, and in a browser from orr_web_codecs (link orrery::files). Every entry is
 * synchronous, and any may be NULL, which makes its formats ORR_UNSUPPORTED. */
#ifndef ORRERY_CODECS_H
#define ORRERY_CODECS_H

#include <orrery/status.h>

#include <stddef.h>
#include <stdint.h>

ORR_BEGIN_DECLARATIONS

/* Borrowed bytes. */
typedef struct orr_span {
    const void *data;
    size_t size;
} orr_span;

/* Bytes from malloc, which the receiver frees. */
typedef struct orr_bytes {
    uint8_t *data;
    size_t size;
} orr_bytes;

/* Where a writer sends a file, piece by piece. */
typedef struct orr_sink {
    orr_status (*write)(void *user, const void *data, size_t size, orr_error *error);
    void *user;
} orr_sink;

/* A decoded picture: rows from the top, without padding. A reader's is from malloc. */
typedef struct orr_image {
    uint32_t width, height;
    uint32_t channels; /* 1 grey, 2 grey and alpha, 3 RGB, 4 RGBA */
    uint32_t bits;     /* 8, or 16 in the host's byte order */
    void *pixels;
} orr_image;

typedef struct orr_palette {
    uint8_t rgb[256][3];
} orr_palette;

/* A picture to write: a byte a pixel, each an index into the palette. */
typedef struct orr_picture {
    uint32_t width, height;
    size_t stride; /* bytes from one row to the next */
    const uint8_t *pixels;
    const orr_palette *palette;
} orr_picture;

/* A member's content is its head and then its body, so that a large body need not be copied. */
typedef struct orr_zip_member {
    const char *name;
    orr_span head, body;
} orr_zip_member;

/* Readers refuse a result of more than `max_bytes` with ORR_LIMIT, before allocating it. */
typedef struct orr_codecs {
    orr_status (*png_read)(orr_span file, uint64_t max_bytes, orr_image *image, orr_error *error);
    orr_status (*png_write)(const orr_picture *picture, orr_sink sink, orr_error *error);
    /* A sound archive that lacks the member gives ORR_OK and a NULL member->data. */
    orr_status (*zip_read)(orr_span file, const char *name, uint64_t max_bytes, orr_bytes *member,
                           orr_error *error);
    orr_status (*zip_write)(const orr_zip_member *members, size_t count, orr_sink sink,
                            orr_error *error);
    /* Keeps the image's channels and bits. */
    orr_status (*png_write_image)(const orr_image *image, orr_sink sink, orr_error *error);
    /* Both are of 8-bit grey or RGB. Rows come as they are stored, whatever EXIF says. */
    orr_status (*jpeg_read)(orr_span file, uint64_t max_bytes, orr_image *image, orr_error *error);
    orr_status (*jpeg_write)(const orr_image *image, orr_sink sink, orr_error *error);
} orr_codecs;

const orr_codecs *orr_native_codecs(void);
/* Needs the imports of src/io/web/imports.ts. It has no JPEG, and its writers send a file to the
 * sink in one piece. */
const orr_codecs *orr_web_codecs(void);

ORR_END_DECLARATIONS
#endif
