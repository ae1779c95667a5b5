/* A host array with its elements repeated. */
#include "io/host.h"

#include "base/error.h"
#include "base/size.h"

#include <string.h>

typedef struct enlarging {
    const uint8_t *from;
    uint8_t *to;
    size_t pixel_bytes; /* of what lies past the repeated axes */
    uint32_t factor;
} enlarging;

/* Each slice along the first axis is enlarged once, and then copied. */
static void enlarge(enlarging *job, const uint64_t *shape, uint32_t axes) {
    if (axes == 0) {
        memcpy(job->to, job->from, job->pixel_bytes);
        job->from += job->pixel_bytes;
        job->to += job->pixel_bytes;
        return;
    }
    for (uint64_t i = 0; i < shape[0]; i++) {
        const uint8_t *slice = job->to;
        enlarge(job, shape + 1, axes - 1);
        size_t bytes = (size_t)(job->to - slice);
        for (uint32_t copy = 1; copy < job->factor; copy++, job->to += bytes)
            memcpy(job->to, slice, bytes);
    }
}

orr_status orr_host_enlarge(const orr_host_array *source, uint32_t axes, uint32_t factor,
                            uint64_t max_bytes, orr_host_array *result, orr_error *error) {
    *result = (orr_host_array){0};
    ORR_TRY(orr_host_check(source, error));
    if (axes > source->rank || factor == 0)
        return ORR_FAIL(error, ORR_INVALID, "cannot repeat %u of %u axes %u times", axes,
                        source->rank, factor);
    *result = *source;
    size_t pixel_bytes = orr_host_type_size(source->type);
    for (uint32_t axis = 0; axis < source->rank; axis++) {
        if (axis < axes)
            result->shape[axis] = orr_times(source->shape[axis], factor);
        else
            pixel_bytes *= (size_t)source->shape[axis];
    }
    ORR_TRY(orr_host_allocate(result, max_bytes, error));
    if (orr_host_count(source) > 0)
        enlarge(&(enlarging){source->data, result->data, pixel_bytes, factor}, source->shape, axes);
    return ORR_OK;
}
