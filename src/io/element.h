/* One element of any host type, as a number. */
#ifndef ORR_IO_ELEMENT_H
#define ORR_IO_ELEMENT_H

#include <orrery/host.h>

typedef struct orr_element {
    double real, imaginary;
    /* A double rounds the integers past 2^53, so they are also kept in two's complement. */
    bool is_integer;
    uint64_t bits;
} orr_element;

/* Room for an element of any type, aligned for all. */
typedef union orr_item {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
    int8_t i8;
    int16_t i16;
    int32_t i32;
    int64_t i64;
    float f32[2];
    double f64[2];
} orr_item;

double orr_from_half(uint16_t bits);
/* The nearest, with ties to even. */
uint16_t orr_to_half(double value);

static inline orr_element orr_unsigned_element(uint64_t value) {
    return (orr_element){.real = (double)value, .is_integer = true, .bits = value};
}

static inline orr_element orr_signed_element(int64_t value) {
    return (orr_element){.real = (double)value, .is_integer = true, .bits = (uint64_t)value};
}

static inline orr_element orr_element_at(orr_host_type type, const void *data, size_t index) {
    switch (type) {
    case ORR_HOST_BOOL:
        return orr_unsigned_element(((const uint8_t *)data)[index] != 0);
    case ORR_HOST_U8:
        return orr_unsigned_element(((const uint8_t *)data)[index]);
    case ORR_HOST_U16:
        return orr_unsigned_element(((const uint16_t *)data)[index]);
    case ORR_HOST_U32:
        return orr_unsigned_element(((const uint32_t *)data)[index]);
    case ORR_HOST_U64:
        return orr_unsigned_element(((const uint64_t *)data)[index]);
    case ORR_HOST_I8:
        return orr_signed_element(((const int8_t *)data)[index]);
    case ORR_HOST_I16:
        return orr_signed_element(((const int16_t *)data)[index]);
    case ORR_HOST_I32:
        return orr_signed_element(((const int32_t *)data)[index]);
    case ORR_HOST_I64:
        return orr_signed_element(((const int64_t *)data)[index]);
    case ORR_HOST_F16:
        return (orr_element){.real = orr_from_half(((const uint16_t *)data)[index])};
    case ORR_HOST_F32:
        return (orr_element){.real = ((const float *)data)[index]};
    case ORR_HOST_F64:
        return (orr_element){.real = ((const double *)data)[index]};
    case ORR_HOST_C64:
        return (orr_element){.real = ((const float *)data)[2 * index],
                             .imaginary = ((const float *)data)[2 * index + 1]};
    case ORR_HOST_C128:
        return (orr_element){.real = ((const double *)data)[2 * index],
                             .imaginary = ((const double *)data)[2 * index + 1]};
    }
    return (orr_element){0};
}

/* Starts a message of ORR_BAD_DATA: "element [2, 5] is -1". */
void orr_name_element(uint32_t rank, const uint64_t *shape, bool fortran_order, uint64_t index,
                      orr_element element, orr_error *error);

#endif
