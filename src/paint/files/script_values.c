#include "paint/files/script_values.h"

#include "paint/files/base64.h"
#include "paint/files/host.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(orr_blend) == sizeof(uint32_t), "a choice is stored as a uint32_t");

static const uint64_t most_image_bytes = (uint64_t)4 << 30;

void orr_parsed_line_free(orr_parsed_line *line) {
    json_decref(line->json);
    free(line->points);
    free(line->image.pixels);
    *line = (orr_parsed_line){0};
}

bool orr_is_sought(orr_suggestion *search, const char *known) {
    const char *given = search->given, *british = strstr(given, "colour");
    size_t stem = british ? (size_t)(british - given) + strlen("colo") : 0;
    if (strncmp(given, known, stem) == 0 && strcmp(given + stem + (stem > 0), known + stem) == 0)
        return true;
    orr_suggest(search, known);
    return false;
}

static orr_status refuse(const json_t *value, const char *wanted, orr_error *error) {
    enum { SHOWN = 60 };
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT | JSON_ENSURE_ASCII |
                                       JSON_REAL_PRECISION(12));
    orr_error_set(error, ORR_BAD_DATA, "it must be %s, not %.*s%s", wanted, SHOWN,
                  text ? text : "that", text && strlen(text) > SHOWN ? "..." : "");
    free(text);
    return ORR_BAD_DATA;
}

static bool is_whole(const json_t *value, double low, double high) {
    double number = json_number_value(value);
    return json_is_number(value) && number >= low && number <= high && number == floor(number);
}

static bool take_real(const json_t *value, float *real) {
    const double rounds_to_infinity = 0x1.ffffffp127;
    bool fits = json_is_number(value) && fabs(json_number_value(value)) < rounds_to_infinity;
    *real = fits ? (float)json_number_value(value) : 0;
    return fits;
}

static orr_status read_pair(const json_t *value, void *field, orr_error *error) {
    int32_t pair[2];
    for (size_t i = 0; i < 2; i++) {
        const json_t *number = json_array_get(value, i);
        if (json_array_size(value) != 2 || !is_whole(number, INT32_MIN, INT32_MAX))
            return refuse(value, "[x, y] in whole pixels", error);
        pair[i] = (int32_t)json_number_value(number);
    }
    memcpy(field, pair, sizeof pair);
    return ORR_OK;
}

static orr_status read_choice(const json_t *value, const char *const *choices, void *field,
                              orr_error *error) {
    if (!json_is_string(value))
        return refuse(value, "a name in quotes", error);
    orr_suggestion search = {.given = json_string_value(value)};
    for (uint32_t i = 0; choices[i]; i++) {
        if (orr_is_sought(&search, choices[i])) {
            memcpy(field, &i, sizeof i);
            return ORR_OK;
        }
    }
    return ORR_FAIL(error, ORR_BAD_DATA, "there is no `%.60s`; the nearest is `%s`", search.given,
                    search.nearest);
}

static orr_status read_colour(const json_t *value, orr_colour *colour, orr_error *error) {
    const char *text = json_string_value(value);
    size_t length = json_string_length(value);
    if ((length != 7 && length != 9) || text[0] != '#' ||
        strspn(text + 1, "0123456789abcdefABCDEF") != length - 1)
        return refuse(value, "\"#RRGGBB\" or \"#RRGGBBAA\"", error);
    uint32_t bits = (uint32_t)strtoul(text + 1, NULL, 16);
    bits = length == 7 ? bits << 8 | 255 : bits;
    *colour = (orr_colour){(uint8_t)(bits >> 24), (uint8_t)(bits >> 16), (uint8_t)(bits >> 8),
                           (uint8_t)bits};
    return ORR_OK;
}

static orr_status read_name(const json_t *value, char *name, orr_error *error) {
    if (!json_is_string(value))
        return refuse(value, "text in quotes", error);
    if (json_string_length(value) > ORR_MAX_LAYER_NAME)
        return ORR_FAIL(error, ORR_LIMIT, "it is past the limit of %d bytes", ORR_MAX_LAYER_NAME);
    memcpy(name, json_string_value(value), json_string_length(value) + 1);
    return ORR_OK;
}

static orr_status read_layer(const json_t *value, orr_which_layer *layer, orr_error *error) {
    if (!json_is_string(value) && !is_whole(value, 0, UINT32_MAX))
        return refuse(value, "a layer's name or id", error);
    *layer = (orr_which_layer){json_string_value(value), (uint32_t)json_number_value(value)};
    return ORR_OK;
}

static orr_status read_points(const json_t *value, orr_parsed_line *line, orr_error *error) {
    size_t count = json_array_size(value);
    if (!json_is_array(value))
        return refuse(value, "a list such as [[10, 10], [90, 40]]", error);
    if (count > ORR_MAX_POINTS)
        return ORR_FAIL(error, ORR_LIMIT, "%zu are past the limit of %d", count, ORR_MAX_POINTS);
    line->points = calloc(count + 1, sizeof *line->points);
    if (!line->points)
        return ORR_OUT_OF_MEMORY(error);
    for (size_t i = 0; i < count; i++) {
        const json_t *numbers = json_array_get(value, i);
        orr_point *point = &line->points[i];
        point->pressure = 1;
        size_t size = json_array_size(numbers);
        if (size > 3 || !take_real(json_array_get(numbers, 0), &point->x) ||
            !take_real(json_array_get(numbers, 1), &point->y) ||
            (size == 3 && !take_real(json_array_get(numbers, 2), &point->pressure))) {
            refuse(numbers, "[x, y] or [x, y, pressure]", error);
            orr_error_prepend(error, "point %zu: ", i + 1);
            return ORR_BAD_DATA;
        }
    }
    line->statement.edit.points = line->points;
    line->statement.edit.point_count = (uint32_t)count;
    return ORR_OK;
}

static orr_status decode_image(orr_span file, orr_parsed_line *line, orr_error *error) {
    const orr_codecs *codecs = orr_host_codecs();
    bool is_jpeg = file.size >= 2 && memcmp(file.data, "\xff\xd8", 2) == 0;
    if (is_jpeg && !codecs->jpeg_read)
        return ORR_FAIL(error, ORR_UNSUPPORTED, "a page reads no JPEG here; use a PNG");
    line->statement.edit.image = &line->image;
    return (is_jpeg ? codecs->jpeg_read : codecs->png_read)(file, most_image_bytes, &line->image,
                                                            error);
}

static orr_status read_inline_image(const json_t *value, orr_parsed_line *line, orr_error *error) {
    orr_text file = {0};
    orr_status status = json_is_string(value) && orr_base64_decode(json_string_value(value), &file)
                            ? orr_text_check(&file, error)
                            : refuse(value, "a PNG in base64", error);
    if (status == ORR_OK)
        status = decode_image((orr_span){file.data, file.size}, line, error);
    orr_text_free(&file);
    return status;
}

static bool is_separator(char c) {
#ifdef _WIN32
    return c == '/' || c == '\\' || c == ':';
#else
    return c == '/';
#endif
}

/* How much of the script's path goes before a name: its folder, unless that begins at a root. */
static size_t shared_length(const char *script_path, const char *name) {
    bool has_drive = name[0] && name[1] == ':' && is_separator(':');
    size_t length = is_separator(name[0]) || has_drive ? 0 : strlen(script_path);
    while (length > 0 && !is_separator(script_path[length - 1]))
        length--;
    return length;
}

static orr_status read_image_file(const json_t *value, const char *script_path,
                                  orr_parsed_line *line, orr_error *error) {
    const char *name = json_string_value(value);
    if (!name || !name[0])
        return refuse(value, "a path in quotes", error);
    if (!script_path)
        return ORR_FAIL(error, ORR_UNSUPPORTED, "this script is in no folder; use `png`");
    orr_text path = {0};
    orr_bytes file = {0};
    orr_text_printf(&path, "%.*s%s", (int)shared_length(script_path, name), script_path, name);
    orr_status status = orr_text_check(&path, error);
    if (status == ORR_OK)
        status = orr_host_read_file(path.data, most_image_bytes, &file, error);
    if (status == ORR_OK) {
        status = decode_image((orr_span){file.data, file.size}, line, error);
        if (status != ORR_OK)
            orr_error_prepend(error, "%.200s: ", path.data);
    }
    free(file.data);
    orr_text_free(&path);
    return status;
}

orr_status orr_read_member(const orr_member *member, const json_t *value, const char *script_path,
                           orr_parsed_line *line, orr_error *error) {
    void *field = (char *)&line->statement + member->offset;
    line->statement.edit.given |= member->given;
    switch (member->type) {
    case ORR_MEMBER_FLAG:
        *(bool *)field = json_is_true(value);
        return json_is_boolean(value) ? ORR_OK : refuse(value, "true or false", error);
    case ORR_MEMBER_BYTE:
        if (!is_whole(value, 0, UINT8_MAX))
            return refuse(value, "a whole number from 0 to 255", error);
        *(uint8_t *)field = (uint8_t)json_number_value(value);
        return ORR_OK;
    case ORR_MEMBER_WHOLE:
        if (!is_whole(value, 0, UINT32_MAX))
            return refuse(value, "a whole number from 0 to 4294967295", error);
        *(uint32_t *)field = (uint32_t)json_number_value(value);
        return ORR_OK;
    case ORR_MEMBER_REAL:
        return take_real(value, field) ? ORR_OK : refuse(value, "a number of 32 bits", error);
    case ORR_MEMBER_PAIR:
        return read_pair(value, field, error);
    case ORR_MEMBER_CHOICE:
        return read_choice(value, member->choices, field, error);
    case ORR_MEMBER_COLOUR:
        return read_colour(value, field, error);
    case ORR_MEMBER_NAME:
        return read_name(value, field, error);
    case ORR_MEMBER_LAYER:
        return read_layer(value, field, error);
    case ORR_MEMBER_PLACE:
        line->statement.edit.placing = member->placing;
        return read_layer(value, field, error);
    case ORR_MEMBER_POINTS:
        return read_points(value, line, error);
    case ORR_MEMBER_FILE:
        return read_image_file(value, script_path, line, error);
    default:
        return read_inline_image(value, line, error);
    }
}
