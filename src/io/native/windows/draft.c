/* A draft is a temporary file beside its target. */
#include "base/text.h"
#include "io/native/windows/win32.h"

#include <aclapi.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_PATH = 32768, MOST_NAMES_TRIED = 10000 };

/* `existing` is the open target, whose links have been followed, or INVALID_HANDLE_VALUE. */
static orr_status set_target(orr_draft *draft, const char *path, HANDLE existing,
                             orr_error *error) {
    wchar_t *given = orr_windows_widen(path), *full = calloc(LONGEST_PATH, sizeof *full);
    DWORD size = 0;
    if (full && existing != INVALID_HANDLE_VALUE)
        size = GetFinalPathNameByHandleW(existing, full, LONGEST_PATH, FILE_NAME_NORMALIZED);
    if (full && given && size == 0)
        size = GetFullPathNameW(given, LONGEST_PATH, full, NULL);
    if (size > 0 && size < LONGEST_PATH)
        draft->target = orr_windows_narrow(full);
    orr_status status = draft->target ? ORR_OK : ORR_FAIL_WINDOWS(error);
    free(given);
    free(full);
    return status;
}

static orr_status create(orr_draft *draft, orr_error *error) {
    const char *separator = strrchr(draft->target, '\\');
    int folder_size = separator ? (int)(separator + 1 - draft->target) : 0;
    DWORD code = ERROR_FILE_EXISTS;
    for (int tried = 0; tried < MOST_NAMES_TRIED && code == ERROR_FILE_EXISTS; tried++) {
        orr_text name = {0};
        orr_text_printf(&name, "%.*s.orrery-%lu-%d", folder_size, draft->target,
                        (unsigned long)GetCurrentProcessId(), tried);
        ORR_TRY(orr_text_check(&name, error));
        draft->handle =
            orr_windows_open(name.data, GENERIC_WRITE, CREATE_NEW, FILE_ATTRIBUTE_NORMAL);
        if (draft->handle != INVALID_HANDLE_VALUE) {
            draft->name = name.data;
            return ORR_OK;
        }
        code = GetLastError();
        orr_text_free(&name);
    }
    orr_windows_explain(code, error);
    orr_error_prepend(error, "no file can be made in its folder: ");
    return ORR_IO;
}

/* Some file systems have no access lists, which is not a failure. */
static void copy_permissions(const char *path, HANDLE from) {
    PACL list;
    PSECURITY_DESCRIPTOR security;
    if (GetSecurityInfo(from, SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, NULL, NULL, &list, NULL,
                        &security) != ERROR_SUCCESS)
        return;
    HANDLE to = orr_windows_open(path, WRITE_DAC, OPEN_EXISTING, 0);
    if (to != INVALID_HANDLE_VALUE)
        SetKernelObjectSecurity(to, DACL_SECURITY_INFORMATION, security);
    orr_handle_close(to);
    LocalFree(security);
}

static orr_status explain_refusal(const char *path, DWORD code, orr_error *error) {
    DWORD attributes = orr_windows_attributes(path);
    if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY))
        return ORR_FAIL(error, ORR_IO, "it is a directory, not a file");
    if (code == ERROR_PATH_NOT_FOUND)
        return ORR_FAIL(error, ORR_IO, "its folder does not exist");
    orr_windows_explain(code, error);
    return ORR_IO;
}

orr_status orr_draft_open(const char *path, orr_draft *draft, orr_error *error) {
    *draft = (orr_draft){0};
    HANDLE existing = orr_windows_open(path, GENERIC_WRITE, OPEN_EXISTING, 0);
    bool exists = existing != INVALID_HANDLE_VALUE;
    if (!exists && GetLastError() != ERROR_FILE_NOT_FOUND)
        return explain_refusal(path, GetLastError(), error);
    if (exists && GetFileType(existing) != FILE_TYPE_DISK) {
        draft->handle = existing;
        return ORR_OK;
    }
    orr_status status = set_target(draft, path, existing, error);
    if (status == ORR_OK)
        status = create(draft, error);
    if (status == ORR_OK && exists)
        copy_permissions(draft->name, existing);
    if (status != ORR_OK)
        orr_draft_close(draft);
    orr_handle_close(existing);
    return status;
}

const char *orr_draft_path_in_child(const orr_draft *draft) {
    return draft->name;
}

orr_status orr_draft_publish(orr_draft *draft, orr_error *error) {
    if (!draft->target)
        return ORR_OK;
    if (!FlushFileBuffers(draft->handle))
        return ORR_FAIL_WINDOWS(error);
    orr_handle_close(draft->handle);
    draft->handle = NULL;
    wchar_t *from = orr_windows_widen(draft->name), *to = orr_windows_widen(draft->target);
    bool moved =
        from && to && MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
    orr_status status = moved ? ORR_OK : ORR_FAIL_WINDOWS(error);
    free(from);
    free(to);
    if (moved) {
        free(draft->name);
        draft->name = NULL;
    }
    return status;
}

void orr_draft_close(orr_draft *draft) {
    orr_handle_close(draft->handle);
    wchar_t *name = draft->name ? orr_windows_widen(draft->name) : NULL;
    if (name)
        DeleteFileW(name);
    free(name);
    free(draft->name);
    free(draft->target);
    *draft = (orr_draft){0};
}
