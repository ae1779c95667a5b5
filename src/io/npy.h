/* NumPy's .npy format: a header that describes an array, then its elements. */
#ifndef ORR_IO_NPY_H
#define ORR_IO_NPY_H

#include "base/text.h"

#include <orrery/host.h>

enum { ORR_NPY_MAX_RANK = 8 };

typedef struct orr_npy {
    char kind;           /* NumPy's letter: b, u, i, f, c, S or U */
    uint32_t item_bytes; /* of one element */
    bool big_endian, fortran_order;
    uint32_t rank;
    uint64_t shape[ORR_NPY_MAX_RANK];
    uint64_t count;      /* the product of the shape */
    const uint8_t *data; /* inside the file, and checked to hold `count` elements */
} orr_npy;

bool orr_npy_recognise(orr_span file);
orr_status orr_npy_read(orr_span file, orr_npy *array, orr_error *error);

/* False for strings and long doubles. */
bool orr_npy_host_type(const orr_npy *array, orr_host_type *type);
/* Copies a run of numbers, counted in the file's order, into the host's byte order. */
void orr_npy_copy(const orr_npy *array, uint64_t first, size_t count, void *to);

/* Appends the header of a C-ordered array; `type` is NumPy's spelling, such as "<u4". */
void orr_npy_header(orr_text *out, const char *type, uint32_t rank, const uint64_t *shape);

#endif
