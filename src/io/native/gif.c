/* A looping GIF. Each frame is one patch over the frame before: the rectangle that changed. */
#include "base/error.h"
#include "base/size.h"
#include "io/native/video_encoder.h"
#include "io/picture.h"

#include <gif_lib.h>

#include <stdlib.h>
#include <string.h>

enum { COLOURS = 256, COLOUR_BITS = 8 };
enum { SHORTEST_DELAY = 2 }; /* hundredths of a second; browsers show anything less for 10 */

typedef struct gif_encoder {
    GifFileType *file;
    orr_sink sink; /* without `write`, bytes are dropped */
    uint32_t frames_per_second;
    uint64_t frames;
    uint8_t *shown; /* the previous frame, without padding */
} gif_encoder;

typedef struct rectangle {
    uint32_t left, top, right, bottom; /* right and bottom are just outside */
} rectangle;

/* The output remembers why a write failed. */
static int on_write(GifFileType *file, const GifByteType *data, int size) {
    orr_sink sink = ((const gif_encoder *)file->UserData)->sink;
    return !sink.write || sink.write(sink.user, data, (size_t)size, NULL) == ORR_OK ? size : 0;
}

static orr_status explain(int code, orr_error *error) {
    if (code == E_GIF_ERR_NOT_ENOUGH_MEM)
        return ORR_OUT_OF_MEMORY(error);
    return ORR_FAIL(error, ORR_IO, "giflib failed with error %d", code);
}

static orr_status create(const orr_video_desc *desc, orr_output *output, void **state,
                         orr_error *error) {
    gif_encoder *gif = *state = calloc(1, sizeof *gif);
    if (!gif)
        return ORR_OUT_OF_MEMORY(error);
    gif->sink = orr_output_sink(output);
    gif->frames_per_second = desc->frames_per_second;
    int code;
    gif->file = EGifOpen(gif, on_write, &code);
    return gif->file ? ORR_OK : explain(code, error);
}

static bool put_endless_loop(GifFileType *file) {
    static const char application[] = "NETSCAPE2.0";
    static const GifByteType repeat_forever[] = {1, 0, 0};
    return EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(file, sizeof application - 1, application) &&
           EGifPutExtensionBlock(file, sizeof repeat_forever, repeat_forever) &&
           EGifPutExtensionTrailer(file);
}

static orr_status begin(void *state, const orr_picture *first, orr_error *error) {
    gif_encoder *gif = state;
    gif->shown = calloc(first->height, first->width);
    if (!gif->shown)
        return ORR_OUT_OF_MEMORY(error);
    GifColorType colours[COLOURS];
    for (int i = 0; i < COLOURS; i++) {
        const uint8_t *rgb = first->palette->rgb[i];
        colours[i] = (GifColorType){rgb[0], rgb[1], rgb[2]};
    }
    ColorMapObject map = {.ColorCount = COLOURS, .BitsPerPixel = COLOUR_BITS, .Colors = colours};
    EGifSetGifVersion(gif->file, true);
    if (EGifPutScreenDesc(gif->file, (int)first->width, (int)first->height, COLOUR_BITS, 0, &map) &&
        put_endless_loop(gif->file))
        return ORR_OK;
    return explain(gif->file->Error, error);
}

/* If nothing changed, one pixel: the frame must still be there to take its time. */
static rectangle changed_part(const uint8_t *shown, const orr_picture *frame) {
    rectangle part = {.left = frame->width, .top = frame->height};
    for (uint32_t y = 0; y < frame->height; y++, shown += frame->width) {
        const uint8_t *row = orr_picture_row(frame, y);
        if (memcmp(row, shown, frame->width) == 0)
            continue;
        uint32_t left = 0, right = frame->width;
        while (left < part.left && row[left] == shown[left])
            left++;
        while (right > part.right && row[right - 1] == shown[right - 1])
            right--;
        part = (rectangle){left, (uint32_t)orr_min(part.top, y), right, y + 1};
    }
    return part.bottom > 0 ? part : (rectangle){0, 0, 1, 1};
}

/* Rounds the moments rather than the delays, so that 30 frames a second do not drift. */
static bool put_delay(const gif_encoder *gif) {
    uint64_t start = gif->frames * 100 / gif->frames_per_second;
    uint64_t end = (gif->frames + 1) * 100 / gif->frames_per_second;
    GraphicsControlBlock control = {
        .DisposalMode = DISPOSE_DO_NOT,
        .DelayTime = (int)orr_max(end - start, SHORTEST_DELAY),
        .TransparentColor = NO_TRANSPARENT_COLOR,
    };
    GifByteType bytes[4];
    size_t size = EGifGCBToExtension(&control, bytes);
    return EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, (int)size, bytes);
}

static bool put_patch(gif_encoder *gif, const orr_picture *frame, rectangle part) {
    uint32_t width = part.right - part.left;
    bool written = EGifPutImageDesc(gif->file, (int)part.left, (int)part.top, (int)width,
                                    (int)(part.bottom - part.top), false, NULL);
    for (uint32_t y = part.top; y < part.bottom && written; y++) {
        uint8_t *shown = gif->shown + (size_t)y * frame->width + part.left;
        memcpy(shown, orr_picture_row(frame, y) + part.left, width);
        written = EGifPutLine(gif->file, shown, (int)width);
    }
    return written;
}

static orr_status add(void *state, const orr_picture *frame, orr_error *error) {
    gif_encoder *gif = state;
    rectangle whole = {0, 0, frame->width, frame->height};
    rectangle part = gif->frames == 0 ? whole : changed_part(gif->shown, frame);
    if (!put_delay(gif) || !put_patch(gif, frame, part))
        return explain(gif->file->Error, error);
    gif->frames++;
    return ORR_OK;
}

static orr_status finish(void *state, orr_error *error) {
    gif_encoder *gif = state;
    int code = E_GIF_SUCCEEDED;
    bool closed = EGifCloseFile(gif->file, &code);
    gif->file = NULL;
    return closed ? ORR_OK : explain(code, error);
}

static void destroy(void *state) {
    gif_encoder *gif = state;
    gif->sink = (orr_sink){0}; /* a reader of a pipe must not be told that the GIF is whole */
    if (gif->file)
        EGifCloseFile(gif->file, NULL);
    free(gif->shown);
    free(gif);
}

const orr_video_encoder orr_gif_encoder = {"GIF", UINT16_MAX, create, begin, add, finish, destroy};
