/* mandelbrot.h: the Mandelbrot set, as colours or as escape counts. Link orrery::draw.
 *
 *   orr_mandelbrot(ctx, &(orr_mandelbrot_desc){
 *       .width = 640, .height = 480, .centre = {-0.745, 0.113}, .zoom = 150, .iterations = 1024},
 *       0, orr_whole(pixels));
 *
 * docs/calc.md says what a count is. Nothing waits. */
#ifndef ORRERY_MANDELBROT_H
#define ORRERY_MANDELBROT_H

#include <orrery/array.h>

ORR_BEGIN_DECLARATIONS

#define ORR_MANDELBROT_MAX_SIDE 32768
#define ORR_MANDELBROT_MAX_ITERATIONS 1000000

typedef struct orr_mandelbrot_desc {
    uint32_t width, height;
    double centre[2];    /* within 1000 of 0; the imaginary axis points up */
    double zoom;         /* from 0.001 to 1e30; the shorter side spans 3 / zoom */
    uint32_t iterations; /* after which a point counts as inside */
} orr_mandelbrot_desc;

/* Fills a view that a kernel can bind with the picture's pixels, row by row from the `first`.
 * ORR_U32 gets R, G, B and 255 from the low byte, and ORR_F32 gets counts. */
orr_status orr_mandelbrot(orr_context *ctx, const orr_mandelbrot_desc *desc, uint64_t first,
                          orr_view pixels);

/* How many such pixels it submits at a time. */
uint32_t orr_mandelbrot_band(const orr_context *ctx, const orr_mandelbrot_desc *desc,
                             orr_type type);

/* The zoom past which 32-bit floats cannot tell this picture's pixels apart. */
double orr_mandelbrot_deepest(const orr_mandelbrot_desc *desc);

ORR_END_DECLARATIONS
#endif
