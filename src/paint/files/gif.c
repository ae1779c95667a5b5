/* A drawing's frames as a GIF. Unlike a video's, each has its own delay and may be transparent, so
 * each is written whole, and cleared before the next. */
#include "base/size.h"
#include "io/quantise.h"
#include "paint/canvas.h"
#include "paint/files/gif_writer.h"

#include <orrery/drawing_files.h>

#include <stdlib.h>

enum { COLOURS = 256, LEAST_ALPHA = 128 };
enum { SHORTEST_DELAY = 2 }; /* hundredths of a second; browsers show anything less for 10 */

typedef struct animation {
    orr_canvas *canvas;
    orr_exporter *exporter;
    orr_gif_writer *writer;
    uint64_t elapsed; /* milliseconds */
    orr_image frame;
    uint8_t *indices;
    orr_palette palette;
    uint8_t clear; /* the transparent index */
} animation;

static uint8_t nearest_other(const orr_palette *palette, uint8_t index) {
    int nearest = 0, least = INT32_MAX;
    for (int i = 0; i < COLOURS; i++) {
        int distance = 0;
        for (size_t c = 0; c < 3; c++)
            distance += abs(palette->rgb[i][c] - palette->rgb[index][c]);
        if (i != index && distance < least) {
            nearest = i;
            least = distance;
        }
    }
    return (uint8_t)nearest;
}

/* The rarest colour gives up its index, which costs nothing while there are fewer than 256. */
static orr_status index_colours(animation *gif) {
    orr_colour *pixels = gif->frame.pixels;
    size_t count = (size_t)gif->frame.width * gif->frame.height, first_shown = 0;
    while (first_shown + 1 < count && pixels[first_shown].alpha < LEAST_ALPHA)
        first_shown++;
    orr_colour hidden = pixels[first_shown]; /* so that what does not show takes no colour */
    hidden.alpha = 0;
    for (size_t i = 0; i < count; i++)
        pixels[i] = pixels[i].alpha < LEAST_ALPHA ? hidden : pixels[i];
    gif->palette = (orr_palette){0};
    ORR_TRY(orr_quantise(&gif->frame, gif->indices, gif->frame.width, &gif->palette,
                         gif->canvas->error));
    size_t uses[COLOURS] = {0};
    for (size_t i = 0; i < count; i++)
        uses[gif->indices[i]] += pixels[i].alpha > 0;
    for (size_t i = 0; i < COLOURS; i++)
        gif->clear = uses[i] <= uses[gif->clear] ? (uint8_t)i : gif->clear;
    uint8_t stand_in = nearest_other(&gif->palette, gif->clear);
    for (size_t i = 0; i < count; i++)
        if (pixels[i].alpha == 0 || gif->indices[i] == gif->clear)
            gif->indices[i] = pixels[i].alpha == 0 ? gif->clear : stand_in;
    return ORR_OK;
}

/* Rounds the moments rather than the delays, so that they do not drift. */
static uint32_t next_delay(animation *gif, uint32_t milliseconds) {
    uint64_t start = (gif->elapsed + 5) / 10, end = (gif->elapsed + milliseconds + 5) / 10;
    gif->elapsed += milliseconds;
    return (uint32_t)orr_max(end - start, SHORTEST_DELAY);
}

static orr_status add_frame(animation *gif, const orr_export_desc *desc, orr_enlarged *way) {
    const uint64_t most_bytes = orr_min((uint64_t)4 << 30, SIZE_MAX / 2);
    orr_error *error = gif->canvas->error;
    free(gif->frame.pixels);
    gif->frame.pixels = NULL;
    ORR_TRY(orr_export_image(gif->exporter, desc, most_bytes, &gif->frame, way));
    if (!gif->frame.pixels || orr_max(gif->frame.width, gif->frame.height) > UINT16_MAX)
        return ORR_FAIL(error, ORR_LIMIT,
                        "a GIF's sides run from 1 to the limit of %d, not %u x %u", UINT16_MAX,
                        gif->frame.width, gif->frame.height);
    if (!gif->indices)
        gif->indices = calloc(gif->frame.width, gif->frame.height);
    if (!gif->indices)
        return ORR_OUT_OF_MEMORY(error);
    ORR_TRY(index_colours(gif));
    orr_picture picture = {gif->frame.width, gif->frame.height, gif->frame.width, gif->indices,
                           &gif->palette};
    return orr_gif_add(gif->writer, &picture, gif->clear,
                       next_delay(gif, orr_canvas_duration(gif->canvas, desc->frame)));
}

orr_status orr_export_gif(orr_canvas *canvas, const orr_export_desc *desc, orr_sink sink,
                          orr_enlarged *way) {
    if (!canvas || !desc || !sink.write || desc->source != ORR_EXPORT_FRAME)
        return ORR_FAIL(canvas ? canvas->error : NULL, ORR_INVALID,
                        "orr_export_gif was given a NULL, or a source other than frames");
    animation gif = {.canvas = canvas};
    ORR_TRY(orr_exporter_create(canvas, &gif.exporter));
    orr_status status = orr_gif_begin(sink, &gif.writer, canvas->error);
    orr_export_desc each = *desc;
    for (each.frame = 0; status == ORR_OK && each.frame < orr_canvas_describe(canvas).frame_count;
         each.frame++)
        status = add_frame(&gif, &each, way);
    status = orr_gif_end(gif.writer, status);
    free(gif.frame.pixels);
    free(gif.indices);
    orr_exporter_destroy(gif.exporter);
    return status;
}
