/* drawing_files.h: opening and saving a drawing. Link orrery::drawing_files.
 *
 *   orr_file_read("cat.ora", max_bytes, &file, &error);
 *   orr_ora_read(canvas, (orr_span){file.data, file.size}, NULL);
 *   ...
 *   orr_ora_write(canvas, orr_output_sink(output));
 *
 * All of these wait for the GPU. Messages are left on the context, and leave the file's name to the
 * caller. docs/paint.md says what an OpenRaster file keeps.
 *
 * In a page they need a module that can wait, with the imports of src/io/web/imports.ts and
 * src/paint/files/web/imports.ts. There an OpenRaster file reaches the sink in one piece. */
#ifndef ORRERY_DRAWING_FILES_H
#define ORRERY_DRAWING_FILES_H

#include <orrery/compose.h>

ORR_BEGIN_DECLARATIONS

/* Is it a zip archive, whole or not, that looks like OpenRaster? */
bool orr_ora_recognise(orr_span file);

/* Is told what a file has that a drawing cannot. */
typedef struct orr_notes {
    void (*take)(void *user, const char *note);
    void *user;
} orr_notes;

/* Both replace the canvas's size, drawing and history, or fail and leave it as it was. Neither is
 * an edit, so on_edit is not told. `notes` may be NULL. */
orr_status orr_ora_read(orr_canvas *canvas, orr_span file, const orr_notes *notes);
orr_status orr_canvas_open_image(orr_canvas *canvas, const orr_image *image);

/* All but the history and the clipboard. The same drawing gives the same bytes. */
orr_status orr_ora_write(orr_canvas *canvas, orr_sink sink);

/* Takes no more memory than a band of the picture. `way` may be NULL, here and below. */
orr_status orr_export_png(orr_canvas *canvas, const orr_export_desc *desc, orr_sink sink,
                          orr_enlarged *way);

/* Every frame, whichever `desc` names, for its own duration, in a loop. Each has 255 colours of its
 * own. A pixel is transparent if its alpha is below a half, and otherwise opaque. */
orr_status orr_export_gif(orr_canvas *canvas, const orr_export_desc *desc, orr_sink sink,
                          orr_enlarged *way);

ORR_END_DECLARATIONS
#endif
