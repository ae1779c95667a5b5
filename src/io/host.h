/* What the functions on host arrays share. */
#ifndef ORR_IO_HOST_H
#define ORR_IO_HOST_H

#include <orrery/host.h>

/* Whether an array that the caller may have filled in is sound. */
orr_status orr_host_check(const orr_host_array *array, orr_error *error);

/* Allocates an array of another type, shaped as a checked one. */
orr_status orr_host_allocate_like(const orr_host_array *model, orr_host_type type,
                                  uint64_t max_bytes, orr_host_array *array, orr_error *error);

/* For messages: "(480, 640)". */
typedef struct orr_shape_name {
    char text[ORR_HOST_MAX_RANK * 22 + 1];
} orr_shape_name;

orr_shape_name orr_host_shape_name(const orr_host_array *array);

#endif
