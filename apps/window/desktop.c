#include "desktop.h"

#include "sdl.h"

#include "base/error.h"
#include "base/size.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_WIDTH = 1280, USUAL_HEIGHT = 800 };

struct win_desktop {
    win_sdl sdl;
    SDL_Window *window;
    SDL_MetalView metal_view;
};

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && *value;
}

/* Asked first, so that a server without SDL is told what it really lacks. */
static orr_status check_display(orr_error *error) {
#if !defined(_WIN32) && !defined(__APPLE__)
    if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY"))
        return ORR_FAIL(error, ORR_UNSUPPORTED,
                        "there is no display to open a window on: neither DISPLAY nor "
                        "WAYLAND_DISPLAY is set");
#endif
    (void)error;
    return ORR_OK;
}

/* Where no display answers, SDL falls back on drivers that show nothing. */
static orr_status start(win_desktop *desktop, orr_window_system *system, orr_error *error) {
    static const char *const drivers[] = {[ORR_WINDOW_X11] = "x11",
                                          [ORR_WINDOW_WAYLAND] = "wayland",
                                          [ORR_WINDOW_METAL] = "cocoa",
                                          [ORR_WINDOW_WIN32] = "windows"};
    const win_sdl *sdl = &desktop->sdl;
    sdl->SetHint(SDL_HINT_APP_NAME, "Orrery");
    sdl->SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    sdl->SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    sdl->SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    bool started = sdl->Init(SDL_INIT_VIDEO);
    for (size_t i = 0; started && i < ORR_COUNT(drivers); i++) {
        *system = (orr_window_system)i;
        if (strcmp(sdl->GetCurrentVideoDriver(), drivers[i]) == 0)
            return ORR_OK;
    }
    const char *variable = is_set("DISPLAY") ? "DISPLAY" : "WAYLAND_DISPLAY";
    orr_error_set(error, ORR_UNSUPPORTED, "there is no display to open a window on");
    if (is_set(variable))
        orr_error_append(error, ": %s=%.100s does not answer", variable, getenv(variable));
    return ORR_UNSUPPORTED;
}

/* On X11 and Windows, a window's size is in pixels, and the display says how many make a point. */
static SDL_Point first_size(const win_sdl *sdl, uint32_t width, uint32_t height) {
    SDL_DisplayID display = sdl->GetPrimaryDisplay();
    double scale = fmax(sdl->GetDisplayContentScale(display), 1);
    SDL_Rect room;
    if (width == 0) {
        width = USUAL_WIDTH;
        height = USUAL_HEIGHT;
        if (sdl->GetDisplayUsableBounds(display, &room))
            scale = fmin(scale, 0.9 * fmin((double)room.w / width, (double)room.h / height));
    }
    return (SDL_Point){(int)lround(width * scale), (int)lround(height * scale)};
}

static void find_handles(win_desktop *desktop, orr_window *window) {
    const win_sdl *sdl = &desktop->sdl;
    SDL_PropertiesID properties = sdl->GetWindowProperties(desktop->window);
    switch (window->system) {
    case ORR_WINDOW_X11:
        window->connection =
            sdl->GetPointerProperty(properties, SDL_PROP_WINDOW_X11_DISPLAY_POINTER, NULL);
        window->number =
            (uint64_t)sdl->GetNumberProperty(properties, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0);
        break;
    case ORR_WINDOW_WAYLAND:
        window->connection =
            sdl->GetPointerProperty(properties, SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER, NULL);
        window->handle =
            sdl->GetPointerProperty(properties, SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER, NULL);
        break;
    case ORR_WINDOW_METAL:
        desktop->metal_view = sdl->Metal_CreateView(desktop->window);
        window->handle = desktop->metal_view ? sdl->Metal_GetLayer(desktop->metal_view) : NULL;
        break;
    case ORR_WINDOW_WIN32:
        window->connection =
            sdl->GetPointerProperty(properties, SDL_PROP_WINDOW_WIN32_INSTANCE_POINTER, NULL);
        window->handle =
            sdl->GetPointerProperty(properties, SDL_PROP_WINDOW_WIN32_HWND_POINTER, NULL);
        break;
    }
}

static orr_status open_window(win_desktop *desktop, const char *title, uint32_t width,
                              uint32_t height, orr_window *window, orr_error *error) {
    const win_sdl *sdl = &desktop->sdl;
    *window = (orr_window){0};
    ORR_TRY(check_display(error));
    ORR_TRY(win_sdl_load(&desktop->sdl, error));
    ORR_TRY(start(desktop, &window->system, error));
    SDL_Point size = first_size(sdl, width, height);
    desktop->window =
        sdl->CreateWindow(title, size.x, size.y,
                          SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY |
                              (window->system == ORR_WINDOW_METAL ? SDL_WINDOW_METAL : 0));
    if (!desktop->window)
        return ORR_FAIL(error, ORR_IO, "the window did not open: %s", sdl->GetError());
    find_handles(desktop, window);
    return ORR_OK;
}

orr_status win_desktop_open(const char *title, uint32_t width, uint32_t height,
                            win_desktop **desktop, orr_window *window, orr_error *error) {
    win_desktop *made = calloc(1, sizeof *made);
    if (!made)
        return ORR_OUT_OF_MEMORY(error);
    orr_status status = open_window(made, title, width, height, window, error);
    if (status == ORR_OK)
        *desktop = made;
    else
        win_desktop_close(made);
    return status;
}

void win_desktop_close(win_desktop *desktop) {
    if (!desktop)
        return;
    if (desktop->metal_view)
        desktop->sdl.Metal_DestroyView(desktop->metal_view);
    if (desktop->window)
        desktop->sdl.DestroyWindow(desktop->window);
    /* SDL_Quit is left out. The program is about to end, and unloading SDL's own libraries would
     * turn what they hold into leaks for a sanitiser. */
    free(desktop);
}

win_shape win_desktop_shape(win_desktop *desktop) {
    const win_sdl *sdl = &desktop->sdl;
    int width, height;
    if ((sdl->GetWindowFlags(desktop->window) &
         (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN | SDL_WINDOW_OCCLUDED)) ||
        !sdl->GetWindowSizeInPixels(desktop->window, &width, &height) || width < 1 || height < 1)
        return (win_shape){0};
    return (win_shape){(uint32_t)width, (uint32_t)height,
                       fmaxf(sdl->GetWindowDisplayScale(desktop->window), 1)};
}

void win_desktop_set_title(win_desktop *desktop, const char *title) {
    desktop->sdl.SetWindowTitle(desktop->window, title);
}

void win_desktop_toggle_full_screen(win_desktop *desktop) {
    bool is_full = desktop->sdl.GetWindowFlags(desktop->window) & SDL_WINDOW_FULLSCREEN;
    desktop->sdl.SetWindowFullscreen(desktop->window, !is_full);
}

static uint32_t key_of(const win_sdl *sdl, const SDL_KeyboardEvent *press) {
    static const uint32_t named[][2] = {
        {SDLK_LEFT, WIN_KEY_LEFT},      {SDLK_RIGHT, WIN_KEY_RIGHT},
        {SDLK_UP, WIN_KEY_UP},          {SDLK_DOWN, WIN_KEY_DOWN},
        {SDLK_PAGEUP, WIN_KEY_PAGE_UP}, {SDLK_PAGEDOWN, WIN_KEY_PAGE_DOWN},
        {SDLK_HOME, WIN_KEY_HOME},      {SDLK_F1, WIN_KEY_F1},
        {SDLK_F11, WIN_KEY_F11},        {SDLK_KP_PLUS, '+'},
        {SDLK_KP_MINUS, '-'},
    };
    /* Shortcuts are the desktop's, but for the usual ones to quit and to save. */
    if (press->mod & (SDL_KMOD_CTRL | SDL_KMOD_GUI | SDL_KMOD_LALT))
        return press->key == SDLK_Q || press->key == SDLK_W ? 'q' : press->key == SDLK_S ? 's' : 0;
    for (size_t i = 0; i < ORR_COUNT(named); i++)
        if (press->key == named[i][0])
            return named[i][1];
    if (press->key < ' ' || (press->key >= SDLK_A && press->key <= SDLK_Z))
        return press->key;
    /* Signs are wherever the user's layout has them, with Shift or AltGr. */
    return sdl->GetKeyFromScancode(press->scancode, press->mod, false);
}

static win_point in_pixels(const win_desktop *desktop, float x, float y) {
    double density = desktop->sdl.GetWindowPixelDensity(desktop->window);
    return (win_point){x * density, y * density};
}

static win_event translate(const win_desktop *desktop, const SDL_Event *event) {
    switch (event->type) {
    case SDL_EVENT_QUIT:
        return (win_event){.kind = WIN_EVENT_CLOSE};
    case SDL_EVENT_KEY_DOWN:
        return (win_event){WIN_EVENT_KEY, key_of(&desktop->sdl, &event->key),
                           .repeated = event->key.repeat};
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
        return (win_event){WIN_EVENT_PRESS,
                           .secondary = event->button.button != SDL_BUTTON_LEFT ||
                                        (desktop->sdl.GetModState() & SDL_KMOD_SHIFT),
                           .at = in_pixels(desktop, event->button.x, event->button.y)};
    case SDL_EVENT_MOUSE_MOTION:
        return (win_event){WIN_EVENT_MOVE,
                           .at = in_pixels(desktop, event->motion.x, event->motion.y)};
    case SDL_EVENT_MOUSE_BUTTON_UP:
        return (win_event){.kind = WIN_EVENT_RELEASE};
    case SDL_EVENT_MOUSE_WHEEL:
        return (win_event){WIN_EVENT_WHEEL,
                           .at = in_pixels(desktop, event->wheel.mouse_x, event->wheel.mouse_y),
                           .notches = event->wheel.y};
    case SDL_EVENT_WINDOW_MOUSE_LEAVE:
        return (win_event){.kind = WIN_EVENT_LEAVE};
    default:
        return (win_event){.kind = event->type >= SDL_EVENT_WINDOW_FIRST &&
                                           event->type <= SDL_EVENT_WINDOW_LAST
                                       ? WIN_EVENT_REDRAW
                                       : WIN_EVENT_OTHER};
    }
}

bool win_desktop_wait(win_desktop *desktop, double seconds, win_event *event) {
    SDL_Event next;
    if (!desktop->sdl.WaitEventTimeout(&next, (Sint32)ceil(1000 * fmax(seconds, 0))))
        return false;
    *event = translate(desktop, &next);
    return true;
}
