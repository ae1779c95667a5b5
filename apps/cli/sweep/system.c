#include "system.h"

#ifdef _WIN32

#include "io/native/windows/win32.h"

orr_status cli_open_to_update(const char *path, orr_handle *handle, bool *made, orr_error *error) {
    *made = orr_windows_attributes(path) == INVALID_FILE_ATTRIBUTES;
    if (!*made && !orr_is_regular_file(path))
        return ORR_FAIL(error, ORR_IO, "it is not a regular file");
    *handle = orr_windows_open(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS, 0);
    return *handle == INVALID_HANDLE_VALUE ? ORR_FAIL_WINDOWS(error) : ORR_OK;
}

cli_lock cli_try_lock(orr_handle handle) {
    /* Locked bytes cannot be read, so it is one far past the end. */
    if (LockFile(handle, 0, MAXLONG, 1, 0))
        return CLI_LOCK_OURS;
    return GetLastError() == ERROR_LOCK_VIOLATION ? CLI_LOCK_TAKEN : CLI_LOCK_UNAVAILABLE;
}

orr_status cli_flush_to_disk(orr_handle handle, orr_error *error) {
    return FlushFileBuffers(handle) ? ORR_OK : ORR_FAIL_WINDOWS(error);
}

void cli_sleep(unsigned milliseconds) {
    Sleep(milliseconds);
}

void *cli_load_symbol(const char *library, const char *symbol, orr_error *error) {
    HMODULE module = LoadLibraryA(library);
    void *found = module ? (void *)GetProcAddress(module, symbol) : NULL;
    if (!found)
        orr_windows_explain(GetLastError(), error);
    return found;
}

#else

#include "io/native/posix/posix.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

orr_status cli_open_to_update(const char *path, orr_handle *handle, bool *made, orr_error *error) {
    struct stat info;
    *made = lstat(path, &info) != 0;
    if (stat(path, &info) == 0 && !S_ISREG(info.st_mode))
        return ORR_FAIL(error, ORR_IO, "it is not a regular file");
    *handle = orr_posix_open(path, O_RDWR | O_CREAT, 0666);
    if (*handle >= 0)
        return ORR_OK;
    return errno == ENOENT ? ORR_FAIL(error, ORR_IO, "its folder does not exist")
                           : ORR_FAIL_ERRNO(error);
}

cli_lock cli_try_lock(orr_handle handle) {
    if (fcntl(handle, F_SETLK, &(struct flock){.l_type = F_WRLCK, .l_whence = SEEK_SET}) == 0)
        return CLI_LOCK_OURS;
    return errno == EACCES || errno == EAGAIN ? CLI_LOCK_TAKEN : CLI_LOCK_UNAVAILABLE;
}

orr_status cli_flush_to_disk(orr_handle handle, orr_error *error) {
    /* EINVAL: the file system has no such thing. */
    return fsync(handle) == 0 || errno == EINVAL ? ORR_OK : ORR_FAIL_ERRNO(error);
}

void cli_sleep(unsigned milliseconds) {
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000L}, NULL);
}

void *cli_load_symbol(const char *library, const char *symbol, orr_error *error) {
    /* Global, since an MPI's own plug-ins expect to see its symbols. */
    void *module = dlopen(library, RTLD_NOW | RTLD_GLOBAL);
    void *found = module ? dlsym(module, symbol) : NULL;
    if (!found)
        orr_error_set(error, ORR_UNSUPPORTED, "%s", dlerror());
    return found;
}

#endif
