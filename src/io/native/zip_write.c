/* Streams a zip archive to a sink, in constant memory. libzip cannot: it seeks back to finish each
 * header. Here a deflated member's sizes follow its data instead, as the format allows.
 * The records are those of PKWARE's APPNOTE.TXT. */
#include "base/error.h"
#include "base/size.h"
#include "io/native/codecs.h"
#include "io/zip_archive.h"

#define ZLIB_CONST
#include <zlib.h>

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    LOCAL_HEADER = 0x04034b50,
    DATA_DESCRIPTOR = 0x08074b50,
    DIRECTORY_HEADER = 0x02014b50,
    ZIP64_END = 0x06064b50,
    ZIP64_END_LOCATOR = 0x07064b50,
    END = 0x06054b50,
    ZIP64_EXTRA = 1,
};
enum { VERSION_PLAIN = 20, VERSION_ZIP64 = 45, MADE_ON_UNIX = 3 << 8 };
enum { SIZES_FOLLOW_DATA = 1 << 3, NAME_IS_UTF8 = 1 << 11 };
enum { FIRST_OF_JANUARY_1980 = 1 << 5 | 1, ORDINARY_FILE_MODE = 0100644 };
enum { SAMPLES = 32, SAMPLE_SIZE = 4096 };

typedef struct zip_entry {
    char *name;
    bool deflated;
    uint32_t crc;
    uint64_t size, packed_size, offset;
} zip_entry;

struct orr_zip_writer {
    orr_sink sink;
    orr_status status; /* once it is a failure, nothing more is written */
    orr_error *error;
    bool zip64;
    uint64_t offset, most_bytes;
    z_stream deflater;
    uint8_t packed[64 * 1024];
    zip_entry *entries;
    size_t count, room;
};

static void put_bytes(orr_zip_writer *writer, const void *data, size_t size) {
    if (writer->status == ORR_OK && size > 0)
        writer->status = writer->sink.write(writer->sink.user, data, size, writer->error);
    writer->offset += size;
}

static void put(orr_zip_writer *writer, size_t width, uint64_t value) {
    uint8_t bytes[8];
    for (size_t i = 0; i < width; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
    put_bytes(writer, bytes, width);
}

/* All ones send the reader to the zip64 record that has the value. */
static void put_unless_zip64(orr_zip_writer *writer, size_t width, uint64_t value) {
    put(writer, width, writer->zip64 ? UINT64_MAX : value);
}

/* Sends the result on unless it is a trial. */
static void deflate_span(orr_zip_writer *writer, orr_span span, int flush, bool trial) {
    z_stream *stream = &writer->deflater;
    stream->next_in = span.data;
    size_t left = span.size;
    do {
        uInt offered = (uInt)orr_min(left, 1u << 30);
        stream->avail_in = offered;
        stream->next_out = writer->packed;
        stream->avail_out = sizeof writer->packed;
        deflate(stream, offered == left ? flush : Z_NO_FLUSH);
        left -= offered - stream->avail_in;
        if (!trial)
            put_bytes(writer, writer->packed, sizeof writer->packed - stream->avail_out);
    } while (writer->status == ORR_OK && (left > 0 || stream->avail_out == 0));
}

/* Deflate is at its slowest on noise, which it cannot shrink, so a large body is sampled first. */
static bool worth_deflating(orr_zip_writer *writer, const orr_zip_member *member) {
    orr_span body = member->body;
    if (body.size < 2 * SAMPLES * SAMPLE_SIZE)
        return member->head.size + body.size > 64;
    size_t stride = (body.size - SAMPLE_SIZE) / (SAMPLES - 1);
    deflateReset(&writer->deflater);
    for (size_t i = 0; i < SAMPLES; i++)
        deflate_span(writer, (orr_span){(const uint8_t *)body.data + i * stride, SAMPLE_SIZE},
                     i + 1 < SAMPLES ? Z_NO_FLUSH : Z_FINISH, true);
    return writer->deflater.total_out < SAMPLES * SAMPLE_SIZE * 3 / 4;
}

static uint32_t add_to_crc(uint32_t crc, orr_span span) {
    return span.size > 0 ? (uint32_t)crc32_z(crc, span.data, span.size) : crc;
}

/* The fields that a member's two headers share. */
static void put_description(orr_zip_writer *writer, const zip_entry *entry, size_t extra_size) {
    put(writer, 2, writer->zip64 ? VERSION_ZIP64 : VERSION_PLAIN);
    put(writer, 2, NAME_IS_UTF8 | (entry->deflated ? SIZES_FOLLOW_DATA : 0));
    put(writer, 2, entry->deflated ? Z_DEFLATED : 0);
    put(writer, 2, 0); /* always the same moment, so that equal content gives equal bytes */
    put(writer, 2, FIRST_OF_JANUARY_1980);
    put(writer, 4, entry->crc);
    put_unless_zip64(writer, 4, entry->packed_size);
    put_unless_zip64(writer, 4, entry->size);
    put(writer, 2, strlen(entry->name));
    put(writer, 2, writer->zip64 ? 4 + extra_size : 0);
}

/* The zip64 field has the sizes, and the offset too if `extra_size` has room for it. */
static void put_name_and_extra(orr_zip_writer *writer, const zip_entry *entry, size_t extra_size) {
    put_bytes(writer, entry->name, strlen(entry->name));
    if (!writer->zip64)
        return;
    const uint64_t values[] = {entry->size, entry->packed_size, entry->offset};
    put(writer, 2, ZIP64_EXTRA);
    put(writer, 2, extra_size);
    for (size_t i = 0; i < extra_size / 8; i++)
        put(writer, 8, values[i]);
}

static void put_local_header(orr_zip_writer *writer, const zip_entry *entry) {
    put(writer, 4, LOCAL_HEADER);
    put_description(writer, entry, 2 * 8);
    put_name_and_extra(writer, entry, 2 * 8);
}

static void put_directory_header(orr_zip_writer *writer, const zip_entry *entry) {
    put(writer, 4, DIRECTORY_HEADER);
    put(writer, 2, MADE_ON_UNIX | VERSION_ZIP64);
    put_description(writer, entry, 3 * 8);
    put(writer, 2, 0); /* comment's size */
    put(writer, 2, 0); /* disk */
    put(writer, 2, 0); /* internal attributes */
    put(writer, 4, (uint64_t)ORDINARY_FILE_MODE << 16);
    put_unless_zip64(writer, 4, entry->offset);
    put_name_and_extra(writer, entry, 3 * 8);
}

static zip_entry put_member(orr_zip_writer *writer, char *name, const orr_zip_member *member,
                            bool deflated) {
    zip_entry entry = {
        .name = name,
        .deflated = deflated,
        .crc = add_to_crc(add_to_crc(0, member->head), member->body),
        .size = (uint64_t)member->head.size + member->body.size,
        .offset = writer->offset,
    };
    if (!entry.deflated) {
        entry.packed_size = entry.size;
        put_local_header(writer, &entry);
        put_bytes(writer, member->head.data, member->head.size);
        put_bytes(writer, member->body.data, member->body.size);
        return entry;
    }
    put_local_header(writer, &(zip_entry){.name = name, .deflated = true});
    uint64_t start = writer->offset;
    deflateReset(&writer->deflater);
    deflate_span(writer, member->head, Z_NO_FLUSH, false);
    deflate_span(writer, member->body, Z_FINISH, false);
    entry.packed_size = writer->offset - start;
    put(writer, 4, DATA_DESCRIPTOR);
    put(writer, 4, entry.crc);
    put(writer, writer->zip64 ? 8 : 4, entry.packed_size);
    put(writer, writer->zip64 ? 8 : 4, entry.size);
    return entry;
}

static void put_zip64_end(orr_zip_writer *writer, size_t count, uint64_t directory) {
    uint64_t end = writer->offset;
    put(writer, 4, ZIP64_END);
    put(writer, 8, 44); /* the size of the rest of this record */
    put(writer, 2, MADE_ON_UNIX | VERSION_ZIP64);
    put(writer, 2, VERSION_ZIP64);
    put(writer, 8, 0);     /* this disk, and the directory's */
    put(writer, 8, count); /* on this disk */
    put(writer, 8, count);
    put(writer, 8, end - directory);
    put(writer, 8, directory);

    put(writer, 4, ZIP64_END_LOCATOR);
    put(writer, 4, 0); /* its disk */
    put(writer, 8, end);
    put(writer, 4, 1); /* disks in all */
}

static void put_directory(orr_zip_writer *writer) {
    size_t count = writer->count;
    uint64_t start = writer->offset;
    for (size_t i = 0; i < count; i++)
        put_directory_header(writer, &writer->entries[i]);
    uint64_t size = writer->offset - start;
    if (writer->zip64)
        put_zip64_end(writer, count, start);
    put(writer, 4, END);
    put(writer, 4, 0);                  /* this disk, and the directory's */
    put_unless_zip64(writer, 2, count); /* on this disk */
    put_unless_zip64(writer, 2, count);
    put_unless_zip64(writer, 4, size);
    put_unless_zip64(writer, 4, start);
    put(writer, 2, 0); /* comment's size */
}

/* Must be known before a member's header, so it assumes the worst of deflate. */
static uint64_t most_bytes_for(const orr_zip_member *member) {
    enum { RECORDS_A_MEMBER = 256 };
    uint64_t size = (uint64_t)member->head.size + member->body.size;
    return size + size / 7 + 2 * strlen(member->name) + RECORDS_A_MEMBER;
}

static bool needs_zip64(uint64_t bytes, size_t count) {
    return bytes >= UINT32_MAX || count >= UINT16_MAX;
}

static orr_status add(orr_zip_writer *writer, const orr_zip_member *member, bool deflated) {
    if (writer->count == writer->room) {
        zip_entry *entries = realloc(writer->entries, (2 * writer->room + 16) * sizeof *entries);
        if (!entries)
            return ORR_OUT_OF_MEMORY(writer->error);
        writer->entries = entries;
        writer->room = 2 * writer->room + 16;
    }
    size_t size = strlen(member->name) + 1;
    char *name = malloc(size);
    if (!name)
        return ORR_OUT_OF_MEMORY(writer->error);
    zip_entry entry = put_member(writer, memcpy(name, member->name, size), member, deflated);
    writer->entries[writer->count++] = entry;
    return writer->status;
}

orr_status orr_zip_begin(orr_sink sink, orr_zip_writer **writer, orr_error *error) {
    orr_zip_writer *made = calloc(1, sizeof *made);
    *writer = NULL;
    /* A negative window size leaves out zlib's own header; 8 is its default use of memory.
     * On sparse bits, matching runs alone is nearly twice as fast as searching, and smaller. */
    if (!made ||
        deflateInit2(&made->deflater, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, 8, Z_RLE) != Z_OK) {
        free(made);
        return ORR_OUT_OF_MEMORY(error);
    }
    made->sink = sink;
    made->error = error;
    *writer = made;
    return ORR_OK;
}

/* The members before one that needs zip64 keep their plain headers. */
orr_status orr_zip_store(orr_zip_writer *writer, const char *name, orr_span content) {
    orr_zip_member member = {.name = name, .body = content};
    writer->most_bytes += most_bytes_for(&member);
    writer->zip64 = needs_zip64(writer->most_bytes, writer->count + 1);
    return add(writer, &member, false);
}

orr_status orr_zip_end(orr_zip_writer *writer, orr_status status) {
    if (!writer)
        return status;
    if (status == ORR_OK) {
        put_directory(writer);
        status = writer->status;
    }
    for (size_t i = 0; i < writer->count; i++)
        free(writer->entries[i].name);
    free(writer->entries);
    deflateEnd(&writer->deflater);
    free(writer);
    return status;
}

orr_status orr_native_zip_write(const orr_zip_member *members, size_t count, orr_sink sink,
                                orr_error *error) {
    uint64_t most_bytes = 0;
    for (size_t i = 0; i < count; i++) {
        if (!members[i].name || !members[i].name[0] || strlen(members[i].name) > UINT16_MAX)
            return ORR_FAIL(error, ORR_INVALID, "zip member %zu needs a name of 1 to %u bytes", i,
                            UINT16_MAX);
        most_bytes += most_bytes_for(&members[i]);
    }
    orr_zip_writer *writer;
    ORR_TRY(orr_zip_begin(sink, &writer, error));
    writer->zip64 = needs_zip64(most_bytes, count);
    orr_status status = ORR_OK;
    for (size_t i = 0; i < count && status == ORR_OK; i++)
        status = add(writer, &members[i], worth_deflating(writer, &members[i]));
    return orr_zip_end(writer, status);
}
