#include "save.h"

#include "core/core.h"

#include <orrery/files.h>
#include <orrery/read.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static orr_status open_output(const win_scene *scene, const char *name, const char *extension,
                              win_path *path, orr_output **output) {
    const char *dot = strrchr(name, '.');
    int size = (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name));
    char stem[200];
    snprintf(stem, sizeof stem, "%.*s-%06" PRIu64, size < 160 ? size : 160, name, scene->step);
    snprintf(path->text, sizeof path->text, "%s.%s", stem, extension);
    struct stat taken;
    for (unsigned copy = 2; stat(path->text, &taken) == 0; copy++)
        snprintf(path->text, sizeof path->text, "%s-%u.%s", stem, copy, extension);
    return orr_output_open(path->text, output, orr_error_of(scene->ctx));
}

static orr_status finish(orr_output *output, orr_status written, orr_error *error) {
    if (written == ORR_OK)
        return orr_output_commit(output, error);
    orr_output_discard(output);
    return written;
}

static orr_status write_png(win_frame frame, orr_sink sink, orr_error *error) {
    size_t count = (size_t)frame.width * frame.height;
    uint8_t *bytes = malloc(4 * count);
    if (!bytes)
        return ORR_OUT_OF_MEMORY(error);
    orr_status status = orr_read_now((orr_view){frame.pixels, 0, count}, bytes, 4 * count);
    if (status == ORR_OK) {
        for (size_t i = 0; i < count; i++)
            memmove(bytes + 3 * i, bytes + 4 * i, 3);
        status = orr_native_codecs()->png_write_image(
            &(orr_image){frame.width, frame.height, 3, 8, bytes}, sink, error);
    }
    free(bytes);
    return status;
}

orr_status win_save_picture(win_scene *scene, const char *name, win_frame frame, win_path *path) {
    orr_error *error = orr_error_of(scene->ctx);
    orr_output *output;
    ORR_TRY(scene->kind->render(scene, frame.pixels));
    ORR_TRY(open_output(scene, name, "png", path, &output));
    return finish(output, write_png(frame, orr_output_sink(output), error), error);
}

orr_status win_save_checkpoint(win_scene *scene, const char *name, win_path *path) {
    orr_output *output;
    ORR_TRY(open_output(scene, name, "npz", path, &output));
    return finish(output, scene->kind->write_checkpoint(scene, orr_output_sink(output)),
                  orr_error_of(scene->ctx));
}
