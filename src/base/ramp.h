/* Colours, as 0xRRGGBB, between evenly spaced stops. */
#ifndef ORR_BASE_RAMP_H
#define ORR_BASE_RAMP_H

#include "base/size.h"

#include <math.h>
#include <stddef.h>

/* `share` runs from 0 at the first stop to 1 at the last. */
static inline uint32_t orr_ramp_color(const uint32_t *stops, size_t count, double share) {
    double position = share * (double)(count - 1);
    size_t below = (size_t)orr_min((uint64_t)position, count - 2);
    uint32_t rgb = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        double from = stops[below] >> shift & 0xff, to = stops[below + 1] >> shift & 0xff;
        rgb |= (uint32_t)lround(from + (to - from) * (position - (double)below)) << shift;
    }
    return rgb;
}

#endif
