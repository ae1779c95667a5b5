#include "base/processors.h"

#ifdef _WIN32
#include <windows.h>

uint32_t orr_processors(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}
#else
#include <unistd.h>

uint32_t orr_processors(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (uint32_t)count : 1;
}
#endif
