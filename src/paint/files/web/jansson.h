/* The part of jansson's interface that scripts use, over the page's own JSON. A value and all that
 * it holds are one block from malloc, which json.ts lays out. Flags are ignored, so of two members
 * with one name the last counts. */
#ifndef ORR_PAINT_FILES_WEB_JANSSON_H
#define ORR_PAINT_FILES_WEB_JANSSON_H

#include <stdbool.h>
#include <stddef.h>

typedef enum json_type {
    JSON_NULL,
    JSON_FALSE,
    JSON_TRUE,
    JSON_REAL,
    JSON_STRING,
    JSON_ARRAY,
    JSON_OBJECT,
} json_type;

typedef struct json_t {
    json_type type;
    size_t size;     /* a string's bytes, or how many values it holds */
    void *content;   /* those */
    const char *key; /* its name in an object */
    double number;
} json_t;

typedef struct json_error_t {
    int column;
    char text[160];
} json_error_t;

enum {
    JSON_REJECT_DUPLICATES,
    JSON_DECODE_INT_AS_REAL,
    JSON_ENCODE_ANY,
    JSON_COMPACT,
    JSON_ENSURE_ASCII,
};
#define JSON_REAL_PRECISION(digits) 0

json_t *json_loadb(const char *text, size_t size, size_t flags, json_error_t *error);
json_t *json_stringn(const char *text, size_t size);
char *json_dumps(const json_t *value, size_t flags);
void json_decref(json_t *value);

/* All of these accept NULL, and a value of another type. */
bool json_is_true(const json_t *value);
bool json_is_boolean(const json_t *value);
bool json_is_number(const json_t *value);
bool json_is_string(const json_t *value);
bool json_is_array(const json_t *value);
double json_number_value(const json_t *value);
const char *json_string_value(const json_t *value);
size_t json_string_length(const json_t *value);
size_t json_array_size(const json_t *value);
json_t *json_array_get(const json_t *value, size_t index);
size_t json_object_size(const json_t *value);
json_t *json_object_get(const json_t *value, const char *key);

#define json_object_foreach(object, name, value)                                                   \
    for (size_t at_ = 0; at_ < json_object_size(object) &&                                         \
                         ((value) = (json_t *)(object)->content + at_, (name) = (value)->key);     \
         at_++)

#endif
