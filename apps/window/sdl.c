#include "sdl.h"

#include "base/error.h"
#include "base/size.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#undef CreateWindow
#define USUAL_NAME "SDL3.dll"
#define OPEN_LIBRARY(name) ((void *)LoadLibraryA(name))
#define FIND_FUNCTION(library, name) ((void *)GetProcAddress(library, name))
#define LAST_FAILURE() "it was not found"
#else
#include <dlfcn.h>
#ifdef __APPLE__
#define USUAL_NAME "libSDL3.0.dylib"
#else
#define USUAL_NAME "libSDL3.so.0"
#endif
#define OPEN_LIBRARY(name) dlopen(name, RTLD_NOW)
#define FIND_FUNCTION(library, name) dlsym(library, name)
#define LAST_FAILURE() dlerror()
#endif

/* The user's choice; or else the one that the program was built beside, and then the system's. */
static void *open_library(void) {
    const char *chosen = getenv("ORRERY_SDL3");
    if (chosen && *chosen)
        // NOLINTNEXTLINE(clang-analyzer-optin.taint.GenericTaint): it is the user's own program
        return OPEN_LIBRARY(chosen);
    void *library = OPEN_LIBRARY(ORRERY_SDL3_FOLDER "/" USUAL_NAME);
    return library ? library : OPEN_LIBRARY(USUAL_NAME);
}

orr_status win_sdl_load(win_sdl *sdl, orr_error *error) {
#define ENTRY(name) {"SDL_" #name, offsetof(win_sdl, name)},
    static const struct {
        const char *name;
        size_t offset;
    } functions[] = {WIN_SDL_FUNCTIONS(ENTRY)};

    void *library = open_library();
    if (!library)
        return ORR_FAIL(error, ORR_UNSUPPORTED,
                        "a window needs the library SDL3, which did not load (%.300s). Install it, "
                        "or set ORRERY_SDL3 to the path of " USUAL_NAME,
                        LAST_FAILURE());
    for (size_t i = 0; i < ORR_COUNT(functions); i++) {
        void *function = FIND_FUNCTION(library, functions[i].name);
        if (!function)
            return ORR_FAIL(error, ORR_UNSUPPORTED,
                            "the SDL that was found lacks %s. Install SDL 3.2 or later",
                            functions[i].name);
        memcpy((char *)sdl + functions[i].offset, &function, sizeof function);
    }
    return ORR_OK;
}
