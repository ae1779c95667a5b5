/* What a lens holds. A change only marks what it outdates, which is worked out when it is next
 * asked for. */
#ifndef ORR_LENS_STATE_H
#define ORR_LENS_STATE_H

#include "base/size.h"
#include "core/core.h"

#include <orrery/fft.h>
#include <orrery/lens.h>

enum { ORR_LENS_SIGHTS = ORR_LENS_RESULT + 1 };

/* All that has the frame's size. Only the picture is there from the start. */
typedef struct orr_lens_memory {
    orr_planes picture, result;
    orr_spectrum *spectrum;
    orr_fft *plan;
    orr_array *magnitudes;
    orr_array *mask, *gain; /* of the half spectrum; without a mask, nothing is painted */
    orr_array *sights[ORR_LENS_SIGHTS];
} orr_lens_memory;

typedef struct orr_lens_freshness {
    bool magnitudes, gain, result, sights[ORR_LENS_SIGHTS];
} orr_lens_freshness;

struct orr_lens {
    orr_context *ctx;
    orr_lens_memory memory;
    orr_lens_freshness fresh;
    orr_lens_filters filters; /* whose notches are those below */
    orr_notch notches[ORR_MAX_NOTCHES];
    orr_array *extremes; /* the least and the greatest value of each plane of a frame */
};

/* Gives the picture this size and count. A failure changes nothing. */
orr_status orr_lens_shape(orr_lens *lens, orr_planes wanted);
orr_status orr_lens_check_taken(const orr_lens *lens);

/* Is there no filter and no mask? */
bool orr_lens_is_clear(const orr_lens *lens);
orr_status orr_lens_update_gain(orr_lens *lens);

orr_status orr_lens_launch(const orr_lens *lens, const char *source, const char *entry,
                           uint64_t threads, const orr_dispatch_desc *call);

#endif
