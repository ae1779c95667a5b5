/* After the signature come two bytes of version, the header's length and then the header, which is
 * a Python dictionary:
 *
 *   {'descr': '<u4', 'fortran_order': False, 'shape': (48, 72), }
 */
#include "io/npy.h"

#include "base/size.h"
#include "io/byte_order.h"
#include "io/lines.h"

#include <inttypes.h>
#include <string.h>

static const char signature[] = "\x93NUMPY";

enum { VERSION_AT = 6, LENGTH_AT = 8, DATA_ALIGNMENT = 64 };

bool orr_npy_recognise(orr_span file) {
    return file.size >= VERSION_AT && memcmp(file.data, signature, VERSION_AT) == 0;
}

static orr_status malformed(orr_line rest, orr_error *error) {
    return ORR_FAIL(error, ORR_BAD_DATA, "the .npy header is malformed at %s",
                    orr_quote(rest).text);
}

static orr_status find_header(orr_span file, orr_line *header, orr_error *error) {
    const uint8_t *bytes = file.data;
    if (!orr_npy_recognise(file))
        return ORR_FAIL(error, ORR_BAD_DATA, "this is not a .npy file: it lacks the signature");
    uint32_t version = file.size > VERSION_AT ? bytes[VERSION_AT] : 1;
    if (version < 1 || version > 3)
        return ORR_FAIL(error, ORR_UNSUPPORTED,
                        "this .npy file has version %u, and Orrery reads versions 1 to 3", version);
    size_t start = LENGTH_AT + (version == 1 ? 2 : 4), length = 0;
    for (size_t i = start; i > LENGTH_AT && file.size >= start; i--)
        length = length << 8 | bytes[i - 1];
    if (file.size < start || length > file.size - start)
        return ORR_FAIL(error, ORR_BAD_DATA, "the .npy file is cut off inside its header");
    const char *text = file.data;
    *header = (orr_line){text + start, text + start + length};
    return ORR_OK;
}

static bool take_string(orr_line *line, orr_line *content) {
    if (!orr_next_is_any(*line, "'\""))
        return false;
    const char *close = memchr(line->at + 1, *line->at, (size_t)(line->end - line->at - 1));
    if (!close)
        return false;
    *content = (orr_line){line->at + 1, close};
    line->at = close + 1;
    orr_skip(line, "");
    return true;
}

static bool take_key(orr_line *line, const char *key) {
    orr_line rest = *line, name;
    if (!take_string(&rest, &name) || !orr_take(&name, key) || !orr_at_end(name) ||
        !orr_take(&rest, ":"))
        return false;
    *line = rest;
    return true;
}

static bool is_item_size(char kind, int64_t size) {
    bool power_of_two = size > 0 && (size & (size - 1)) == 0;
    switch (kind) {
    case 'b':
        return size == 1;
    case 'u':
    case 'i':
        return power_of_two && size <= 8;
    case 'f':
        return power_of_two && size >= 2 && size <= 16;
    case 'c':
        return power_of_two && size >= 8 && size <= 32;
    case 'S':
    case 'U':
        return size >= 0 && size <= UINT32_MAX / 4;
    default:
        return false;
    }
}

static orr_status refuse_type(const char *what, orr_error *error) {
    return ORR_FAIL(error, ORR_UNSUPPORTED,
                    "the array holds %s, which Orrery does not read; save plain numbers", what);
}

static orr_status read_type(orr_line *line, orr_npy *array, orr_error *error) {
    orr_line written;
    if (orr_peek(*line) == '[')
        return refuse_type("structured records", error);
    if (!take_string(line, &written))
        return malformed(*line, error);

    orr_line type = written;
    array->big_endian = orr_next_is_any(type, "<>") ? *type.at == '>' : orr_is_big_endian();
    type.at += orr_next_is_any(type, "<>|=");
    array->kind = orr_peek(type);
    if (array->kind == 'O')
        return refuse_type("pickled Python objects", error);
    if (array->kind == 'M' || array->kind == 'm')
        return refuse_type("dates or times", error);
    type.at += !orr_at_end(type);
    int64_t size;
    if (!orr_take_integer(&type, &size) || !orr_at_end(type) || !is_item_size(array->kind, size))
        return refuse_type(orr_quote(written).text, error);
    array->item_bytes = (uint32_t)size * (array->kind == 'U' ? 4 : 1);
    return ORR_OK;
}

static orr_status read_order(orr_line *line, orr_npy *array, orr_error *error) {
    array->fortran_order = orr_take_word(line, "true");
    return array->fortran_order || orr_take_word(line, "false") ? ORR_OK : malformed(*line, error);
}

static orr_status read_shape(orr_line *line, orr_npy *array, orr_error *error) {
    if (!orr_take(line, "("))
        return malformed(*line, error);
    array->rank = 0;
    array->count = 1;
    while (!orr_take(line, ")")) {
        int64_t side;
        if (orr_peek(*line) == '-' || !orr_take_integer(line, &side))
            return malformed(*line, error);
        if (array->rank == ORR_NPY_MAX_RANK)
            return ORR_FAIL(error, ORR_LIMIT, "the array has more dimensions than the limit of %d",
                            ORR_NPY_MAX_RANK);
        array->shape[array->rank++] = (uint64_t)side;
        array->count = orr_times(array->count, (uint64_t)side);
        orr_take(line, "l"); /* Python 2 marked long integers */
        if (!orr_take(line, ",") && orr_peek(*line) != ')')
            return malformed(*line, error);
    }
    return ORR_OK;
}

static orr_status read_dictionary(orr_line line, orr_npy *array, orr_error *error) {
    static const struct {
        const char *key;
        orr_status (*read)(orr_line *line, orr_npy *array, orr_error *error);
    } entries[] = {{"descr", read_type}, {"fortran_order", read_order}, {"shape", read_shape}};
    bool seen[ORR_COUNT(entries)] = {0};

    orr_skip(&line, "");
    if (!orr_take(&line, "{"))
        return malformed(line, error);
    for (; orr_peek(line) != '}'; orr_skip(&line, ",\r\n")) {
        size_t i = 0;
        while (i < ORR_COUNT(entries) && !take_key(&line, entries[i].key))
            i++;
        if (i == ORR_COUNT(entries))
            return malformed(line, error);
        ORR_TRY(entries[i].read(&line, array, error));
        seen[i] = true;
    }
    for (size_t i = 0; i < ORR_COUNT(entries); i++)
        if (!seen[i])
            return ORR_FAIL(error, ORR_BAD_DATA, "the .npy header lacks '%s'", entries[i].key);
    return ORR_OK;
}

orr_status orr_npy_read(orr_span file, orr_npy *array, orr_error *error) {
    *array = (orr_npy){0};
    orr_line header;
    ORR_TRY(find_header(file, &header, error));
    ORR_TRY(read_dictionary(header, array, error));
    size_t held = file.size - (size_t)(header.end - (const char *)file.data);
    uint64_t needed = orr_times(array->count, array->item_bytes);
    if (needed > held)
        return ORR_FAIL(error, ORR_BAD_DATA,
                        "the .npy file is cut off: its shape needs %s%" PRIu64
                        " bytes of data, and it has %zu",
                        needed == UINT64_MAX ? "over " : "", needed, held);
    array->data = (const uint8_t *)header.end;
    return ORR_OK;
}

bool orr_npy_host_type(const orr_npy *array, orr_host_type *type) {
    for (*type = 0; orr_host_type_size(*type) != 0; (*type)++)
        if (orr_host_type_kind(*type) == array->kind &&
            orr_host_type_size(*type) == array->item_bytes)
            return true;
    return false;
}

void orr_npy_copy(const orr_npy *array, uint64_t first, size_t count, void *to) {
    const uint8_t *from = array->data + first * array->item_bytes;
    size_t bytes = count * array->item_bytes;
    if (array->big_endian == orr_is_big_endian()) {
        memcpy(to, from, bytes);
        return;
    }
    /* Sizes are powers of two, so flipping an offset's low bits mirrors it within its number. */
    size_t mirror = array->item_bytes / (array->kind == 'c' ? 2 : 1) - 1;
    for (size_t i = 0; i < bytes; i++)
        ((uint8_t *)to)[i] = from[i ^ mirror];
}

void orr_npy_header(orr_text *out, const char *type, uint32_t rank, const uint64_t *shape) {
    static const uint8_t version_and_length[] = {1, 0, 0, 0};
    size_t file_start = out->size;
    orr_text_add(out, signature);
    orr_text_append(out, version_and_length, sizeof version_and_length);

    size_t header_start = out->size;
    orr_text_printf(out, "{'descr': '%s', 'fortran_order': False, 'shape': (", type);
    for (uint32_t i = 0; i < rank; i++)
        orr_text_printf(out, "%s%" PRIu64, i > 0 ? ", " : "", shape[i]);
    orr_text_add(out, rank == 1 ? ",), }" : "), }");
    size_t padding = DATA_ALIGNMENT - 1 - (out->size - file_start) % DATA_ALIGNMENT;
    orr_text_printf(out, "%*s\n", (int)padding, "");
    if (out->failed)
        return;
    size_t length = out->size - header_start;
    out->data[file_start + LENGTH_AT] = (char)(length & 0xff);
    out->data[file_start + LENGTH_AT + 1] = (char)(length >> 8);
}
