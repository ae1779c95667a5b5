/* A NumPy array as a pattern: an element is a cell's state. */
#include "io/raster.h"

#include "io/bits.h"
#include "io/element.h"
#include "io/npy.h"

#include <string.h>

static orr_element element(const orr_npy *array, orr_host_type type, uint64_t index) {
    orr_item item;
    orr_npy_copy(array, index, 1, &item);
    return orr_element_at(type, &item, 0);
}

static orr_status refuse_element(const orr_npy *array, orr_host_type type, uint64_t index,
                                 orr_error *error) {
    orr_name_element(array->rank, array->shape, array->fortran_order, index,
                     element(array, type, index), error);
    orr_error_append(error, ", but a cell's state is a whole number from 0 to 255");
    return ORR_BAD_DATA;
}

/* Checks that each element is a state, and gives the bits that any of them has. */
static orr_status find_state_bits(const orr_npy *array, orr_host_type type, uint8_t *state_bits,
                                  orr_error *error) {
    uint8_t all = 0;
    if (array->item_bytes == 1) {
        for (uint64_t i = 0; i < array->count; i++)
            all |= array->data[i];
        *state_bits = all;
        if (all <= 1 || type == ORR_HOST_U8)
            return ORR_OK;
    }
    all = 0;
    for (uint64_t i = 0; i < array->count; i++) {
        double value = element(array, type, i).real;
        if (!(value >= 0 && value <= UINT8_MAX) || value != (uint8_t)value)
            return refuse_element(array, type, i, error);
        all |= (uint8_t)value;
    }
    *state_bits = all;
    return ORR_OK;
}

/* Bit `plane` of each of 32 states. The product gathers the low bits of 8 bytes in its top byte. */
static uint32_t pack(const uint8_t states[32], uint32_t plane) {
    uint32_t word = 0;
    for (uint32_t first = 0; first < 32; first += 8) {
        uint64_t eight = 0;
        for (uint32_t i = 0; i < 8; i++)
            eight |= (uint64_t)states[first + i] << 8 * i;
        uint64_t low_bits = eight >> plane & 0x0101010101010101u;
        word |= (uint32_t)(low_bits * 0x0102040810204080u >> 56) << first;
    }
    return word;
}

static void fill_row(const orr_npy *array, orr_host_type type, const orr_grid *cells, uint32_t y,
                     uint32_t z) {
    uint64_t stride = array->fortran_order ? (uint64_t)cells->height * cells->depth : 1;
    uint64_t first = array->fortran_order ? (uint64_t)y * cells->depth + z
                                          : ((uint64_t)z * cells->height + y) * cells->width;
    for (uint32_t x = 0; x < cells->width; x += 32) {
        uint8_t states[32] = {0};
        size_t count = (size_t)orr_min(32, cells->width - x);
        if (type == ORR_HOST_U8 && stride == 1)
            memcpy(states, array->data + first + x, count);
        else
            for (size_t i = 0; i < count; i++)
                states[i] = (uint8_t)element(array, type, first + (x + i) * stride).real;
        for (uint32_t plane = 0; plane < cells->planes; plane++)
            orr_grid_row(cells, plane, y, z)[x / 32] = pack(states, plane);
    }
}

static orr_status check_type_and_rank(const orr_npy *array, orr_host_type *type, orr_error *error) {
    if (!orr_npy_host_type(array, type) || array->kind == 'c')
        return ORR_FAIL(error, ORR_UNSUPPORTED,
                        "the array holds %s, but a cell's state is a whole number from 0 to 255; "
                        "save it as uint8",
                        array->kind == 'c'   ? "complex numbers"
                        : array->kind == 'f' ? "long doubles"
                                             : "strings");
    if (array->rank < 1 || array->rank > 3)
        return ORR_FAIL(error, ORR_UNSUPPORTED,
                        "the array has %u dimensions, but a world has 1, 2 or 3", array->rank);
    return ORR_OK;
}

orr_status orr_read_array(orr_span npy, uint64_t max_bytes, orr_pattern *pattern,
                          orr_error *error) {
    orr_npy array;
    orr_host_type type;
    uint8_t state_bits = 0;
    ORR_TRY(orr_npy_read(npy, &array, error));
    ORR_TRY(check_type_and_rank(&array, &type, error));
    ORR_TRY(find_state_bits(&array, type, &state_bits, error));
    if (array.item_bytes == 1 && (array.kind == 'i' || state_bits <= 1))
        type = ORR_HOST_U8; /* these bytes are their own states, which is quicker to read */

    uint64_t sides[3] = {1, 1, 1};
    for (uint32_t i = 0; i < array.rank; i++)
        sides[i] = array.shape[array.rank - 1 - i];
    orr_grid *cells = &pattern->cells;
    ORR_TRY(orr_grid_create(sides[0], sides[1], sides[2], orr_planes_for(state_bits), max_bytes,
                            cells, error));
    pattern->dimensions = array.rank;
    for (uint32_t z = 0; z < cells->depth && array.count > 0; z++)
        for (uint32_t y = 0; y < cells->height; y++)
            fill_row(&array, type, cells, y, z);
    return ORR_OK;
}
