#include "io/native/posix/posix.h"

#include <unistd.h>

orr_status orr_handle_seek(orr_handle handle, uint64_t offset, orr_error *error) {
    return lseek(handle, (off_t)offset, SEEK_SET) < 0 ? ORR_FAIL_ERRNO(error) : ORR_OK;
}
