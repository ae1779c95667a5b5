#include "watch.h"

#include <string.h>
#include <sys/stat.h>

#if defined(_WIN32)
#define NANOSECONDS(file) 0
#elif defined(__APPLE__)
#define NANOSECONDS(file) (file).st_mtimespec.tv_nsec
#else
#define NANOSECONDS(file) (file).st_mtim.tv_nsec
#endif

static win_stamp stamp_of(const char *path) {
    struct stat file;
    if (!path || stat(path, &file) != 0 || (file.st_mode & S_IFMT) != S_IFREG)
        return (win_stamp){0};
    return (win_stamp){(int64_t)file.st_ino, file.st_size, file.st_mtime, NANOSECONDS(file)};
}

static bool same(win_stamp a, win_stamp b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

win_watch win_watch_begin(const char *path) {
    win_stamp now = stamp_of(path);
    return (win_watch){path, now, now};
}

bool win_watch_poll(win_watch *watch) {
    win_stamp before = watch->seen;
    watch->seen = stamp_of(watch->path);
    if (!same(watch->seen, before) || same(before, watch->taken) || same(before, (win_stamp){0}))
        return false;
    watch->taken = before;
    return true;
}
