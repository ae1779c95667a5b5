/* Frames of each kind become the lens's planes. */
#include "state.h"

#include <orrery/reduce.h>

#include <float.h>
#include <inttypes.h>
#include <math.h>

extern const char orr_wgsl_lens_frame[];

/* As in lens_frame.wgsl. */
typedef struct parameters {
    uint32_t count, first, channel, has_alpha;
    float black, white;
    uint32_t measured_planes;
} parameters;

static orr_status begin_frame(orr_lens *lens, uint32_t width, uint32_t height, uint32_t colours) {
    ORR_TRY(orr_lens_shape(lens, (orr_planes){.width = width, .height = height, .count = colours}));
    lens->fresh = (orr_lens_freshness){.gain = lens->fresh.gain};
    return ORR_OK;
}

/* Cuts a view down to the elements of a frame. */
static orr_status trim(const orr_lens *lens, uint32_t width, uint32_t height, orr_type type,
                       orr_view *view) {
    ORR_TRY(orr_check_view(lens->ctx, "a lens's frame", *view, type));
    uint32_t each = type == ORR_U8 ? 4 : 1;
    uint64_t count = orr_times((uint64_t)width * height, each);
    if (count == 0 || count > view->count || view->first % each != 0)
        return ORR_FAIL(orr_error_of(lens->ctx), ORR_INVALID,
                        "%" PRIu64 " elements from %" PRIu64 " on are not a frame of %u x %u",
                        view->count, view->first, width, height);
    view->count = count;
    return ORR_OK;
}

static orr_status take_bytes(orr_lens *lens, orr_view pixels, uint32_t width, uint32_t height) {
    ORR_TRY(begin_frame(lens, width, height, 3));
    parameters params = {.count = width * height};
    orr_view source = orr_bindable(pixels, &params.first);
    params.first /= orr_type_of(pixels) == ORR_U8 ? 4 : 1;
    for (; params.channel < 3; params.channel++) {
        orr_view plane = orr_whole(lens->memory.picture.planes[params.channel]);
        ORR_TRY(
            orr_lens_launch(lens, orr_wgsl_lens_frame, "from_bytes", params.count,
                            &(orr_dispatch_desc){.bindings = {{"source", source}, {"plane", plane}},
                                                 .params = &params,
                                                 .params_size = sizeof params}));
    }
    return ORR_OK;
}

static orr_status measure(const orr_lens *lens, orr_view plane, uint64_t index) {
    orr_reduce_desc least = {.op = ORR_MIN,
                             .value = {"where(isfinite(a), a, inf)", {ORR_VIEW("a", plane)}},
                             .output = {lens->extremes, 2 * index, 1}};
    orr_reduce_desc greatest = {.op = ORR_MAX,
                                .value = {"where(isfinite(a), a, -inf)", {ORR_VIEW("a", plane)}},
                                .output = {lens->extremes, 2 * index + 1, 1}};
    ORR_TRY(orr_reduce(lens->ctx, &least));
    return orr_reduce(lens->ctx, &greatest);
}

/* Only a lone plane may start within its array. */
static orr_status take_floats(orr_lens *lens, const orr_view *planes, orr_planes shape,
                              orr_levels levels) {
    bool measured = levels.black == 0 && levels.white == 0, has_alpha = shape.count % 2 == 0;
    if (!(fabs(levels.black) <= FLT_MAX && fabs(levels.white) <= FLT_MAX) ||
        (!measured && levels.black == levels.white))
        return ORR_FAIL(orr_error_of(lens->ctx), ORR_INVALID,
                        "%g and %g cannot stand for black and white", levels.black, levels.white);
    ORR_TRY(orr_vector_reserve(lens->ctx, ORR_F32, 2ull * ORR_MAX_CHANNELS, &lens->extremes));
    parameters params = {.count = shape.width * shape.height,
                         .has_alpha = has_alpha,
                         .black = (float)levels.black,
                         .white = (float)levels.white,
                         .measured_planes = measured ? shape.count : 0};
    for (uint32_t i = 0; i < params.measured_planes; i++)
        ORR_TRY(measure(lens, planes[i], i));
    ORR_TRY(begin_frame(lens, shape.width, shape.height, shape.count - has_alpha));
    const orr_planes *picture = &lens->memory.picture;
    for (uint32_t i = 0; i < picture->count; i++) {
        orr_view source = orr_bindable(planes[i], &params.first);
        orr_dispatch_desc call = {
            .bindings = {{"source", source},
                         {"alpha", has_alpha ? planes[picture->count] : source},
                         {"extremes", orr_whole(lens->extremes)},
                         {"plane", orr_whole(picture->planes[i])}},
            .params = &params,
            .params_size = sizeof params};
        ORR_TRY(orr_lens_launch(lens, orr_wgsl_lens_frame, "from_floats", params.count, &call));
    }
    return ORR_OK;
}

orr_status orr_lens_take(orr_lens *lens, const orr_lens_frame *frame) {
    if (!lens)
        return ORR_INVALID;
    if (!frame || !frame->pixels.array)
        return ORR_FAIL(orr_error_of(lens->ctx), ORR_INVALID, "orr_lens_take was given a NULL");
    orr_view pixels = frame->pixels;
    orr_type type = orr_type_of(pixels);
    if (type != ORR_U32 && type != ORR_U8 && type != ORR_F32)
        return ORR_FAIL(orr_error_of(lens->ctx), ORR_INVALID,
                        "a lens's frame is u32, u8 or f32, and this is %s", orr_type_name(type));
    ORR_TRY(trim(lens, frame->width, frame->height, type, &pixels));
    if (type != ORR_F32)
        return take_bytes(lens, pixels, frame->width, frame->height);
    orr_planes shape = {.width = frame->width, .height = frame->height, .count = 1};
    return take_floats(lens, &pixels, shape, frame->levels);
}

orr_status orr_lens_take_planes(orr_lens *lens, const orr_planes *planes, orr_levels levels) {
    if (!lens)
        return ORR_INVALID;
    if (!planes || planes->count == 0 || planes->count > ORR_MAX_CHANNELS)
        return ORR_FAIL(orr_error_of(lens->ctx), ORR_INVALID, "a lens takes 1 to %d planes",
                        ORR_MAX_CHANNELS);
    orr_view views[ORR_MAX_CHANNELS] = {0};
    for (uint32_t i = 0; i < planes->count; i++) {
        views[i] = orr_whole(planes->planes[i]);
        ORR_TRY(trim(lens, planes->width, planes->height, ORR_F32, &views[i]));
    }
    return take_floats(lens, views, *planes, levels);
}
