/* Host arrays: their types, sizes and memory. */
#include "io/host.h"

#include "base/error.h"
#include "base/size.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct type_facts {
    const char *name;
    char kind;
    uint8_t size;
} type_facts;

static type_facts facts_of(orr_host_type type) {
    static const type_facts types[] = {
        [ORR_HOST_BOOL] = {"bool", 'b', 1},     [ORR_HOST_U8] = {"uint8", 'u', 1},
        [ORR_HOST_U16] = {"uint16", 'u', 2},    [ORR_HOST_U32] = {"uint32", 'u', 4},
        [ORR_HOST_U64] = {"uint64", 'u', 8},    [ORR_HOST_I8] = {"int8", 'i', 1},
        [ORR_HOST_I16] = {"int16", 'i', 2},     [ORR_HOST_I32] = {"int32", 'i', 4},
        [ORR_HOST_I64] = {"int64", 'i', 8},     [ORR_HOST_F16] = {"float16", 'f', 2},
        [ORR_HOST_F32] = {"float32", 'f', 4},   [ORR_HOST_F64] = {"float64", 'f', 8},
        [ORR_HOST_C64] = {"complex64", 'c', 8}, [ORR_HOST_C128] = {"complex128", 'c', 16},
    };
    return (size_t)type < ORR_COUNT(types) ? types[type] : (type_facts){"unknown", '?', 0};
}

size_t orr_host_type_size(orr_host_type type) {
    return facts_of(type).size;
}

const char *orr_host_type_name(orr_host_type type) {
    return facts_of(type).name;
}

char orr_host_type_kind(orr_host_type type) {
    return facts_of(type).kind;
}

uint64_t orr_host_count(const orr_host_array *array) {
    uint64_t count = 1;
    for (uint32_t axis = 0; axis < orr_min(array->rank, ORR_HOST_MAX_RANK); axis++)
        count = orr_times(count, array->shape[axis]);
    return count;
}

static uint64_t bytes_of(const orr_host_array *array) {
    return orr_times(orr_host_count(array), orr_host_type_size(array->type));
}

size_t orr_host_bytes(const orr_host_array *array) {
    return (size_t)orr_min(bytes_of(array), SIZE_MAX);
}

orr_shape_name orr_host_shape_name(const orr_host_array *array) {
    orr_shape_name name = {"("};
    size_t used = 1;
    for (uint32_t axis = 0; axis < array->rank; axis++)
        used += (size_t)snprintf(name.text + used, sizeof name.text - used, "%s%" PRIu64,
                                 axis > 0 ? ", " : "", array->shape[axis]);
    name.text[used] = ')';
    return name;
}

static orr_status check_form(const orr_host_array *array, uint64_t max_bytes, orr_error *error) {
    if (orr_host_type_size(array->type) == 0)
        return ORR_FAIL(error, ORR_INVALID, "%d is not an orr_host_type", (int)array->type);
    if (array->rank > ORR_HOST_MAX_RANK)
        return ORR_FAIL(error, ORR_INVALID, "an array has at most %d dimensions, not %u",
                        ORR_HOST_MAX_RANK, array->rank);
    uint64_t bytes = bytes_of(array), limit = orr_min(max_bytes, SIZE_MAX / 2);
    if (bytes > limit)
        return ORR_FAIL(error, ORR_LIMIT, "an array of %s shaped %s needs %s, past the limit of %s",
                        orr_host_type_name(array->type), orr_host_shape_name(array).text,
                        orr_in_bytes(bytes).text, orr_in_bytes(limit).text);
    return ORR_OK;
}

orr_status orr_host_check(const orr_host_array *array, orr_error *error) {
    ORR_TRY(check_form(array, UINT64_MAX, error));
    if (!array->data && orr_host_count(array) > 0)
        return ORR_FAIL(error, ORR_INVALID, "the array has no data");
    return ORR_OK;
}

orr_status orr_host_allocate(orr_host_array *array, uint64_t max_bytes, orr_error *error) {
    array->data = NULL;
    ORR_TRY(check_form(array, max_bytes, error));
    array->data = calloc((size_t)orr_max(bytes_of(array), 1), 1);
    return array->data ? ORR_OK : ORR_OUT_OF_MEMORY(error);
}

orr_status orr_host_allocate_like(const orr_host_array *model, orr_host_type type,
                                  uint64_t max_bytes, orr_host_array *array, orr_error *error) {
    *array = *model;
    array->type = type;
    return orr_host_allocate(array, max_bytes, error);
}

void orr_host_free(orr_host_array *array) {
    free(array->data);
    *array = (orr_host_array){0};
}
