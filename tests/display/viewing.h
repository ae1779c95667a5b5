/* What the tests of displays share: simulations, their frames, and the geometry of a camera. */
#ifndef TESTS_DISPLAY_VIEWING_H
#define TESTS_DISPLAY_VIEWING_H

#include "support/device.h"

#include <orrery/display.h>

/* Colours are 0xRRGGBB. */
enum { BEYOND = 0x050609, BORDER = 0x2c3244, GRID = 0x464e68, GROUND = 0x0b0e1a, LIVE = 0xfff6d6 };

typedef struct colour {
    double rgb[3]; /* 0 to 255 */
} colour;

colour hex(uint32_t value);
colour mixed(colour from, colour to, double share);

/* The settings end with a NULL name. `text` is a file's, or NULL for a built-in. */
orr_sim *simulate(const char *name, const char *text, const orr_setting *settings);
void run_for(orr_sim *sim, uint64_t steps, bool backward);
uint64_t hash_of(orr_sim *sim);

enum { MOST_PIXELS = 160 * 128 };

typedef struct frame {
    uint32_t width, height;
    uint32_t pixels[MOST_PIXELS + 1];
} frame;

/* Checks that every pixel is drawn, and nothing after the last. Valid until the next call. */
const frame *render(orr_sim *sim, const orr_display *display);
/* The most by which a channel differs. */
double distance_at(const frame *shown, double x, double y, colour expected);
void assert_pixel(const frame *shown, double x, double y, colour expected);

/* The rectangle of a flat world under a pixel, and its area within another. */
typedef struct rectangle {
    double low[2], high[2];
} rectangle;

rectangle under_pixel(const orr_camera *camera, uint32_t x, uint32_t y);
double shared_area(rectangle a, rectangle b);
/* Adds the grid, and what lies past the world's edges, to the colour of a pixel's cells. */
colour framed(colour cells, rectangle under, rectangle world, double scale);

/* Where a place in a solid is on the screen. Its z is counted down from the top. */
void project(const orr_camera *camera, const double place[3], double on_screen[2]);

#endif
