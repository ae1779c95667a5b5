#include "core/objects.h"

#include "base/size.h"

orr_status orr_scratch(orr_context *ctx, orr_scratch_slot slot, orr_type type, uint64_t count,
                       orr_view *view) {
    orr_array **array = &ctx->scratch[slot];
    size_t size = orr_type_size(type);
    if (!*array || (*array)->storage->bytes < orr_times(count, size)) {
        orr_array_destroy(*array);
        ORR_TRY(orr_vector_create(ctx, type, count, array));
    }
    /* The same bytes serve every type. */
    (*array)->count = (*array)->storage->bytes / size;
    (*array)->desc = (orr_array_desc){type, 1, {(*array)->count}};
    *view = (orr_view){*array, 0, count};
    return ORR_OK;
}

void orr_context_trim(orr_context *ctx) {
    for (size_t slot = 0; ctx && slot < ORR_SCRATCH_SLOTS; slot++) {
        orr_array_destroy(ctx->scratch[slot]);
        ctx->scratch[slot] = NULL;
    }
}
