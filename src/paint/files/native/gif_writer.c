#include "paint/files/gif_writer.h"

#include "base/error.h"
#include "io/picture.h"

#include <gif_lib.h>

#include <stdlib.h>
#include <string.h>

enum { COLOURS = 256, COLOUR_BITS = 8 };

struct orr_gif_writer {
    GifFileType *file;
    bool has_screen;
    orr_sink sink;
    orr_status status; /* of the sink */
    orr_error *error;
};

static int on_write(GifFileType *file, const GifByteType *data, int size) {
    orr_gif_writer *gif = file->UserData;
    if (gif->status == ORR_OK)
        gif->status = gif->sink.write(gif->sink.user, data, (size_t)size, gif->error);
    return gif->status == ORR_OK ? size : 0;
}

orr_status orr_gif_begin(orr_sink sink, orr_gif_writer **writer, orr_error *error) {
    orr_gif_writer *gif = malloc(sizeof *gif);
    *writer = NULL;
    if (gif)
        *gif =
            (orr_gif_writer){.file = EGifOpen(gif, on_write, NULL), .sink = sink, .error = error};
    if (!gif || !gif->file) {
        free(gif);
        return ORR_OUT_OF_MEMORY(error);
    }
    *writer = gif;
    return ORR_OK;
}

static bool put_screen(GifFileType *file, const orr_picture *frame, uint8_t clear,
                       const ColorMapObject *map) {
    static const char application[] = "NETSCAPE2.0";
    static const GifByteType repeat_forever[] = {1, 0, 0};
    EGifSetGifVersion(file, true);
    return EGifPutScreenDesc(file, (int)frame->width, (int)frame->height, COLOUR_BITS, clear,
                             map) &&
           EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(file, sizeof application - 1, application) &&
           EGifPutExtensionBlock(file, sizeof repeat_forever, repeat_forever) &&
           EGifPutExtensionTrailer(file);
}

static bool put_control(GifFileType *file, uint8_t clear, uint32_t hundredths) {
    GraphicsControlBlock control = {.DisposalMode = DISPOSE_BACKGROUND,
                                    .DelayTime = (int)hundredths,
                                    .TransparentColor = clear};
    GifByteType bytes[4];
    size_t size = EGifGCBToExtension(&control, bytes);
    return EGifPutExtension(file, GRAPHICS_EXT_FUNC_CODE, (int)size, bytes);
}

orr_status orr_gif_add(orr_gif_writer *writer, const orr_picture *frame, uint8_t clear,
                       uint32_t hundredths) {
    GifFileType *file = writer->file;
    GifColorType colours[COLOURS];
    memcpy(colours, frame->palette->rgb, sizeof colours);
    ColorMapObject map = {.ColorCount = COLOURS, .BitsPerPixel = COLOUR_BITS, .Colors = colours};
    /* giflib may forget its copy of the last frame's map without freeing it. */
    GifFreeMapObject(file->Image.ColorMap);
    file->Image.ColorMap = NULL;
    bool written = (writer->has_screen || put_screen(file, frame, clear, &map)) &&
                   put_control(file, clear, hundredths) &&
                   EGifPutImageDesc(file, 0, 0, (int)frame->width, (int)frame->height, false,
                                    writer->has_screen ? &map : NULL);
    writer->has_screen = true;
    /* giflib masks the indices in place, which at 8 bits changes none. */
    for (uint32_t y = 0; y < frame->height && written; y++)
        written = EGifPutLine(file, (GifPixelType *)orr_picture_row(frame, y), (int)frame->width);
    if (written)
        return ORR_OK;
    return writer->status != ORR_OK ? writer->status : ORR_OUT_OF_MEMORY(writer->error);
}

orr_status orr_gif_end(orr_gif_writer *writer, orr_status status) {
    if (!writer)
        return status;
    writer->status = status; /* a reader of a pipe must not be told that a failed GIF is whole */
    EGifCloseFile(writer->file, NULL);
    status = writer->status;
    free(writer);
    return status;
}
