/* Zip archives a member at a time, for those with too many to hold or to look through again.
 * Each host has its own. */
#ifndef ORR_IO_ZIP_ARCHIVE_H
#define ORR_IO_ZIP_ARCHIVE_H

#include <orrery/codecs.h>

#include <stdbool.h>

typedef struct orr_zip_reader {
    struct zip *archive; /* the host's */
    size_t size;
} orr_zip_reader;

/* The file is borrowed until the reader is closed. */
orr_status orr_zip_open(orr_span file, orr_zip_reader *reader, orr_error *error);
bool orr_zip_has(const orr_zip_reader *reader, const char *name);
/* As zip_read in orr_codecs. */
orr_status orr_zip_take(const orr_zip_reader *reader, const char *name, uint64_t max_bytes,
                        orr_bytes *member, orr_error *error);
/* Accepts one that failed to open, and {0}. */
void orr_zip_close(orr_zip_reader *reader);

typedef struct orr_zip_writer orr_zip_writer;

/* `error` serves the later calls too. */
orr_status orr_zip_begin(orr_sink sink, orr_zip_writer **writer, orr_error *error);
/* Writes a member as it is, without deflating it. */
orr_status orr_zip_store(orr_zip_writer *writer, const char *name, orr_span content);
/* Frees the writer, which may be NULL. If `status` is ORR_OK, it first finishes the archive;
 * otherwise that is passed on. */
orr_status orr_zip_end(orr_zip_writer *writer, orr_status status);

#endif
