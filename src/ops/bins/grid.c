/* Divides a space into bins. */
#include <orrery/bins.h>

#include "base/size.h"
#include "core/core.h"

/* Of the size and the range together. Binning two positions and subtracting them rounds several
 * times, each by at most 2^-24 of up to three sizes. */
#define ROUNDING_MARGIN 0x1p-19

static orr_status check_length(orr_context *ctx, const char *what, float length) {
    if (length >= 1e-12f && length <= 1e12f)
        return ORR_OK;
    return ORR_FAIL(orr_error_of(ctx), ORR_INVALID,
                    "the %s of a space must lie from 1e-12 to 1e12, not at %g", what, length);
}

static orr_status check(orr_context *ctx, const orr_space *space) {
    if (space->dimensions != 2 && space->dimensions != 3)
        return ORR_FAIL(orr_error_of(ctx), ORR_INVALID, "a space has 2 or 3 dimensions, not %u",
                        space->dimensions);
    for (uint32_t axis = 0; axis < space->dimensions; axis++)
        ORR_TRY(check_length(ctx, "size", space->size[axis]));
    return check_length(ctx, "range", space->range);
}

static void count_bins(const orr_space *space, uint32_t bins[3]) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        float fit = axis < space->dimensions ? space->size[axis] / space->range : 1;
        bins[axis] =
            fit < ORR_MAX_BINS_AN_AXIS ? (uint32_t)orr_max((uint32_t)fit, 1) : ORR_MAX_BINS_AN_AXIS;
    }
    while ((uint64_t)bins[0] * bins[1] * bins[2] > ORR_MAX_BINS) {
        uint32_t most = bins[1] > bins[0];
        bins[bins[2] > bins[most] ? 2 : most] /= 2;
    }
}

orr_status orr_bin_grid_for(orr_context *ctx, const orr_space *space, orr_bin_grid *grid) {
    if (!ctx || !space || !grid)
        return ORR_FAIL(orr_error_of(ctx), ORR_INVALID, "orr_bin_grid_for was given a NULL");
    ORR_TRY(check(ctx, space));
    *grid = (orr_bin_grid){.dimensions = space->dimensions};
    count_bins(space, grid->bins);
    grid->count = grid->bins[0] * grid->bins[1] * grid->bins[2];
    for (uint32_t axis = 0; axis < space->dimensions; axis++) {
        double size = space->size[axis], range = space->range;
        grid->scale[axis] = (float)(grid->bins[axis] / size);
        grid->reach[axis] = (float)(range + (size + range) * ROUNDING_MARGIN);
        if (space->wraps[axis]) {
            grid->period[axis] = (float)size;
            grid->per_period[axis] = (float)(1 / size);
        }
    }
    return ORR_OK;
}
