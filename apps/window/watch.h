/* Notices that a file has changed, whether it was written in place or replaced by another. */
#ifndef WIN_WATCH_H
#define WIN_WATCH_H

#include <stdbool.h>
#include <stdint.h>

typedef struct win_stamp {
    int64_t number, bytes, seconds, nanoseconds; /* all 0: no plain file is there */
} win_stamp;

typedef struct win_watch {
    const char *path; /* NULL: nothing is watched */
    win_stamp taken, seen;
} win_watch;

/* Call it before the file is read, so that no change falls between. */
win_watch win_watch_begin(const char *path);
/* True once for each change, when the file has stayed as it was at the call before: an editor may
 * still be writing it. */
bool win_watch_poll(win_watch *watch);

#endif
