/* Preloaded into a program, lets it write only DISK_ROOM bytes to the files of its working folder.
 * Then writes fail as on a full disk, or with DISK_KILLS set the program is killed on the spot. */
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

static bool is_in_working_folder(int descriptor) {
    char link[64], path[PATH_MAX] = {0}, folder[PATH_MAX];
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    return readlink(link, path, sizeof path - 1) > 0 && getcwd(folder, sizeof folder) &&
           strncmp(path, folder, strlen(folder)) == 0;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
__attribute__((visibility("default"))) ssize_t write(int descriptor, const void *data,
                                                     size_t size) {
    static size_t used;
    const char *room = getenv("DISK_ROOM");
    if (room && size > 0 && is_in_working_folder(descriptor)) {
        size_t left = strtoul(room, NULL, 10) - used;
        if (left == 0 && getenv("DISK_KILLS"))
            raise(SIGKILL);
        if (left == 0) {
            errno = ENOSPC;
            return -1;
        }
        size = size < left ? size : left;
        used += size;
    }
    return writev(descriptor, &(struct iovec){(void *)data, size}, 1);
}
