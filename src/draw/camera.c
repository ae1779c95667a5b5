/* Cameras: moving them, and turning one into the numbers that a kernel draws by. */
#include "draw/optics.h"

#include <math.h>

/* In radians. The usual view is that of orr_draw_volume. */
static const double usual_yaw = 0.5585, usual_pitch = 0.4887, steepest = 1.55, a_turn = 6.283185307;
static const double radians_a_pixel = 0.008;
/* Of the screen. A solid needs room to turn in. */
static const double flat_share = 0.96, solid_share = 0.88;

/* NaN becomes the value nearest to 0. */
static double within(double value, double least, double most) {
    return fmin(fmax(isnan(value) ? 0 : value, least), most);
}

static double finite_or_zero(double value) {
    return isfinite(value) ? value : 0;
}

static double scale_of(const orr_camera *camera) {
    return within(camera->scale, ORR_LEAST_SCALE, ORR_MOST_SCALE);
}

static double tilted(double pitch) {
    return within(pitch, -steepest - usual_pitch, steepest - usual_pitch);
}

typedef struct axes {
    double right[3], down[3], away[3];
} axes;

static axes axes_of(const orr_camera *camera, bool solid) {
    if (!solid)
        return (axes){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    double yaw = usual_yaw + finite_or_zero(camera->yaw);
    double pitch = usual_pitch + tilted(camera->pitch);
    return (axes){{cos(yaw), -sin(yaw), 0},
                  {sin(yaw) * sin(pitch), cos(yaw) * sin(pitch), cos(pitch)},
                  {-sin(yaw) * cos(pitch), -cos(yaw) * cos(pitch), sin(pitch)}};
}

void orr_camera_fit(orr_camera *camera, const double low[3], const double size[3]) {
    if (!camera || !low || !size)
        return;
    camera->yaw = camera->pitch = 0;
    camera->solid = size[2] > 1;
    axes seen = axes_of(camera, camera->solid);
    double wide = 0, high = 0;
    for (int axis = 0; axis < 3; axis++) {
        double side = fmax(finite_or_zero(size[axis]), 1);
        camera->centre[axis] = finite_or_zero(low[axis]) + side / 2;
        wide += fabs(seen.right[axis]) * side;
        high += fabs(seen.down[axis]) * side;
    }
    camera->scale = fmin(camera->width / wide, camera->height / high) *
                    (camera->solid ? solid_share : flat_share);
    camera->scale = scale_of(camera);
}

void orr_camera_pan(orr_camera *camera, double dx, double dy) {
    if (!camera)
        return;
    axes seen = axes_of(camera, camera->solid);
    for (int axis = 0; axis < 3; axis++)
        camera->centre[axis] -=
            finite_or_zero((dx * seen.right[axis] + dy * seen.down[axis]) / scale_of(camera));
}

void orr_camera_zoom(orr_camera *camera, double factor, double x, double y) {
    if (!camera || !(factor > 0))
        return;
    double dx = x - camera->width / 2.0, dy = y - camera->height / 2.0;
    orr_camera_pan(camera, -dx, -dy);
    camera->scale = within(scale_of(camera) * factor, ORR_LEAST_SCALE, ORR_MOST_SCALE);
    orr_camera_pan(camera, dx, dy);
}

/* The near side follows the pointer. */
void orr_camera_orbit(orr_camera *camera, double dx, double dy) {
    if (!camera)
        return;
    camera->yaw = remainder(finite_or_zero(camera->yaw - dx * radians_a_pixel), a_turn);
    camera->pitch = tilted(camera->pitch + dy * radians_a_pixel);
}

void orr_camera_place(const orr_camera *camera, double x, double y, double place[2]) {
    if (!camera || !place)
        return;
    place[0] = camera->centre[0] + (x - camera->width / 2.0) / scale_of(camera);
    place[1] = camera->centre[1] + (y - camera->height / 2.0) / scale_of(camera);
}

static void aim_at_solid(const orr_camera *camera, const orr_stage *stage, orr_optics *optics) {
    const double farthest = 0x1p22, least_slope = 1e-5; /* rays are divided by their slopes */
    axes seen = axes_of(camera, true);
    for (int axis = 0; axis < 3; axis++) {
        double centre =
            within(camera->centre[axis] - (double)stage->origin[axis], -farthest, farthest);
        double sign = axis == 2 && stage->upright ? -1 : 1, away = sign * seen.away[axis];
        optics->centre[axis] = (float)(sign < 0 ? stage->size[axis] - centre : centre);
        optics->right[axis] = (float)(sign * seen.right[axis]);
        optics->down[axis] = (float)(sign * seen.down[axis]);
        optics->away[axis] = (float)copysign(fmax(fabs(away), least_slope), away);
    }
}

static void aim_at_plane(const orr_camera *camera, const orr_stage *stage, orr_optics *optics) {
    /* Far enough from any world, and near enough that no distance to a cell overflows. */
    const double least = -0x1p29, most = 0x1.8p30, endless = 1e30;
    for (int axis = 0; axis < 2; axis++) {
        double centre = within(camera->centre[stage->transposed ? 1 - axis : axis] -
                                   (double)stage->origin[axis],
                               least, most);
        double cell = floor(centre);
        optics->cell[axis] = (int32_t)cell;
        optics->centre[axis] = (float)(centre - cell);
        optics->low[axis] = (float)(stage->endless[axis] ? -endless : -cell);
        optics->high[axis] = (float)(stage->endless[axis] ? endless : stage->size[axis] - cell);
    }
}

orr_optics orr_optics_of(const orr_camera *camera, const orr_stage *stage) {
    orr_optics optics = {.scale = (float)scale_of(camera),
                         .transposed = stage->transposed,
                         .solid = stage->solid,
                         .pixels = {camera->width, camera->height}};
    if (stage->solid)
        aim_at_solid(camera, stage, &optics);
    else
        aim_at_plane(camera, stage, &optics);
    return optics;
}
