/* The filters and the mask, and the share of each frequency that they leave. */
#include "state.h"

#include <math.h>
#include <string.h>

extern const char orr_wgsl_lens_gain[];

/* As in lens_gain.wgsl. */
typedef struct parameters {
    uint32_t size[2];
    float start[2], end[2], radius;
    uint32_t erase;
    float low_pass, high_pass;
    uint32_t has_mask, keep_painted, notch_count, padding[3];
    float notches[ORR_MAX_NOTCHES][4];
} parameters;

static void outdate_gain(orr_lens *lens) {
    lens->fresh.gain = lens->fresh.result = false;
    lens->fresh.sights[ORR_LENS_SPECTRUM] = lens->fresh.sights[ORR_LENS_RESULT] = false;
}

static bool is_length(double value) {
    return value >= 0 && value <= ORR_MAX_FILTER_SCALE;
}

static bool is_place(double x, double y) {
    return fabs(x) <= 1e9 && fabs(y) <= 1e9;
}

static orr_status check_filters(orr_error *error, const orr_lens_filters *filters) {
    if (!filters || (filters->notch_count > 0 && !filters->notches))
        return ORR_FAIL(error, ORR_INVALID, "orr_lens_filter was given a NULL");
    if (!is_length(filters->low_pass) || !is_length(filters->high_pass))
        return ORR_FAIL(error, ORR_INVALID,
                        "the wavelengths are %g and %g pixels, and must be from 0 to %d",
                        filters->low_pass, filters->high_pass, ORR_MAX_FILTER_SCALE);
    if (filters->notch_count > ORR_MAX_NOTCHES)
        return ORR_FAIL(error, ORR_LIMIT, "%zu notches are past the limit of %d",
                        filters->notch_count, ORR_MAX_NOTCHES);
    for (size_t i = 0; i < filters->notch_count; i++) {
        orr_notch notch = filters->notches[i];
        if (!is_place(notch.x, notch.y) || !is_length(notch.radius) || notch.radius < 0.01)
            return ORR_FAIL(error, ORR_INVALID,
                            "the notch %g,%g,%g needs a place, and a radius from 0.01 to %d",
                            notch.x, notch.y, notch.radius, ORR_MAX_FILTER_SCALE);
    }
    return ORR_OK;
}

orr_status orr_lens_filter(orr_lens *lens, const orr_lens_filters *filters) {
    if (!lens)
        return ORR_INVALID;
    ORR_TRY(check_filters(orr_error_of(lens->ctx), filters));
    if (filters->notch_count > 0)
        memcpy(lens->notches, filters->notches, filters->notch_count * sizeof *lens->notches);
    lens->filters = *filters;
    lens->filters.notches = lens->notches;
    outdate_gain(lens);
    return ORR_OK;
}

bool orr_lens_is_clear(const orr_lens *lens) {
    const orr_lens_filters *filters = &lens->filters;
    return filters->low_pass == 0 && filters->high_pass == 0 && filters->notch_count == 0 &&
           !filters->keep_painted && !lens->memory.mask;
}

static uint64_t bin_count(const orr_lens *lens) {
    return (uint64_t)(lens->memory.picture.width / 2 + 1) * lens->memory.picture.height;
}

static orr_status launch(const orr_lens *lens, const char *entry, parameters *params,
                         orr_array *mask) {
    params->size[0] = lens->memory.picture.width;
    params->size[1] = lens->memory.picture.height;
    orr_array *gain = lens->memory.gain;
    return orr_lens_launch(
        lens, orr_wgsl_lens_gain, entry, bin_count(lens),
        &(orr_dispatch_desc){
            .bindings = {{"mask", orr_whole(mask)}, {gain ? "gain" : NULL, orr_whole(gain)}},
            .params = params,
            .params_size = sizeof *params,
            .allow_unused = true});
}

orr_status orr_lens_paint(orr_lens *lens, const orr_lens_stroke *stroke) {
    ORR_TRY(orr_lens_check_taken(lens));
    if (!stroke || !is_place(stroke->from[0], stroke->from[1]) ||
        !is_place(stroke->to[0], stroke->to[1]) || !is_length(stroke->radius))
        return ORR_FAIL(orr_error_of(lens->ctx), ORR_INVALID,
                        "a stroke needs two places, and a radius from 0 to %d",
                        ORR_MAX_FILTER_SCALE);
    ORR_TRY(orr_vector_reserve(lens->ctx, ORR_F32, bin_count(lens), &lens->memory.mask));
    parameters params = {.start = {(float)stroke->from[0], (float)stroke->from[1]},
                         .end = {(float)stroke->to[0], (float)stroke->to[1]},
                         .radius = (float)stroke->radius,
                         .erase = stroke->erase};
    outdate_gain(lens);
    return launch(lens, "paint", &params, lens->memory.mask);
}

orr_status orr_lens_clear_mask(orr_lens *lens) {
    if (!lens)
        return ORR_INVALID;
    orr_array_destroy(lens->memory.mask);
    lens->memory.mask = NULL;
    outdate_gain(lens);
    return ORR_OK;
}

orr_status orr_lens_update_gain(orr_lens *lens) {
    if (lens->fresh.gain)
        return ORR_OK;
    orr_lens_memory *memory = &lens->memory;
    ORR_TRY(orr_vector_reserve(lens->ctx, ORR_C64, bin_count(lens), &memory->gain));
    const orr_lens_filters *filters = &lens->filters;
    parameters params = {.low_pass = (float)filters->low_pass,
                         .high_pass = (float)filters->high_pass,
                         .has_mask = memory->mask != NULL,
                         .keep_painted = filters->keep_painted,
                         .notch_count = (uint32_t)filters->notch_count};
    for (size_t i = 0; i < filters->notch_count; i++) {
        params.notches[i][0] = (float)filters->notches[i].x;
        params.notches[i][1] = (float)filters->notches[i].y;
        params.notches[i][2] = (float)filters->notches[i].radius;
    }
    /* Without a mask, another array is bound in its place and left alone. */
    ORR_TRY(
        launch(lens, "combine", &params, memory->mask ? memory->mask : memory->picture.planes[0]));
    lens->fresh.gain = true;
    return ORR_OK;
}

orr_status orr_lens_gain(orr_lens *lens, orr_array **gain) {
    ORR_TRY(orr_lens_check_taken(lens));
    if (!gain)
        return ORR_FAIL(orr_error_of(lens->ctx), ORR_INVALID, "orr_lens_gain was given a NULL");
    ORR_TRY(orr_lens_update_gain(lens));
    *gain = lens->memory.gain;
    return ORR_OK;
}
