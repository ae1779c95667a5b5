/* The native readers as a program, the oracle for tests/web/codecs.test.ts.
 *
 *   decode FILE MAX_BYTES          a PNG's width, height, channels and bits, and then its pixels
 *   decode FILE MAX_BYTES MEMBER   "+" and the member's content, if the archive has it
 *
 * The exit status is the orr_status. */
#include <orrery/files.h>

#include <stdio.h>
#include <stdlib.h>

static orr_status print_png(orr_span file, uint64_t max_bytes, orr_error *error) {
    orr_image image;
    orr_status status = orr_native_codecs()->png_read(file, max_bytes, &image, error);
    if (status != ORR_OK)
        return status;
    fwrite((uint32_t[]){image.width, image.height, image.channels, image.bits}, 4, 4, stdout);
    fwrite(image.pixels, image.channels * image.bits / 8, (size_t)image.width * image.height,
           stdout);
    free(image.pixels);
    return ORR_OK;
}

static orr_status print_member(orr_span file, uint64_t max_bytes, const char *name,
                               orr_error *error) {
    orr_bytes member;
    orr_status status = orr_native_codecs()->zip_read(file, name, max_bytes, &member, error);
    if (member.data) {
        putchar('+');
        fwrite(member.data, 1, member.size, stdout);
    }
    free(member.data);
    return status;
}

int main(int argc, char **argv) {
    if (argc != 3 && argc != 4)
        return ORR_INVALID;
    uint64_t max_bytes = strtoull(argv[2], NULL, 10);
    orr_bytes content = {0};
    orr_error error;
    orr_status status = orr_file_read(argv[1], UINT32_MAX, &content, &error);
    orr_span file = {content.data, content.size};
    if (status == ORR_OK)
        status = argc == 3 ? print_png(file, max_bytes, &error)
                           : print_member(file, max_bytes, argv[3], &error);
    if (status != ORR_OK)
        fputs(error.message, stderr);
    free(content.data);
    return (int)status;
}
