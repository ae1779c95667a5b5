/* MP4 through the ffmpeg program. Frames go to it as YUV4MPEG2, a stream that states its own size,
 * so ffmpeg is started, and missed if it is absent, before the first frame is known. */
#include "base/error.h"
#include "base/size.h"
#include "base/text.h"
#include "io/native/output.h"
#include "io/native/video_encoder.h"
#include "io/picture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SIDE = 16384 }; /* x264's */

typedef struct yuv {
    uint8_t y, u, v;
} yuv;

typedef struct mp4_encoder {
    orr_process *ffmpeg;
    const orr_draft *draft;
    uint32_t frames_per_second;
    uint32_t width, height; /* rounded up to even, since 2 x 2 pixels share their colour */
    yuv palette[256];
    uint8_t *planes; /* Y, then U and V at half the size each way */
    size_t planes_size;
} mp4_encoder;

/* No encoder is named: ffmpeg takes x264 if it has it, and ignores the options of the others. */
static orr_status start_ffmpeg(mp4_encoder *mp4, const char *program, const char *url,
                               const char *layout, orr_error *error) {
    /* clang-format off */
    const char *const arguments[] = {
        program, "-nostdin", "-loglevel", "error",
        "-xerror", /* or older versions exit with 0 when the disk fills at the very end */
        "-f", "yuv4mpegpipe", "-i", "pipe:0",
        "-pix_fmt", "yuv420p", "-colorspace", "smpte170m",
        "-preset", "veryfast", "-crf", "18", /* x264 */
        "-q:v", "2",                         /* MPEG-4, the usual fallback */
        "-movflags", layout, "-f", "mp4", "-y", url,
        NULL,
    };
    /* clang-format on */
    orr_status status = orr_process_start(arguments, mp4->draft->handle, &mp4->ffmpeg, error);
    if (status == ORR_IO) {
        orr_error_prepend(error, "MP4 needs the ffmpeg program (%s: ", program);
        orr_error_append(error, "); install it and put it on PATH, or write a .gif instead");
    }
    return status;
}

static orr_status create(const orr_video_desc *desc, orr_output *output, void **state,
                         orr_error *error) {
    mp4_encoder *mp4 = *state = calloc(1, sizeof *mp4);
    if (!mp4)
        return ORR_OUT_OF_MEMORY(error);
    mp4->draft = orr_output_draft(output);
    mp4->frames_per_second = desc->frames_per_second;
    const char *path = orr_draft_path_in_child(mp4->draft);
    if (!path) /* a pipe has no going back to put the index in front */
        return start_ffmpeg(mp4, desc->ffmpeg, "pipe:1", "+frag_keyframe+empty_moov", error);

    orr_text url = {0};
    orr_text_printf(&url, "file:%s", path);
    ORR_TRY(orr_text_check(&url, error));
    orr_status status = start_ffmpeg(mp4, desc->ffmpeg, url.data, "+faststart", error);
    orr_text_free(&url);
    return status;
}

static orr_status blame_ffmpeg(orr_status status, orr_error *error) {
    if (status != ORR_OK)
        orr_error_prepend(error, "ffmpeg failed: ");
    return status;
}

static orr_status feed(mp4_encoder *mp4, const void *data, size_t size, orr_error *error) {
    return blame_ffmpeg(orr_process_write(mp4->ffmpeg, data, size, error), error);
}

/* BT.601 in studio range, which the file states and which programs assume if they do not look. */
static yuv to_yuv(const uint8_t rgb[3]) {
    int r = rgb[0], g = rgb[1], b = rgb[2], half = 128;
    return (yuv){
        .y = (uint8_t)((16 * 256 + 66 * r + 129 * g + 25 * b + half) / 256),
        .u = (uint8_t)((128 * 256 - 38 * r - 74 * g + 112 * b + half) / 256),
        .v = (uint8_t)((128 * 256 + 112 * r - 94 * g - 18 * b + half) / 256),
    };
}

static orr_status begin(void *state, const orr_picture *first, orr_error *error) {
    mp4_encoder *mp4 = state;
    mp4->width = (uint32_t)orr_round_up(first->width, 2);
    mp4->height = (uint32_t)orr_round_up(first->height, 2);
    mp4->planes_size = (size_t)mp4->width * mp4->height * 3 / 2;
    mp4->planes = malloc(mp4->planes_size);
    if (!mp4->planes)
        return ORR_OUT_OF_MEMORY(error);
    for (size_t i = 0; i < ORR_COUNT(mp4->palette); i++)
        mp4->palette[i] = to_yuv(first->palette->rgb[i]);
    char header[80];
    snprintf(header, sizeof header, "YUV4MPEG2 W%u H%u F%u:1 Ip A1:1 C420jpeg\n", mp4->width,
             mp4->height, mp4->frames_per_second);
    return feed(mp4, header, strlen(header), error);
}

static uint8_t index_or_padding(const orr_picture *frame, uint32_t x, uint32_t y) {
    return x < frame->width && y < frame->height ? orr_picture_row(frame, y)[x] : 0;
}

static void fill_planes(const mp4_encoder *mp4, const orr_picture *frame) {
    size_t area = (size_t)mp4->width * mp4->height;
    uint8_t *luma = mp4->planes, *u = luma + area, *v = u + area / 4;
    for (uint32_t top = 0; top < mp4->height; top += 2) {
        for (uint32_t left = 0; left < mp4->width; left += 2) {
            int u_sum = 0, v_sum = 0;
            for (uint32_t corner = 0; corner < 4; corner++) {
                uint32_t x = left + corner % 2, y = top + corner / 2;
                yuv colour = mp4->palette[index_or_padding(frame, x, y)];
                luma[(size_t)y * mp4->width + x] = colour.y;
                u_sum += colour.u;
                v_sum += colour.v;
            }
            *u++ = (uint8_t)((u_sum + 2) / 4);
            *v++ = (uint8_t)((v_sum + 2) / 4);
        }
    }
}

static orr_status add(void *state, const orr_picture *frame, orr_error *error) {
    static const char marker[] = "FRAME\n";
    mp4_encoder *mp4 = state;
    fill_planes(mp4, frame);
    ORR_TRY(feed(mp4, marker, sizeof marker - 1, error));
    return feed(mp4, mp4->planes, mp4->planes_size, error);
}

static orr_status finish(void *state, orr_error *error) {
    mp4_encoder *mp4 = state;
    ORR_TRY(blame_ffmpeg(orr_process_finish(mp4->ffmpeg, error), error));
    if (mp4->draft->target && orr_handle_size(mp4->draft->handle) == 0)
        return ORR_FAIL(error, ORR_IO, "ffmpeg failed: it wrote nothing");
    return ORR_OK;
}

static void destroy(void *state) {
    mp4_encoder *mp4 = state;
    orr_process_free(mp4->ffmpeg);
    free(mp4->planes);
    free(mp4);
}

const orr_video_encoder orr_mp4_encoder = {"MP4", MAX_SIDE, create, begin, add, finish, destroy};
