#include "io/native/codecs.h"

const orr_codecs *orr_native_codecs(void) {
    static const orr_codecs codecs = {
        .png_read = orr_native_png_read,
        .png_write = orr_native_png_write,
        .zip_read = orr_native_zip_read,
        .zip_write = orr_native_zip_write,
        .png_write_image = orr_native_png_write_image,
        .jpeg_read = orr_native_jpeg_read,
        .jpeg_write = orr_native_jpeg_write,
    };
    return &codecs;
}
