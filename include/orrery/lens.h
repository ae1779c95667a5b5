/* lens.h: a live spectrum, to look at and to filter by hand. Link orrery::lens.
 *
 *   orr_lens *lens;
 *   orr_lens_create(ctx, &lens);
 *   orr_lens_filter(lens, &(orr_lens_filters){.low_pass = 8});
 *   orr_lens_take(lens, &(orr_lens_frame){orr_whole(rgba), 640, 480});        // each frame
 *   orr_lens_render(lens, ORR_LENS_SPECTRUM, &camera, (orr_pane){.pixels = screen});
 *
 * Nothing waits, and only what is asked for is worked out. The transform is the frame's own, so
 * unlike those of filter.h these filters wrap around its edges. The spectrum has the frame's size,
 * with the constant term at (width / 2, height / 2), rounded down. */
#ifndef ORRERY_LENS_H
#define ORRERY_LENS_H

#include <orrery/filter.h>
#include <orrery/show.h>

ORR_BEGIN_DECLARATIONS

typedef struct orr_lens orr_lens;

orr_status orr_lens_create(orr_context *ctx, orr_lens **lens);
/* Work already recorded still runs. Accepts NULL. */
void orr_lens_destroy(orr_lens *lens);

typedef struct orr_lens_frame {
    /* In rows. ORR_U32 or ORR_U8 is R, G, B and alpha, from the low byte. ORR_F32 is grey, and what
     * is not finite there counts as black. */
    orr_view pixels;
    uint32_t width, height;
    orr_levels levels; /* for ORR_F32; both 0: the frame's least and greatest */
} orr_lens_frame;

/* These copy a frame, laid on mid-grey where it is transparent. One of another size clears the
 * mask. One that is refused leaves the lens as it was. Of two or four planes the last is alpha,
 * which is opaque at white. */
orr_status orr_lens_take(orr_lens *lens, const orr_lens_frame *frame);
orr_status orr_lens_take_planes(orr_lens *lens, const orr_planes *planes, orr_levels levels);

/* The responses are those of filter.h. With both passes it is a band-pass. */
typedef struct orr_lens_filters {
    double low_pass, high_pass; /* the wavelength, in pixels, of which half is kept; 0: none */
    const orr_notch *notches;
    size_t notch_count;
    bool keep_painted; /* the mask is what stays, and not what goes */
} orr_lens_filters;

/* Replaces the filters, which then last from frame to frame. */
orr_status orr_lens_filter(orr_lens *lens, const orr_lens_filters *filters);

/* A line with round ends, between two places of the spectrum as orr_camera_place gives them: the
 * middle of bin x, y is x + 0.5, y + 0.5. Its rim fades over one bin. */
typedef struct orr_lens_stroke {
    double from[2], to[2], radius;
    bool erase;
} orr_lens_stroke;

/* Paints the mask there and at the opposite frequencies, so that the result stays real. */
orr_status orr_lens_paint(orr_lens *lens, const orr_lens_stroke *stroke);
orr_status orr_lens_clear_mask(orr_lens *lens);

typedef enum orr_lens_sight {
    ORR_LENS_PICTURE,
    ORR_LENS_SPECTRUM, /* of the brightness, on a fixed logarithmic scale; what goes is dimmed */
    ORR_LENS_RESULT,   /* mid-grey stands in for as much of the mean as is removed */
} orr_lens_sight;

orr_status orr_lens_render(orr_lens *lens, orr_lens_sight sight, const orr_camera *camera,
                           orr_pane pane);

/* The rest lend what the lens holds, until its next change. */

/* A sight at the frame's own size: ORR_U32, shaped (height, width), with R, G, B and 255. */
orr_status orr_lens_pixels(orr_lens *lens, orr_lens_sight sight, orr_array **pixels);
/* One plane or three, in which black is 0 and white 1. The result is neither lifted nor clipped. */
orr_status orr_lens_picture(orr_lens *lens, const orr_planes **picture);
orr_status orr_lens_result(orr_lens *lens, const orr_planes **result);
/* The share of each frequency that is kept: ORR_C64, laid out as fft.h has a real spectrum. */
orr_status orr_lens_gain(orr_lens *lens, orr_array **gain);

ORR_END_DECLARATIONS
#endif
