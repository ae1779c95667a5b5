/* SDL3, loaded only when a window is wanted, so that every other command starts without it. */
#ifndef WIN_SDL_H
#define WIN_SDL_H

#include <orrery/status.h>

#include <SDL3/SDL.h>

#define WIN_SDL_FUNCTIONS(F)                                                                       \
    F(CreateWindow)                                                                                \
    F(DestroyWindow)                                                                               \
    F(GetCurrentVideoDriver)                                                                       \
    F(GetDisplayContentScale)                                                                      \
    F(GetDisplayUsableBounds)                                                                      \
    F(GetError)                                                                                    \
    F(GetKeyFromScancode)                                                                          \
    F(GetModState)                                                                                 \
    F(GetNumberProperty)                                                                           \
    F(GetPointerProperty)                                                                          \
    F(GetPrimaryDisplay)                                                                           \
    F(GetWindowDisplayScale)                                                                       \
    F(GetWindowFlags)                                                                              \
    F(GetWindowPixelDensity)                                                                       \
    F(GetWindowProperties)                                                                         \
    F(GetWindowSizeInPixels)                                                                       \
    F(Init)                                                                                        \
    F(Metal_CreateView)                                                                            \
    F(Metal_DestroyView)                                                                           \
    F(Metal_GetLayer)                                                                              \
    F(SetHint)                                                                                     \
    F(SetWindowFullscreen)                                                                         \
    F(SetWindowTitle)                                                                              \
    F(WaitEventTimeout)

typedef struct win_sdl {
#define WIN_MEMBER(name) __typeof__(SDL_##name) *name; // NOLINT(bugprone-macro-parentheses)
    WIN_SDL_FUNCTIONS(WIN_MEMBER)
#undef WIN_MEMBER
} win_sdl;

/* The library then stays loaded, as the window system's own keep pointers into it. */
orr_status win_sdl_load(win_sdl *sdl, orr_error *error);

#endif
