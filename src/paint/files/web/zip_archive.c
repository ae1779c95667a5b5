#include "io/zip_archive.h"

#include "base/error.h"
#include "base/size.h"
#include "paint/files/web/page.h"

/* A reader's `archive` is only a handle, in the guise of a pointer. */
_Static_assert(sizeof(struct zip *) == sizeof(page_handle), "imports.ts takes both for a word");

FROM_PAGE(openZip) orr_status page_open_zip(const orr_span *file, struct zip **, orr_error *error);
FROM_PAGE(hasZipMember) bool page_has_zip_member(struct zip *archive, const char *name);
FROM_PAGE(takeZipMember)
orr_status page_take_zip_member(struct zip *archive, const char *name, size_t max_bytes,
                                orr_bytes *member, orr_error *error);
FROM_PAGE(beginZip) page_handle page_begin_zip(void);
FROM_PAGE(storeZipMember)
orr_status page_store_zip_member(page_handle archive, const char *name, const orr_span *content,
                                 orr_error *error);
FROM_PAGE(endZip) orr_status page_end_zip(page_handle archive, orr_bytes *file, orr_error *error);

orr_status orr_zip_open(orr_span file, orr_zip_reader *reader, orr_error *error) {
    *reader = (orr_zip_reader){.size = file.size};
    return page_open_zip(&file, &reader->archive, error);
}

bool orr_zip_has(const orr_zip_reader *reader, const char *name) {
    return page_has_zip_member(reader->archive, name);
}

orr_status orr_zip_take(const orr_zip_reader *reader, const char *name, uint64_t max_bytes,
                        orr_bytes *member, orr_error *error) {
    *member = (orr_bytes){0};
    return page_take_zip_member(reader->archive, name, (size_t)orr_min(max_bytes, SIZE_MAX / 2),
                                member, error);
}

void orr_zip_close(orr_zip_reader *reader) {
    page_release((page_handle)(uintptr_t)reader->archive);
    reader->archive = NULL;
}

/* The page gathers the members, and the sink gets the archive in one piece. */
struct orr_zip_writer {
    page_handle handle;
    orr_sink sink;
    orr_error *error;
};

orr_status orr_zip_begin(orr_sink sink, orr_zip_writer **writer, orr_error *error) {
    *writer = malloc(sizeof **writer);
    if (!*writer)
        return ORR_OUT_OF_MEMORY(error);
    **writer = (orr_zip_writer){page_begin_zip(), sink, error};
    return ORR_OK;
}

orr_status orr_zip_store(orr_zip_writer *writer, const char *name, orr_span content) {
    return page_store_zip_member(writer->handle, name, &content, writer->error);
}

orr_status orr_zip_end(orr_zip_writer *writer, orr_status status) {
    if (!writer)
        return status;
    orr_bytes file;
    if (status == ORR_OK)
        status = page_end_zip(writer->handle, &file, writer->error);
    page_release(writer->handle);
    if (status == ORR_OK)
        status = send_piece(file, writer->sink, writer->error);
    free(writer);
    return status;
}
