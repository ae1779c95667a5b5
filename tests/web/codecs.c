/* orr_web_codecs as codecs.test.ts calls it. Results go to its sink. */
#include <orrery/codecs.h>

#include "base/web/boundary.h"

#include <stdlib.h>

ORR_IMPORT(test, sink)
orr_status page_sink(void *user, const void *data, size_t size, orr_error *error);

static const orr_sink sink = {.write = page_sink};

/* Sends the width, height, channels and bits, and then the pixels. */
ORR_EXPORT(readPng)
orr_status read_png(const void *file, size_t size, uint32_t max_bytes, orr_error *error) {
    orr_image image;
    orr_status status =
        orr_web_codecs()->png_read((orr_span){file, size}, max_bytes, &image, error);
    if (status != ORR_OK)
        return status;
    const uint32_t shape[] = {image.width, image.height, image.channels, image.bits};
    page_sink(NULL, shape, sizeof shape, error);
    page_sink(NULL, image.pixels, image.width * image.height * image.channels * (image.bits / 8),
              error);
    free(image.pixels);
    return ORR_OK;
}

ORR_EXPORT(writePng)
orr_status write_png(uint32_t width, uint32_t height, size_t stride, const uint8_t *pixels,
                     const orr_palette *palette, orr_error *error) {
    return orr_web_codecs()->png_write(&(orr_picture){width, height, stride, pixels, palette}, sink,
                                       error);
}

ORR_EXPORT(writePngImage)
orr_status write_png_image(uint32_t width, uint32_t height, uint32_t channels, uint32_t bits,
                           void *pixels, orr_error *error) {
    return orr_web_codecs()->png_write_image(&(orr_image){width, height, channels, bits, pixels},
                                             sink, error);
}

/* Sends "+" and the content, if there is such a member. */
ORR_EXPORT(readZip)
orr_status read_zip(const void *file, size_t size, const char *name, uint32_t max_bytes,
                    orr_error *error) {
    orr_bytes member;
    orr_status status =
        orr_web_codecs()->zip_read((orr_span){file, size}, name, max_bytes, &member, error);
    if (member.data) {
        page_sink(NULL, "+", 1, error);
        page_sink(NULL, member.data, member.size, error);
    }
    free(member.data);
    return status;
}

/* Writes a member of the given name, cut into head and body, and an empty one, "empty". */
ORR_EXPORT(writeZip)
orr_status write_zip(const char *name, const uint8_t *content, size_t size, size_t cut,
                     orr_error *error) {
    const orr_zip_member members[] = {{name, {content, cut}, {content + cut, size - cut}},
                                      {.name = "empty"}};
    return orr_web_codecs()->zip_write(members, 2, sink, error);
}
