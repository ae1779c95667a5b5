/* The codecs in a browser: passes each call to imports.ts, which answers in memory from malloc. */
#include <orrery/codecs.h>

#include "base/error.h"
#include "base/size.h"
#include "base/web/boundary.h"
#include "io/picture.h"

#include <stdlib.h>

#define FROM_PAGE(name) ORR_IMPORT(codecs, name)

FROM_PAGE(readPng)
orr_status page_png_read(const orr_span *file, size_t max_bytes, orr_image *image,
                         orr_error *error);
FROM_PAGE(writePng)
orr_status page_png_write(const orr_picture *picture, orr_bytes *file, orr_error *error);
FROM_PAGE(writePngImage)
orr_status page_png_write_image(const orr_image *image, orr_bytes *file, orr_error *error);
FROM_PAGE(readZip)
orr_status page_zip_read(const orr_span *file, const char *name, size_t max_bytes,
                         orr_bytes *member, orr_error *error);
FROM_PAGE(writeZip)
orr_status page_zip_write(const orr_zip_member *members, size_t count, orr_bytes *file,
                          orr_error *error);

_Static_assert(sizeof(orr_span) == 2 * 4 && sizeof(orr_bytes) == 2 * 4 &&
                   sizeof(orr_image) == 5 * 4 && sizeof(orr_picture) == 5 * 4 &&
                   sizeof(orr_zip_member) == 5 * 4,
               "imports.ts takes these for runs of 32-bit words");

static size_t addressable(uint64_t bytes) {
    return (size_t)orr_min(bytes, SIZE_MAX / 2);
}

static orr_status send_and_free(orr_bytes file, orr_sink sink, orr_error *error) {
    orr_status status = sink.write(sink.user, file.data, file.size, error);
    free(file.data);
    return status;
}

static orr_status png_read(orr_span file, uint64_t max_bytes, orr_image *image, orr_error *error) {
    *image = (orr_image){0};
    return page_png_read(&file, addressable(max_bytes), image, error);
}

static orr_status png_write(const orr_picture *picture, orr_sink sink, orr_error *error) {
    ORR_TRY(orr_picture_check(picture, "PNG", INT32_MAX, error));
    orr_bytes file;
    ORR_TRY(page_png_write(picture, &file, error));
    return send_and_free(file, sink, error);
}

static orr_status png_write_image(const orr_image *image, orr_sink sink, orr_error *error) {
    ORR_TRY(orr_image_check(image, "PNG", INT32_MAX, error));
    orr_bytes file;
    ORR_TRY(page_png_write_image(image, &file, error));
    return send_and_free(file, sink, error);
}

static orr_status zip_read(orr_span file, const char *name, uint64_t max_bytes, orr_bytes *member,
                           orr_error *error) {
    *member = (orr_bytes){0};
    return page_zip_read(&file, name, addressable(max_bytes), member, error);
}

static orr_status zip_write(const orr_zip_member *members, size_t count, orr_sink sink,
                            orr_error *error) {
    orr_bytes file;
    ORR_TRY(page_zip_write(members, count, &file, error));
    return send_and_free(file, sink, error);
}

const orr_codecs *orr_web_codecs(void) {
    static const orr_codecs codecs = {
        .png_read = png_read,
        .png_write = png_write,
        .zip_read = zip_read,
        .zip_write = zip_write,
        .png_write_image = png_write_image,
    };
    return &codecs;
}
