/* Opens, saves and exports the page's drawing. */
#include "paint/easel.h"
#include "shared/bridge.h"

#include <orrery/drawing_files.h>
#include <orrery/script.h>

#include <stdlib.h>
#include <string.h>

enum { MOST_PICTURE_BYTES = 1 << 30 };

static void take_note(void *user, const char *note) {
    (void)user;
    reply_text(NULL, note);
}

static orr_status read_png(orr_canvas *canvas, orr_span file) {
    orr_image image;
    ORR_TRY(orr_web_codecs()->png_read(file, MOST_PICTURE_BYTES, &image, studio_error()));
    orr_status status = orr_canvas_open_image(canvas, &image);
    free(image.pixels);
    return status;
}

static orr_status read_file(orr_canvas *canvas, orr_span file) {
    bool is_archive = file.size >= 2 && memcmp(file.data, "PK", 2) == 0;
    return is_archive ? orr_ora_read(canvas, file, &(orr_notes){take_note, NULL})
                      : read_png(canvas, file);
}

static orr_status apply_all(orr_canvas *canvas, orr_script *script) {
    /* Waiting now and then frees spare tiles, and lets the page breathe. */
    enum { EDITS_BETWEEN_WAITS = 256 };
    for (uint32_t count = 1;; count++) {
        const orr_edit *edit;
        ORR_TRY(orr_script_next(script, &edit, studio_error()));
        if (!edit)
            return ORR_OK;
        ORR_TRY(orr_canvas_apply(canvas, edit));
        if (count % EDITS_BETWEEN_WAITS == 0)
            ORR_TRY(orr_canvas_tidy(canvas, true));
    }
}

static orr_status replay(orr_canvas *canvas, const char *edits) {
    orr_script *script;
    ORR_TRY(orr_script_open((orr_span){edits, strlen(edits)}, NULL, &script, studio_error()));
    orr_status status = apply_all(canvas, script);
    orr_script_close(script);
    return status;
}

/* Starts from an OpenRaster or PNG file, or without one from a blank of that size, and applies a
 * script. It is built aside, so a failure leaves the page's drawing as it was. */
ORR_EXPORT(openDrawing)
orr_status open_drawing(const uint8_t *file, size_t size, uint32_t width, uint32_t height,
                        const char *edits) {
    orr_canvas *canvas;
    ORR_TRY(orr_canvas_create(studio_context(),
                              &(orr_canvas_desc){.width = width, .height = height}, &canvas));
    reply_list("notes");
    orr_status status = size > 0 ? read_file(canvas, (orr_span){file, size}) : ORR_OK;
    reply_end();
    if (status == ORR_OK)
        status = replay(canvas, edits);
    if (status == ORR_OK)
        easel_adopt(canvas);
    else
        orr_canvas_destroy(canvas);
    return status;
}

ORR_EXPORT(saveOra) orr_status save_ora(void) {
    return orr_ora_write(easel_canvas(), reply_sink("file"));
}

ORR_EXPORT(exportPng) orr_status export_png(uint32_t scale) {
    orr_export_desc desc = {.frame = orr_canvas_describe(easel_canvas()).frame, .scale = scale};
    return orr_export_png(easel_canvas(), &desc, reply_sink("file"), NULL);
}

ORR_EXPORT(exportGif) orr_status export_gif(uint32_t scale) {
    return orr_export_gif(easel_canvas(), &(orr_export_desc){.scale = scale}, reply_sink("file"),
                          NULL);
}
