/* The state of a window, which controls.c changes and window.c shows. */
#ifndef WIN_VIEWER_H
#define WIN_VIEWER_H

#include "window.h"

typedef enum win_tool { WIN_TOOL_HAND, WIN_TOOL_PEN, WIN_TOOL_ERASER } win_tool;
typedef enum win_drag { WIN_DRAG_NONE, WIN_DRAG_PAN, WIN_DRAG_ORBIT, WIN_DRAG_PAINT } win_drag;

typedef struct win_viewer {
    win_desc desc; /* whose steps and speeds follow the user's keys */
    win_frame frame;
    float scale;
    bool quitting;
    bool stale;  /* the screen no longer shows how things are */
    bool fitted; /* the cameras have not been moved, so they follow the window's size */

    bool playing;
    uint64_t steps_owed; /* single steps that were asked for, and not yet begun */

    win_tool tool;
    uint32_t brush; /* its width, in points */
    win_drag drag;
    win_view dragged;
    win_point pointer;
    bool has_pointer;

    bool shows_help, hides_figures;
    char notice[300];
    double notice_until;
    const char *trouble_title; /* NULL: there is none */
    orr_error trouble;
} win_viewer;

void win_handle(win_viewer *viewer, const win_event *event);

/* Starts the scene again, and plays it as the user last asked. */
void win_restart(win_viewer *viewer, bool read);
void win_play(win_viewer *viewer, uint64_t steps);

/* Shows a failure, with the context's message, and prints it. Gives whether all was well. */
bool win_check(win_viewer *viewer, orr_status status, const char *title);
/* Shows a line for a few seconds. */
void win_notify(win_viewer *viewer, const char *format, ...) ORR_PRINTF(2);

#endif
