#include "base/error.h"
#include "base/size.h"
#include "io/native/codecs.h"
#include "io/zip_archive.h"

#include <zip.h>

#include <stdlib.h>

static orr_status explain(zip_error_t *cause, orr_error *error) {
    switch (zip_error_code_zip(cause)) {
    case ZIP_ER_MEMORY:
        return ORR_OUT_OF_MEMORY(error);
    case ZIP_ER_COMPNOTSUPP:
    case ZIP_ER_ENCRNOTSUPP:
    case ZIP_ER_NOPASSWD:
    case ZIP_ER_MULTIDISK:
        return ORR_FAIL(error, ORR_UNSUPPORTED,
                        "the zip archive must be one file, stored or deflated, unencrypted (%s)",
                        zip_error_strerror(cause));
    default:
        return ORR_FAIL(error, ORR_BAD_DATA, "the zip archive is cut off or damaged (%s)",
                        zip_error_strerror(cause));
    }
}

orr_status orr_zip_open(orr_span file, orr_zip_reader *reader, orr_error *error) {
    *reader = (orr_zip_reader){.size = file.size};
    if (file.size == 0) /* which libzip would take for an archive without members */
        return ORR_FAIL(error, ORR_BAD_DATA, "the zip archive is cut off: the file is empty");
    zip_error_t cause;
    zip_error_init(&cause);
    zip_source_t *source = zip_source_buffer_create(file.data, file.size, 0, &cause);
    reader->archive = source ? zip_open_from_source(source, ZIP_RDONLY, &cause) : NULL;
    orr_status status = reader->archive ? ORR_OK : explain(&cause, error);
    if (!reader->archive)
        zip_source_free(source);
    zip_error_fini(&cause);
    return status;
}

/* Asks for a byte too many, because libzip checks the CRC only on meeting the end. */
static orr_status read_content(zip_file_t *stream, size_t size, orr_bytes *member,
                               orr_error *error) {
    member->data = malloc(size + 1);
    if (!member->data)
        return ORR_OUT_OF_MEMORY(error);
    zip_int64_t got;
    do {
        got = zip_fread(stream, member->data + member->size, size + 1 - member->size);
        if (got < 0)
            return explain(zip_file_get_error(stream), error);
        member->size += (size_t)got;
    } while (got > 0 && member->size <= size);
    if (member->size != size)
        return ORR_FAIL(error, ORR_BAD_DATA,
                        "the zip archive is damaged (the member is not the %zu bytes it states)",
                        size);
    return ORR_OK;
}

static orr_status read_member(zip_t *archive, size_t archive_size, zip_uint64_t index,
                              uint64_t max_bytes, orr_bytes *member, orr_error *error) {
    zip_stat_t stated;
    if (zip_stat_index(archive, index, 0, &stated) != 0)
        return explain(zip_get_error(archive), error);
    if (stated.size > max_bytes)
        return ORR_FAIL(error, ORR_LIMIT, "its %s are past the limit of %s",
                        orr_in_bytes(stated.size).text, orr_in_bytes(max_bytes).text);
    /* libzip may have been built with others, but a browser has only these two. */
    if (stated.comp_method != ZIP_CM_STORE && stated.comp_method != ZIP_CM_DEFLATE)
        return ORR_FAIL(error, ORR_UNSUPPORTED,
                        "zip method %u is not supported; store or deflate the member",
                        stated.comp_method);
    if (stated.size > orr_times(archive_size, ORR_MAX_DEFLATE_RATIO))
        return ORR_FAIL(error, ORR_BAD_DATA, "the zip archive is damaged (%s cannot hold %s)",
                        orr_in_bytes(archive_size).text, orr_in_bytes(stated.size).text);
    zip_file_t *stream = zip_fopen_index(archive, index, 0);
    if (!stream)
        return explain(zip_get_error(archive), error);
    orr_status status = read_content(stream, (size_t)stated.size, member, error);
    zip_fclose(stream);
    return status;
}

bool orr_zip_has(const orr_zip_reader *reader, const char *name) {
    return zip_name_locate(reader->archive, name, 0) >= 0;
}

orr_status orr_zip_take(const orr_zip_reader *reader, const char *name, uint64_t max_bytes,
                        orr_bytes *member, orr_error *error) {
    *member = (orr_bytes){0};
    zip_int64_t index = zip_name_locate(reader->archive, name, 0);
    orr_status status = index < 0 ? ORR_OK
                                  : read_member(reader->archive, reader->size, (zip_uint64_t)index,
                                                orr_min(max_bytes, SIZE_MAX / 2), member, error);
    if (status != ORR_OK) {
        free(member->data);
        *member = (orr_bytes){0};
        orr_error_prepend(error, "%s: ", name);
    }
    return status;
}

void orr_zip_close(orr_zip_reader *reader) {
    if (reader->archive)
        zip_discard(reader->archive);
    reader->archive = NULL;
}

orr_status orr_native_zip_read(orr_span file, const char *name, uint64_t max_bytes,
                               orr_bytes *member, orr_error *error) {
    *member = (orr_bytes){0};
    orr_zip_reader reader;
    ORR_TRY(orr_zip_open(file, &reader, error));
    orr_status status = orr_zip_take(&reader, name, max_bytes, member, error);
    orr_zip_close(&reader);
    return status;
}
