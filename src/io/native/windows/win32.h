/* Shared by the Windows implementations of system.h. */
#ifndef ORR_IO_NATIVE_WINDOWS_WIN32_H
#define ORR_IO_NATIVE_WINDOWS_WIN32_H

#include "base/error.h"
#include "io/native/system.h"

#include <windows.h>

#define ORR_FAIL_WINDOWS(error) (orr_windows_explain(GetLastError(), error), ORR_IO)

void orr_windows_explain(DWORD code, orr_error *error);

/* Between UTF-8 and UTF-16, in memory from malloc. On NULL, GetLastError says why. */
wchar_t *orr_windows_widen(const char *text);
char *orr_windows_narrow(const wchar_t *text);

/* CreateFileW for a UTF-8 path, leaving others free to read, write and rename the file. */
HANDLE orr_windows_open(const char *path, DWORD access, DWORD disposition, DWORD flags);
/* INVALID_FILE_ATTRIBUTES if there is no such file. */
DWORD orr_windows_attributes(const char *path);

#endif
