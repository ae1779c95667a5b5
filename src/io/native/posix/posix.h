/* Shared by the POSIX implementations of system.h. */
#ifndef ORR_IO_NATIVE_POSIX_POSIX_H
#define ORR_IO_NATIVE_POSIX_POSIX_H

#include "base/error.h"
#include "io/native/system.h"

#include <errno.h>
#include <string.h>
#include <sys/types.h>

#define ORR_FAIL_ERRNO(error) ORR_FAIL(error, ORR_IO, "%s", strerror(errno))

/* open(2), retried when interrupted, and not inherited by other programs. */
int orr_posix_open(const char *path, int flags, mode_t mode);
/* write(2), without SIGPIPE and SIGXFSZ. */
ssize_t orr_posix_write(int descriptor, const void *data, size_t size);

#endif
