/* Writes OpenRaster, with one compressed picture in memory at a time. */
#include "paint/files/common.h"
#include "paint/files/flat.h"
#include "paint/files/ledger.h"
#include "paint/files/outline.h"
#include "paint/files/sheet_png.h"

#include "base/size.h"
#include "io/zip_archive.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NAME_BYTES = 64 };

typedef struct saving {
    orr_canvas *canvas;
    const orr_drawing *drawing;
    orr_zip_writer *archive;
    orr_ora_outline *outline;
    orr_ledger saved; /* from a sheet's address to the first part that is its picture */
} saving;

/* Frees the content, and passes on a failure to make it. */
static orr_status store(const saving *job, const char *name, orr_text *content, orr_status made) {
    orr_status status = made == ORR_OK ? orr_text_check(content, job->canvas->error) : made;
    if (status == ORR_OK)
        status = orr_zip_store(job->archive, name, (orr_span){content->data, content->size});
    orr_text_free(content);
    return status;
}

/* The same picture again, for a layer that may lie elsewhere. */
static orr_status share(saving *job, orr_ora_part earlier, orr_ora_part part) {
    const orr_layer *owner = &job->outline->layers[earlier.layer];
    char name[NAME_BYTES]; /* a copy, as the outline's names move when they grow */
    snprintf(name, sizeof name, "%s", orr_source_of(job->outline, &earlier));
    part.x += earlier.x - owner->x;
    part.y += earlier.y - owner->y;
    return orr_ora_outline_add(job->outline, part, name, job->canvas->error);
}

/* Frames that share a sheet share its picture. An empty sheet is left out, unless it is `needed`:
 * then it is one clear pixel. */
static orr_status save_sheet(saving *job, const orr_sheet *sheet, orr_ora_part part, bool needed) {
    orr_canvas *canvas = job->canvas;
    bool is_mask = part.role == ORR_ROLE_SELECTION;
    orr_rect content = {0};
    char key[32], name[NAME_BYTES];
    snprintf(key, sizeof key, "%d %p", part.role, (const void *)sheet);
    const size_t *earlier = orr_ledger_find(&job->saved, key);
    if (earlier)
        return share(job, job->outline->parts[*earlier], part);
    if (sheet)
        ORR_TRY(orr_sheet_content(canvas, sheet, &content));
    if (orr_rect_is_empty(content) && !needed)
        return ORR_OK;
    if (orr_greater(content.width, content.height) > ORR_MAX_SHEET_SIDE)
        return ORR_FAIL(canvas->error, ORR_LIMIT,
                        "the paint on layer `%s` spans %d x %d, past the limit of %d a side",
                        job->outline->layers[part.layer].name, content.width, content.height,
                        ORR_MAX_SHEET_SIDE);
    snprintf(name, sizeof name, "%s/%zu.png",
             part.role == ORR_ROLE_PIXELS && part.frame == 0 ? "data" : "orrery",
             job->outline->part_count);
    if (orr_rect_is_empty(content))
        content = (orr_rect){0, 0, 1, 1};
    else
        ORR_TRY(orr_ledger_add(&job->saved, key, job->outline->part_count, canvas->error));
    orr_text png = {0};
    ORR_TRY(store(job, name, &png,
                  orr_sheet_to_png(canvas, sheet, content, is_mask, orr_text_sink(&png))));
    part.x += content.x;
    part.y += content.y;
    return orr_ora_outline_add(job->outline, part, name, canvas->error);
}

static orr_status save_layer(saving *job, uint32_t index) {
    const orr_layer_node *layer = job->drawing->layers[index];
    orr_ora_outline *outline = job->outline;
    orr_ora_part part = {.layer = outline->layer_count++, .x = layer->about.x, .y = layer->about.y};
    outline->layers[part.layer] = layer->about;
    outline->layer = index == job->drawing->layer ? part.layer : outline->layer;
    for (; part.frame < layer->cel_count; part.frame++) {
        part.role = ORR_ROLE_PIXELS;
        ORR_TRY(save_sheet(job, layer->cels[part.frame].pixels, part, part.frame == 0));
        part.role = ORR_ROLE_WASHES;
        ORR_TRY(save_sheet(job, layer->cels[part.frame].washes, part, false));
    }
    return ORR_OK;
}

/* From the top down, but still with a group before what it holds. */
static orr_status save_layers(saving *job) {
    const orr_drawing *drawing = job->drawing;
    uint32_t waiting[ORR_MAX_LAYERS], count = 0;
    for (uint32_t first = 0, end = drawing->layer_count;;) {
        for (uint32_t i = first; i < end; i = orr_layer_end(drawing, i))
            waiting[count++] = i;
        if (count == 0)
            return ORR_OK;
        uint32_t top = waiting[--count];
        ORR_TRY(save_layer(job, top));
        first = top + 1;
        end = orr_layer_end(drawing, top);
    }
}

static orr_status save_outline(const saving *job) {
    orr_ora_outline *outline = job->outline;
    outline->width = job->canvas->desc.width;
    outline->height = job->canvas->desc.height;
    outline->frame = job->drawing->frame;
    outline->frame_count = job->drawing->frame_count;
    outline->last_id = job->drawing->last_id;
    memcpy(outline->durations, job->drawing->durations, outline->frame_count * sizeof(uint32_t));
    orr_text xml = {0};
    orr_ora_outline_write(outline, &xml);
    return store(job, "stack.xml", &xml,
                 xml.size <= ORR_MAX_STACK_BYTES
                     ? ORR_OK
                     : ORR_FAIL(job->canvas->error, ORR_LIMIT,
                                "the list of layers and frames takes %s, past the limit of %s",
                                orr_in_bytes(xml.size).text,
                                orr_in_bytes(ORR_MAX_STACK_BYTES).text));
}

static orr_status save(saving *job) {
    static const char mimetype[] = "image/openraster";
    if (!job->outline)
        return ORR_OUT_OF_MEMORY(job->canvas->error);
    ORR_TRY(orr_zip_store(job->archive, "mimetype", (orr_span){mimetype, sizeof mimetype - 1}));
    ORR_TRY(save_layers(job));
    if (job->drawing->has_selection)
        ORR_TRY(save_sheet(job, job->drawing->selection, (orr_ora_part){.role = ORR_ROLE_SELECTION},
                           true));
    ORR_TRY(save_outline(job));
    orr_text merged = {0}, thumbnail = {0};
    orr_status status =
        orr_write_previews(job->canvas, orr_text_sink(&merged), orr_text_sink(&thumbnail));
    status = store(job, "mergedimage.png", &merged, status);
    return store(job, "Thumbnails/thumbnail.png", &thumbnail, status);
}

orr_status orr_ora_write(orr_canvas *canvas, orr_sink sink) {
    if (!canvas || !sink.write)
        return ORR_FAIL(canvas ? canvas->error : NULL, ORR_INVALID,
                        "orr_ora_write was given a NULL");
    saving job = {.canvas = canvas, .drawing = orr_current_drawing(canvas)};
    ORR_TRY(orr_zip_begin(sink, &job.archive, canvas->error));
    job.outline = calloc(1, sizeof *job.outline);
    orr_status status = orr_zip_end(job.archive, save(&job));
    orr_ledger_free(&job.saved);
    orr_ora_outline_destroy(job.outline);
    return status;
}
