#include "io/native/windows/win32.h"

orr_status orr_handle_seek(orr_handle handle, uint64_t offset, orr_error *error) {
    LARGE_INTEGER distance = {.QuadPart = (LONGLONG)offset};
    return SetFilePointerEx(handle, distance, NULL, FILE_BEGIN) ? ORR_OK : ORR_FAIL_WINDOWS(error);
}
