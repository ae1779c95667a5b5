/* camera.h: what part of a world or a picture a screen shows. No GPU is involved.
 *
 *   orr_camera camera = {.width = 1280, .height = 720};
 *   orr_camera_fit(&camera, (double[3]){0, 0, 0}, (double[3]){4096, 4096, 1});
 *   orr_camera_zoom(&camera, 1.25, mouse_x, mouse_y);
 *
 * Cell x, y covers the square from x, y to x + 1, y + 1, and so does a pixel. */
#ifndef ORRERY_CAMERA_H
#define ORRERY_CAMERA_H

#include <orrery/status.h>

#include <stdbool.h>
#include <stdint.h>

ORR_BEGIN_DECLARATIONS

/* A scale outside these is taken as the nearer. */
#define ORR_LEAST_SCALE (1.0 / 1048576)
#define ORR_MOST_SCALE 256.0

typedef struct orr_camera {
    uint32_t width, height; /* pixels */
    double centre[3];       /* the place that the middle of the screen shows */
    double scale;           /* pixels a cell */
    /* For what has depth: radians about the vertical axis, and above the horizon, from the usual
     * view above a corner. */
    double yaw, pitch;
    bool solid; /* as orr_camera_fit found; then a pan moves the centre square to the view */
} orr_camera;

/* Shows all of a box, from the usual side. One more than a cell deep is taken as a solid. */
void orr_camera_fit(orr_camera *camera, const double low[3], const double size[3]);

/* These follow a pointer, in pixels. Zooming keeps the place under x, y where it is. */
void orr_camera_pan(orr_camera *camera, double dx, double dy);
void orr_camera_zoom(orr_camera *camera, double factor, double x, double y);
void orr_camera_orbit(orr_camera *camera, double dx, double dy);

/* The place of a flat world that is shown at x, y. */
void orr_camera_place(const orr_camera *camera, double x, double y, double place[2]);

ORR_END_DECLARATIONS
#endif
