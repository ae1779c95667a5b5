#include <orrery/show.h>

#include "base/size.h"
#include "core/core.h"

#include <inttypes.h>
#include <math.h>

extern const char orr_wgsl_show[];

/* As in show.wgsl. */
typedef struct parameters {
    uint32_t size[2], pane[2];
    float corner[2];
    int32_t whole[2];
    float span;
    uint32_t first_source, first_pixel, stride, ground, checker;
    float black, gain;
    uint32_t flare, padding;
} parameters;

/* No picture reaches so far, and sums of two such places still fit 32 bits. */
static const double farthest = 1 << 30;

/* Gives the view to bind. */
static orr_status read_picture(orr_context *ctx, const orr_show_desc *desc, parameters *params,
                               orr_view *bound) {
    orr_error *error = orr_error_of(ctx);
    orr_view picture = desc->picture;
    orr_type type = picture.array ? orr_type_of(picture) : ORR_U32;
    if (type != ORR_U32 && type != ORR_U8 && type != ORR_F32)
        return ORR_FAIL(error, ORR_INVALID, "a picture to show is u32, u8 or f32, and this is %s",
                        orr_type_name(type));
    ORR_TRY(orr_check_view(ctx, "the picture to show", picture, type));
    uint32_t each = type == ORR_U8 ? 4 : 1, skipped;
    uint64_t count = orr_times((uint64_t)desc->width * desc->height, each);
    if (count == 0 || count > picture.count || picture.first % each != 0)
        return ORR_FAIL(error, ORR_INVALID,
                        "%" PRIu64 " elements from %" PRIu64 " on are not a picture of %u x %u",
                        picture.count, picture.first, desc->width, desc->height);
    picture.count = count;
    *bound = orr_bindable(picture, &skipped);
    params->first_source = skipped / each;
    if (type != ORR_F32)
        return ORR_OK;
    params->black = desc->black;
    params->gain = desc->black == 0 && desc->white == 0 ? 1 : 1 / (desc->white - desc->black);
    if (!isnormal(params->gain))
        return ORR_FAIL(error, ORR_INVALID, "%g and %g cannot stand for black and white",
                        desc->black, desc->white);
    return ORR_OK;
}

static orr_status read_camera(orr_error *error, const orr_camera *camera, parameters *params) {
    if (!(camera->scale >= 1e-9 && camera->scale <= 1e9) ||
        !isfinite(camera->centre[0] + camera->centre[1]))
        return ORR_FAIL(error, ORR_INVALID,
                        "a camera at %g, %g with a scale of %g shows nothing; see orr_camera_fit",
                        camera->centre[0], camera->centre[1], camera->scale);
    for (int axis = 0; axis < 2; axis++) {
        double corner = camera->centre[axis] - params->pane[axis] / 2.0 / camera->scale;
        double whole = fmin(fmax(floor(corner), 0), farthest);
        params->whole[axis] = (int32_t)whole;
        params->corner[axis] = (float)fmin(fmax(corner - whole, -1e30), 1e30);
    }
    params->span = (float)(1 / camera->scale);
    return ORR_OK;
}

/* Gives the view to bind, from the screen's first pixel to the pane's last. */
static orr_status read_pane(orr_context *ctx, orr_pane pane, parameters *params, orr_view *bound) {
    *bound = orr_whole(pane.pixels);
    ORR_TRY(orr_check_view(ctx, "a screen's pixels", *bound, ORR_U32));
    params->stride = pane.stride ? pane.stride : params->pane[0];
    uint64_t right = (uint64_t)pane.x + params->pane[0], rows = (uint64_t)pane.y + params->pane[1];
    if (right > params->stride || orr_times(rows, params->stride) > bound->count)
        return ORR_FAIL(orr_error_of(ctx), ORR_INVALID,
                        "a pane of %u x %u at %u, %u does not fit %" PRIu64 " pixels in rows of %u",
                        params->pane[0], params->pane[1], pane.x, pane.y, bound->count,
                        params->stride);
    bound->count = rows * params->stride;
    params->first_pixel = pane.y * params->stride + pane.x;
    return ORR_OK;
}

orr_status orr_show(orr_context *ctx, const orr_show_desc *desc, const orr_camera *camera,
                    orr_pane pane) {
    if (!ctx || !desc || !camera)
        return ORR_FAIL(orr_error_of(ctx), ORR_INVALID, "orr_show was given a NULL");
    if (camera->width == 0 || camera->height == 0)
        return ORR_OK;
    parameters params = {.size = {desc->width, desc->height},
                         .pane = {camera->width, camera->height},
                         .ground = pane.ground,
                         .checker = desc->checker,
                         .flare = desc->flare && camera->scale < 3};
    orr_view picture, pixels;
    ORR_TRY(read_picture(ctx, desc, &params, &picture));
    ORR_TRY(read_camera(orr_error_of(ctx), camera, &params));
    ORR_TRY(read_pane(ctx, pane, &params, &pixels));
    return orr_launch(
        ctx,
        &(orr_kernel_desc){.name = "show", .source = orr_wgsl_show, .includes = {orr_wgsl_threads}},
        (uint64_t)camera->width * camera->height,
        &(orr_dispatch_desc){.bindings = {{"picture", picture}, {"pixels", pixels}},
                             .params = &params,
                             .params_size = sizeof params});
}
