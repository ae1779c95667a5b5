/* On Linux a draft has no name until it is published, so that not even SIGKILL leaves litter.
 * Elsewhere, and on file systems without O_TMPFILE, it is a hidden file beside its target. */
#include "base/size.h"
#include "base/text.h"
#include "io/native/posix/posix.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, MOST_NAMES_TRIED = 10000 };

typedef struct path_buffer {
    char text[PATH_MAX];
} path_buffer;

static const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static path_buffer folder_of(const char *path) {
    path_buffer folder;
    snprintf(folder.text, sizeof folder.text, "%.*s.", (int)(file_name(path) - path), path);
    return folder;
}

static path_buffer path_of_descriptor(int descriptor) {
    path_buffer link;
    snprintf(link.text, sizeof link.text, "/proc/self/fd/%d", descriptor);
    return link;
}

/* 1 for "/dev/fd/1", and -1 for an ordinary path. */
static int descriptor_named(const char *path) {
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < ORR_COUNT(folders); i++) {
        size_t size = strlen(folders[i]);
        if (strncmp(path, folders[i], size) != 0 || !orr_is_digit(path[size]))
            continue;
        char *end;
        long number = strtol(path + size, &end, 10);
        if (*end == '\0' && number <= INT_MAX)
            return (int)number;
    }
    return -1;
}

/* Unlike realpath, follows a link to a file that does not exist yet, and stops at a descriptor. */
static orr_status follow_links(const char *start, path_buffer *end, orr_error *error) {
    path_buffer link;
    const char *next = start;
    for (int links = 0; links <= MOST_LINKS; links++) {
        size_t kept = links == 0 || next[0] == '/' ? 0 : (size_t)(file_name(end->text) - end->text);
        size_t room = sizeof end->text - kept;
        if ((size_t)snprintf(end->text + kept, room, "%s", next) >= room)
            return ORR_FAIL(error, ORR_IO, "%s", strerror(ENAMETOOLONG));
        if (descriptor_named(end->text) >= 0)
            return ORR_OK;
        ssize_t size = readlink(end->text, link.text, sizeof link.text - 1);
        if (size < 0)
            return ORR_OK;
        link.text[size] = '\0';
        next = link.text;
    }
    return ORR_FAIL(error, ORR_IO, "%s", strerror(ELOOP));
}

/* The path is made absolute, since the working directory may change before publishing. */
static orr_status set_target(orr_draft *draft, const char *path, orr_error *error) {
    path_buffer folder;
    if (!realpath(folder_of(path).text, folder.text))
        return errno == ENOENT ? ORR_FAIL(error, ORR_IO, "its folder does not exist")
                               : ORR_FAIL_ERRNO(error);
    orr_text target = {0};
    orr_text_printf(&target, "%s/%s", folder.text[1] ? folder.text : "", file_name(path));
    draft->target = target.data;
    return orr_text_check(&target, error);
}

static bool link_unnamed(const orr_draft *draft, const char *name) {
    path_buffer link = path_of_descriptor(draft->handle);
    return linkat(AT_FDCWD, link.text, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
}

static bool take_name(orr_draft *draft, const char *name, mode_t mode) {
    if (draft->handle >= 0)
        return link_unnamed(draft, name);
    draft->handle = orr_posix_open(name, O_WRONLY | O_CREAT | O_EXCL, mode);
    return draft->handle >= 0;
}

/* Creates the draft with `mode` if it is not open yet. The name does not contain the target's,
 * which may already be as long as the file system allows. */
static orr_status take_hidden_name(orr_draft *draft, mode_t mode, orr_error *error) {
    int folder_size = (int)(file_name(draft->target) - draft->target);
    int reason = EEXIST;
    for (int tried = 0; tried < MOST_NAMES_TRIED && reason == EEXIST; tried++) {
        orr_text name = {0};
        orr_text_printf(&name, "%.*s.orrery-%ld-%d", folder_size, draft->target, (long)getpid(),
                        tried);
        ORR_TRY(orr_text_check(&name, error));
        if (take_name(draft, name.data, mode)) {
            draft->name = name.data;
            return ORR_OK;
        }
        reason = errno;
        orr_text_free(&name);
    }
    return ORR_FAIL(error, ORR_IO, "no file can be made in its folder: %s", strerror(reason));
}

static orr_status create(orr_draft *draft, mode_t mode, orr_error *error) {
#if defined(O_TMPFILE) && !defined(ORR_NAMED_DRAFTS)
    draft->handle = orr_posix_open(folder_of(draft->target).text, O_WRONLY | O_TMPFILE, mode);
    /* Without /proc the file could never be given a name. */
    if (draft->handle >= 0 && access(path_of_descriptor(draft->handle).text, F_OK) == 0)
        return ORR_OK;
    orr_handle_close(draft->handle);
    draft->handle = -1;
#endif
    return take_hidden_name(draft, mode, error);
}

/* Only root may give a file away, and some file systems have no modes: neither is a failure. */
static void copy_permissions(int descriptor, const struct stat *from) {
    bool same_group = fchown(descriptor, from->st_uid, from->st_gid) == 0 ||
                      fchown(descriptor, (uid_t)-1, from->st_gid) == 0;
    mode_t mode = from->st_mode & 0777;
    if (!same_group) /* our own group gets what everyone had */
        mode = (mode & 0707) | (mode & 0007) << 3;
    fchmod(descriptor, mode);
}

/* Sharing the descriptor keeps `--stats /dev/stdout >> log` from replacing the log. */
static orr_status share_descriptor(orr_draft *draft, int descriptor, orr_error *error) {
    int flags = fcntl(descriptor, F_GETFL);
    if (flags < 0 || (flags & O_ACCMODE) == O_RDONLY)
        return ORR_FAIL(error, ORR_IO, "descriptor %d is not open for writing", descriptor);
    draft->handle = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    return draft->handle < 0 ? ORR_FAIL_ERRNO(error) : ORR_OK;
}

static orr_status open_for(orr_draft *draft, const char *path, orr_error *error) {
    path_buffer target;
    ORR_TRY(follow_links(path, &target, error));
    int descriptor = descriptor_named(target.text);
    if (descriptor >= 0)
        return share_descriptor(draft, descriptor, error);

    struct stat existing;
    if (stat(path, &existing) != 0) {
        if (errno != ENOENT)
            return ORR_FAIL_ERRNO(error);
        ORR_TRY(set_target(draft, target.text, error));
        return create(draft, 0666, error);
    }
    if (S_ISDIR(existing.st_mode))
        return ORR_FAIL(error, ORR_IO, "it is a directory, not a file");
    if (!S_ISREG(existing.st_mode)) {
        draft->handle = orr_posix_open(path, O_WRONLY, 0);
        return draft->handle < 0 ? ORR_FAIL_ERRNO(error) : ORR_OK;
    }
    /* A rename would replace a read-only file without complaint. */
    if (faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) != 0)
        return ORR_FAIL_ERRNO(error);
    ORR_TRY(set_target(draft, target.text, error));
    ORR_TRY(create(draft, 0600, error));
    copy_permissions(draft->handle, &existing);
    return ORR_OK;
}

orr_status orr_draft_open(const char *path, orr_draft *draft, orr_error *error) {
    *draft = (orr_draft){.handle = -1};
    orr_status status = open_for(draft, path, error);
    if (status != ORR_OK)
        orr_draft_close(draft);
    return status;
}

const char *orr_draft_path_in_child(const orr_draft *draft) {
    if (!draft->target)
        return NULL;
    return draft->name ? draft->name : "/proc/self/fd/1";
}

static bool flush_to_disk(int descriptor) {
#ifdef F_FULLFSYNC
    if (fcntl(descriptor, F_FULLFSYNC) == 0) /* on macOS, fsync stops at the drive's cache */
        return true;
#endif
    while (fsync(descriptor) != 0)
        if (errno != EINTR)
            return errno == EINVAL; /* the file system has no such thing */
    return true;
}

static orr_status take_place_of_target(orr_draft *draft, orr_error *error) {
    if (!draft->name) {
        if (link_unnamed(draft, draft->target))
            return ORR_OK;
        ORR_TRY(take_hidden_name(draft, 0, error)); /* only a rename can replace a file */
    }
    if (rename(draft->name, draft->target) != 0)
        return ORR_FAIL_ERRNO(error);
    free(draft->name);
    draft->name = NULL;
    return ORR_OK;
}

orr_status orr_draft_publish(orr_draft *draft, orr_error *error) {
    if (!draft->target)
        return ORR_OK;
    if (!flush_to_disk(draft->handle))
        return ORR_FAIL_ERRNO(error);
    ORR_TRY(take_place_of_target(draft, error));
    /* If this fails, a power cut may bring back the earlier file, but whole. */
    int folder = orr_posix_open(folder_of(draft->target).text, O_RDONLY, 0);
    if (folder >= 0)
        flush_to_disk(folder);
    orr_handle_close(folder);
    return ORR_OK;
}

void orr_draft_close(orr_draft *draft) {
    orr_handle_close(draft->handle);
    if (draft->name)
        unlink(draft->name);
    free(draft->name);
    free(draft->target);
    *draft = (orr_draft){.handle = -1};
}
