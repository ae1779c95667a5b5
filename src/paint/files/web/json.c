#include <jansson.h>

#include "paint/files/web/page.h"

#include <string.h>

_Static_assert(sizeof(json_t) == 24 && offsetof(json_t, number) == 16 &&
                   sizeof(json_error_t) == 4 + 160,
               "json.ts and imports.ts fill these in");

FROM_PAGE(parseJson) json_t *page_parse_json(const char *text, size_t size, json_error_t *error);
FROM_PAGE(printJson) char *page_print_json(const json_t *value);

json_t *json_loadb(const char *text, size_t size, size_t flags, json_error_t *error) {
    (void)flags;
    return page_parse_json(text, size, error);
}

json_t *json_stringn(const char *text, size_t size) {
    json_t *value = calloc(1, sizeof *value + size + 1);
    if (value)
        *value =
            (json_t){.type = JSON_STRING, .size = size, .content = memcpy(value + 1, text, size)};
    return value;
}

char *json_dumps(const json_t *value, size_t flags) {
    (void)flags;
    return value ? page_print_json(value) : NULL;
}

void json_decref(json_t *value) {
    free(value);
}

static bool is(const json_t *value, json_type type) {
    return value && value->type == type;
}

bool json_is_true(const json_t *value) {
    return is(value, JSON_TRUE);
}

bool json_is_boolean(const json_t *value) {
    return is(value, JSON_TRUE) || is(value, JSON_FALSE);
}

bool json_is_number(const json_t *value) {
    return is(value, JSON_REAL);
}

bool json_is_string(const json_t *value) {
    return is(value, JSON_STRING);
}

bool json_is_array(const json_t *value) {
    return is(value, JSON_ARRAY);
}

double json_number_value(const json_t *value) {
    return is(value, JSON_REAL) ? value->number : 0;
}

const char *json_string_value(const json_t *value) {
    return is(value, JSON_STRING) ? value->content : NULL;
}

size_t json_string_length(const json_t *value) {
    return is(value, JSON_STRING) ? value->size : 0;
}

size_t json_array_size(const json_t *value) {
    return is(value, JSON_ARRAY) ? value->size : 0;
}

json_t *json_array_get(const json_t *value, size_t index) {
    return index < json_array_size(value) ? (json_t *)value->content + index : NULL;
}

size_t json_object_size(const json_t *value) {
    return is(value, JSON_OBJECT) ? value->size : 0;
}

json_t *json_object_get(const json_t *value, const char *key) {
    const char *name;
    json_t *member;
    json_object_foreach(value, name, member) {
        if (strcmp(name, key) == 0)
            return member;
    }
    return NULL;
}
