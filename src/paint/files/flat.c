#include "paint/files/flat.h"

#include "base/size.h"
#include "io/picture.h"
#include "paint/canvas.h"
#include "paint/files/host.h"
#include "paint/files/png_rows.h"

#include <stdlib.h>

enum { THUMBNAIL_SIDE = 256 };

/* Of the pixels that make one of the thumbnail's. Colours are weighted by alpha. */
typedef struct total {
    uint32_t colour[3], alpha, count;
} total;

typedef struct flattening {
    orr_png_rows *png;
    orr_image shape, small;
    total *totals; /* NULL: no thumbnail */
} flattening;

static void add_to_thumbnail(const flattening *job, uint32_t y, const uint8_t *row) {
    total *sum =
        job->totals + (size_t)(y * job->small.height / job->shape.height) * job->small.width;
    for (uint32_t column = 1, x = 0; column <= job->small.width; column++, sum++) {
        uint32_t end = column * job->shape.width / job->small.width;
        sum->count += end - x;
        for (; x < end; x++, row += 4) {
            for (size_t c = 0; c < 3 && row[3] > 0; c++)
                sum->colour[c] += (uint32_t)row[c] * row[3];
            sum->alpha += row[3];
        }
    }
}

static orr_status take_band(void *user, uint32_t first_row, const orr_image *band) {
    const flattening *job = user;
    for (uint32_t y = 0; y < band->height; y++) {
        if (job->totals)
            add_to_thumbnail(job, first_row + y, orr_image_row(band, y));
        ORR_TRY(orr_png_row(job->png, orr_image_row(band, y)));
    }
    return ORR_OK;
}

static orr_status flatten(orr_canvas *canvas, const orr_export_desc *desc, orr_sink sink,
                          flattening *job, orr_enlarged *way) {
    orr_rect rect = orr_rect_is_empty(desc->rect) ? orr_export_bounds(canvas, desc) : desc->rect;
    uint32_t scale = (uint32_t)orr_max(desc->scale, 1);
    if (orr_rect_is_empty(rect) || scale > ORR_MAX_ENLARGEMENT)
        return ORR_FAIL(canvas->error, ORR_INVALID,
                        "a PNG needs some pixels, and a scale up to the limit of %d",
                        ORR_MAX_ENLARGEMENT);
    job->shape =
        (orr_image){(uint32_t)rect.width * scale, (uint32_t)rect.height * scale, 4, 8, NULL};
    orr_exporter *exporter;
    ORR_TRY(orr_exporter_create(canvas, &exporter));
    orr_status status = orr_png_begin_writing(&job->shape, sink, &job->png, canvas->error);
    if (status == ORR_OK)
        status = orr_export_bands(exporter, desc, (orr_band_sink){take_band, job}, way);
    orr_png_free(job->png);
    orr_exporter_destroy(exporter);
    return status;
}

orr_status orr_export_png(orr_canvas *canvas, const orr_export_desc *desc, orr_sink sink,
                          orr_enlarged *way) {
    if (!canvas || !desc || !sink.write)
        return ORR_FAIL(canvas ? canvas->error : NULL, ORR_INVALID,
                        "orr_export_png was given a NULL");
    return flatten(canvas, desc, sink, &(flattening){0}, way);
}

static void average(const total *sum, uint8_t *pixel) {
    for (size_t c = 0; c < 3 && sum->alpha > 0; c++)
        pixel[c] = (uint8_t)((sum->colour[c] + sum->alpha / 2) / sum->alpha);
    pixel[3] = sum->count ? (uint8_t)((sum->alpha + sum->count / 2) / sum->count) : 0;
}

orr_status orr_write_previews(orr_canvas *canvas, orr_sink merged, orr_sink thumbnail) {
    uint64_t width = canvas->desc.width, height = canvas->desc.height;
    uint64_t longest = orr_max(orr_max(width, height), THUMBNAIL_SIDE);
    flattening job = {.small = {(uint32_t)orr_ceil_div(width * THUMBNAIL_SIDE, longest),
                                (uint32_t)orr_ceil_div(height * THUMBNAIL_SIDE, longest), 4, 8,
                                NULL}};
    size_t count = (size_t)job.small.width * job.small.height;
    job.totals = calloc(count, sizeof *job.totals);
    uint8_t *pixels = job.small.pixels = calloc(count, 4);
    orr_status status = job.totals && pixels
                            ? flatten(canvas, &(orr_export_desc){0}, merged, &job, NULL)
                            : ORR_OUT_OF_MEMORY(canvas->error);
    for (size_t i = 0; status == ORR_OK && i < count; i++)
        average(&job.totals[i], pixels + 4 * i);
    if (status == ORR_OK)
        status = orr_host_codecs()->png_write_image(&job.small, thumbnail, canvas->error);
    free(job.totals);
    free(pixels);
    return status;
}
