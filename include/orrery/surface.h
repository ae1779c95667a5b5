/* surface.h: pixels from GPU memory onto a window that you opened, with any toolkit.
 *
 *   orr_surface_create(ctx, &(orr_window){ORR_WINDOW_X11, display, .number = window}, &surface);
 *   for (;;) {
 *       orr_sim_render(sim, &display, pixels);
 *       orr_surface_show(surface, pixels, width, height, &shown);
 *   }
 *
 * Native only, and on a device that Orrery opened. Messages are left on the context. */
#ifndef ORRERY_SURFACE_H
#define ORRERY_SURFACE_H

#include <orrery/array.h>

ORR_BEGIN_DECLARATIONS

typedef struct orr_surface orr_surface;

typedef enum orr_window_system {
    ORR_WINDOW_X11,     /* a Display *, and the window's number */
    ORR_WINDOW_WAYLAND, /* a wl_display * and a wl_surface * */
    ORR_WINDOW_METAL,   /* no connection, and a CAMetalLayer * */
    ORR_WINDOW_WIN32,   /* an HINSTANCE and an HWND */
} orr_window_system;

typedef struct orr_window {
    orr_window_system system;
    void *connection, *handle;
    uint64_t number;
} orr_window;

/* ORR_UNSUPPORTED if the context's adapter cannot present to this window; another may. The window
 * and the context must outlive the surface. */
orr_status orr_surface_create(orr_context *ctx, const orr_window *window, orr_surface **surface);
/* Accepts NULL. */
void orr_surface_destroy(orr_surface *surface);

/* Submits, and presents the start of an ORR_U32 array: rows of `width` pixels, each sRGB's R, G and
 * B from the low byte. Give the window's size in pixels. It may wait for the screen's next refresh.
 * `*shown` is false if the window was busy or changing size: try again with the next frame. */
orr_status orr_surface_show(orr_surface *surface, orr_array *pixels, uint32_t width,
                            uint32_t height, bool *shown);

ORR_END_DECLARATIONS
#endif
