/* A window on the desktop, and what its user does. All that knows SDL is behind this. */
#ifndef WIN_DESKTOP_H
#define WIN_DESKTOP_H

#include <orrery/surface.h>

typedef struct win_desktop win_desktop;

/* Places are in the window's pixels. */
typedef struct win_point {
    double x, y;
} win_point;

/* Other keys are their character, with letters in lower case. */
enum {
    WIN_KEY_TAB = '\t',
    WIN_KEY_ESCAPE = 27,
    WIN_KEY_LEFT = 0x110000,
    WIN_KEY_RIGHT,
    WIN_KEY_UP,
    WIN_KEY_DOWN,
    WIN_KEY_PAGE_UP,
    WIN_KEY_PAGE_DOWN,
    WIN_KEY_HOME,
    WIN_KEY_F1,
    WIN_KEY_F11,
};

typedef enum win_event_kind {
    WIN_EVENT_OTHER,
    WIN_EVENT_CLOSE,
    WIN_EVENT_REDRAW, /* it was uncovered, or its shape may have changed */
    WIN_EVENT_KEY,
    WIN_EVENT_PRESS,
    WIN_EVENT_MOVE,
    WIN_EVENT_RELEASE,
    WIN_EVENT_WHEEL,
    WIN_EVENT_LEAVE,
} win_event_kind;

typedef struct win_event {
    win_event_kind kind;
    uint32_t key;
    bool repeated;  /* the key is being held */
    bool secondary; /* the press is of another button than the first, or with Shift */
    win_point at;
    double notches; /* of the wheel, away from the user */
} win_event;

typedef struct win_shape {
    uint32_t width, height; /* pixels; 0 while nothing of it can be seen */
    float scale;            /* pixels to a point: 2 on a dense screen */
} win_shape;

/* The size is in points; 0: one that suits the screen. */
orr_status win_desktop_open(const char *title, uint32_t width, uint32_t height,
                            win_desktop **desktop, orr_window *window, orr_error *error);
/* Accepts NULL. */
void win_desktop_close(win_desktop *desktop);

win_shape win_desktop_shape(win_desktop *desktop);
void win_desktop_set_title(win_desktop *desktop, const char *title);
void win_desktop_toggle_full_screen(win_desktop *desktop);

/* Sleeps until there is an event. False if the time ran out first. */
bool win_desktop_wait(win_desktop *desktop, double seconds, win_event *event);

#endif
