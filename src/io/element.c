#include "io/element.h"

#include "base/error.h"

#include <inttypes.h>
#include <math.h>

double orr_from_half(uint16_t bits) {
    uint32_t exponent = bits >> 10 & 31, fraction = bits & 1023;
    double size = exponent == 31  ? (fraction ? NAN : INFINITY)
                  : exponent == 0 ? fraction * 0x1p-24
                                  : (1024 + fraction) * 0x1p-25 * (1u << exponent);
    return bits >> 15 ? -size : size;
}

uint16_t orr_to_half(double value) {
    uint32_t sign = signbit(value) ? 0x8000 : 0;
    double size = fabs(value);
    if (!(size < 0x1p16))
        return (uint16_t)(sign | (isnan(size) ? 0x7e00 : 0x7c00));
    int exponent = size < 0x1p-14 ? -14 : ilogb(size);
    /* The leading 1, and any carry out of the rounding, add themselves to the exponent. */
    uint32_t significand = (uint32_t)rint(ldexp(size, 10 - exponent));
    return (uint16_t)(sign | (((uint32_t)(exponent + 14) << 10) + significand));
}

void orr_name_element(uint32_t rank, const uint64_t *shape, bool fortran_order, uint64_t index,
                      orr_element element, orr_error *error) {
    uint64_t place[ORR_HOST_MAX_RANK];
    for (uint32_t i = 0; i < rank; i++) {
        uint32_t axis = fortran_order ? i : rank - 1 - i;
        place[axis] = index % shape[axis];
        index /= shape[axis];
    }
    orr_error_set(error, ORR_BAD_DATA, "element [");
    for (uint32_t axis = 0; axis < rank; axis++)
        orr_error_append(error, "%s%" PRIu64, axis > 0 ? ", " : "", place[axis]);
    if (!element.is_integer)
        orr_error_append(error, "] is %.17g", element.real);
    else if (element.real < 0)
        orr_error_append(error, "] is -%" PRIu64, 0 - element.bits);
    else
        orr_error_append(error, "] is %" PRIu64, element.bits);
    if (element.imaginary != 0)
        orr_error_append(error, "%+.17gj", element.imaginary);
}
