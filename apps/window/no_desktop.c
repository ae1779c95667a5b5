/* desktop.h in a build without SDL3: no window opens, so the rest is never reached. */
#include "desktop.h"

#include "base/error.h"

// NOLINTBEGIN(misc-unused-parameters)
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-parameter"
#endif

orr_status win_desktop_open(const char *title, uint32_t width, uint32_t height,
                            win_desktop **desktop, orr_window *window, orr_error *error) {
    return ORR_FAIL(error, ORR_UNSUPPORTED,
                    "this orrery was built without SDL3, so it cannot open a window. Install SDL3 "
                    "and build it again");
}

void win_desktop_close(win_desktop *desktop) {
}

win_shape win_desktop_shape(win_desktop *desktop) {
    return (win_shape){0};
}

void win_desktop_set_title(win_desktop *desktop, const char *title) {
}

void win_desktop_toggle_full_screen(win_desktop *desktop) {
}

bool win_desktop_wait(win_desktop *desktop, double seconds, win_event *event) {
    return false;
}
// NOLINTEND(misc-unused-parameters)
