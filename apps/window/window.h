/* Shows a scene in a window, and lets the user steer it. */
#ifndef WIN_WINDOW_H
#define WIN_WINDOW_H

#include "scene.h"
#include "watch.h"

#define WIN_LEAST_SPEED 0.25
#define WIN_MOST_SPEED 1e9

typedef struct win_desc {
    win_desktop *desktop;
    orr_surface *surface;
    win_scene *scene; /* started */
    const char *name;
    win_watch watch; /* of the scene's file */
    uint64_t steps;  /* to take before pausing, or ORR_ENDLESSLY */
    double speed;    /* steps a second; 0: the scene's usual */
    bool full_speed;
} win_desc;

/* Returns when the user quits or interrupts, or if nothing can be shown any more. Other failures
 * are reported on screen and in the terminal. */
orr_status win_run(const win_desc *desc);

#endif
