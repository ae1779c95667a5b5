/* display.h: a simulation on a screen, drawn from the memory that it runs in.
 *
 *   orr_display display = {.camera = {.width = 1280, .height = 720}};
 *   orr_display_fit(sim, &display);
 *   orr_sim_render(sim, &display, pixels);      // each frame; the run may be in progress
 *
 * The cost of a frame follows the screen's size, not the world's. */
#ifndef ORRERY_DISPLAY_H
#define ORRERY_DISPLAY_H

#include <orrery/camera.h>
#include <orrery/sim.h>

ORR_BEGIN_DECLARATIONS

typedef enum orr_perspective {
    ORR_SEE_USUAL,   /* 1D: its recent history; 2D: flat; 3D: a solid */
    ORR_SEE_SLICE,   /* one layer of a 3D world, flat */
    ORR_SEE_HISTORY, /* the recent steps of a 1D or 2D automaton, as a solid */
} orr_perspective;

typedef struct orr_display {
    orr_camera camera;
    orr_perspective perspective;
    uint32_t slice;
    bool time_runs_right; /* in a 1D world's history; else down */
    /* A model's layers: bit i hides field i, or species i. */
    uint32_t hidden_fields, hidden_species;
    /* An automaton's live cells go from the first colour to the second, each 0xRRGGBB: along time
     * in a history, and else across the world. Both 0: the usual colours. */
    uint32_t gradient[2];
    /* The length of a history, which scrolls once it is full. orr_display_fit sets it. 0: all the
     * steps that are kept. */
    uint32_t steps_shown;
} orr_display;

/* Is it drawn as a solid, so that a drag should orbit? */
bool orr_display_is_solid(const orr_sim *sim, const orr_display *display);

/* Aims the camera at the whole world. For the unbounded plane that is the live cells, which takes
 * no run in progress, and waits. Call it again on changing the perspective or the way time runs.
 *
 * A history is kept from the first fit or frame that shows it, and a 2D world's until a frame that
 * does not. */
orr_status orr_display_fit(orr_sim *sim, orr_display *display);

/* Where a dab at this pixel of a flat view belongs. In a 1D history, that is on the newest row. */
void orr_display_place(const orr_sim *sim, const orr_display *display, double x, double y,
                       double place[2]);

/* Records a frame into the start of an ORR_U32 array, in rows of the camera's width: R, G, B and
 * 255 from the low byte. It shows the last step recorded, and never waits for a run.
 * While a model makes room for more agents, the array keeps the frame that it had. */
orr_status orr_sim_render(orr_sim *sim, const orr_display *display, orr_array *pixels);

ORR_END_DECLARATIONS
#endif
