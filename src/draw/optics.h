/* A camera as the kernels take it. */
#ifndef ORR_DRAW_OPTICS_H
#define ORR_DRAW_OPTICS_H

#include <orrery/camera.h>

/* As optics.wgsl has it. Places are counted from `cell`, so that floats need only span the screen.
 */
typedef struct orr_optics {
    float right[3], scale;
    float down[3];
    uint32_t transposed;
    float away[3];
    uint32_t solid;
    float centre[3], unused;
    float low[2], high[2];
    int32_t cell[2];
    uint32_t pixels[2];
} orr_optics;

/* What a camera is pointed at. */
typedef struct orr_stage {
    int64_t origin[3]; /* of the first cell in memory */
    uint32_t size[3];
    bool endless[2]; /* along x and y, past the cells in memory */
    bool solid;
    bool upright;    /* a solid whose layer 0 is at the bottom */
    bool transposed; /* a flat world whose y runs to the right */
} orr_stage;

/* Any camera will do: what is out of range is brought within it. */
orr_optics orr_optics_of(const orr_camera *camera, const orr_stage *stage);

extern const char orr_wgsl_optics[];

#endif
