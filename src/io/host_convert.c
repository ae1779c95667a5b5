/* A host array as another type. Each `put` stores one element, and says whether it fitted. */
#include "io/element.h"
#include "io/host.h"

#include "base/error.h"

#include <math.h>
#include <string.h>

static bool make_integer(orr_element *element) {
    double value = element->real;
    if (!(value >= -0x1p63 && value < 0x1p64))
        return false;
    *element =
        value < 0 ? orr_signed_element((int64_t)value) : orr_unsigned_element((uint64_t)value);
    return element->real == value;
}

static bool put_integer(orr_element element, char kind, size_t size, void *data, size_t index) {
    if (element.imaginary != 0 || (!element.is_integer && !make_integer(&element)))
        return false;
    uint64_t highest = kind == 'b' ? 1 : UINT64_MAX >> (64 - 8 * size + (kind == 'i'));
    if (size == 1)
        ((uint8_t *)data)[index] = (uint8_t)element.bits;
    else if (size == 2)
        ((uint16_t *)data)[index] = (uint16_t)element.bits;
    else if (size == 4)
        ((uint32_t *)data)[index] = (uint32_t)element.bits;
    else
        ((uint64_t *)data)[index] = element.bits;
    return element.real < 0 ? kind == 'i' && ~element.bits <= highest : element.bits <= highest;
}

static bool put_float(double value, size_t size, void *data, size_t index) {
    if (size == 2)
        ((uint16_t *)data)[index] = orr_to_half(value);
    else if (size == 4)
        ((float *)data)[index] = (float)value;
    else
        ((double *)data)[index] = value;
    double overflows_from = size == 2 ? 0x1.ffep15 : size == 4 ? 0x1.ffffffp127 : INFINITY;
    return fabs(value) < overflows_from || !isfinite(value);
}

/* By way of a double, a 64-bit integer would be rounded twice. */
static double nearest_float(orr_element integer) {
    return integer.real < 0 ? -(float)(0 - integer.bits) : (float)integer.bits;
}

static bool put(orr_element element, char kind, size_t size, void *data, size_t index) {
    if (kind != 'f' && kind != 'c')
        return put_integer(element, kind, size, data, index);
    size_t part = kind == 'c' ? size / 2 : size;
    double real = element.is_integer && part == 4 ? nearest_float(element) : element.real;
    if (kind == 'f')
        return element.imaginary == 0 && put_float(real, part, data, index);
    return put_float(real, part, data, 2 * index) &&
           put_float(element.imaginary, part, data, 2 * index + 1);
}

orr_status orr_host_convert(const orr_host_array *source, orr_host_type type, uint64_t max_bytes,
                            orr_host_array *result, orr_error *error) {
    *result = (orr_host_array){0};
    ORR_TRY(orr_host_check(source, error));
    ORR_TRY(orr_host_allocate_like(source, type, max_bytes, result, error));
    size_t count = (size_t)orr_host_count(source), size = orr_host_type_size(type);
    if (type == source->type && count > 0) {
        memcpy(result->data, source->data, count * size);
        return ORR_OK;
    }
    char kind = orr_host_type_kind(type);
    for (size_t i = 0; i < count; i++) {
        orr_element element = orr_element_at(source->type, source->data, i);
        if (!put(element, kind, size, result->data, i)) {
            orr_host_free(result);
            orr_name_element(source->rank, source->shape, false, i, element, error);
            orr_error_append(error, ", which %s cannot hold", orr_host_type_name(type));
            return ORR_BAD_DATA;
        }
    }
    return ORR_OK;
}
