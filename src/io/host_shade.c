/* A host array as shades from 0 to 255. */
#include "io/element.h"
#include "io/host.h"

#include "base/error.h"

#include <math.h>

static double brightness(const orr_host_array *array, size_t index, bool is_complex) {
    orr_element element = orr_element_at(array->type, array->data, index);
    return is_complex ? hypot(element.real, element.imaginary) : element.real;
}

static orr_levels find_levels(const orr_host_array *array, size_t count, char kind) {
    double least = INFINITY, greatest = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        double value = brightness(array, i, kind == 'c');
        if (isfinite(value)) {
            least = value < least ? value : least;
            greatest = value > greatest ? value : greatest;
        }
    }
    if (least < 0 || greatest > 255)
        return (orr_levels){least, greatest};
    return (orr_levels){0, greatest <= 1 && kind != 'u' && kind != 'i' ? 1 : 255};
}

static uint8_t shade_of(double value, orr_levels levels) {
    if (!(value > levels.black))
        return 0;
    if (value >= levels.white)
        return 255;
    /* Halves, since the levels may be further apart than the largest double. */
    double share = (value / 2 - levels.black / 2) / (levels.white / 2 - levels.black / 2);
    return share > 0 ? (uint8_t)lrint(255 * share) : 0;
}

orr_status orr_host_shade(const orr_host_array *source, uint64_t max_bytes, orr_host_array *shades,
                          orr_levels *levels, orr_error *error) {
    *shades = (orr_host_array){0};
    ORR_TRY(orr_host_check(source, error));
    ORR_TRY(orr_host_allocate_like(source, ORR_HOST_U8, max_bytes, shades, error));
    size_t count = (size_t)orr_host_count(source);
    char kind = orr_host_type_kind(source->type);
    *levels = find_levels(source, count, kind);
    for (size_t i = 0; i < count; i++)
        ((uint8_t *)shades->data)[i] = shade_of(brightness(source, i, kind == 'c'), *levels);
    return ORR_OK;
}
