#include "core/strips.h"

#include "core/core.h"

orr_status orr_upload_strips(orr_context *ctx, orr_strips strips, orr_view *uploaded) {
    *uploaded = (orr_view){0};
    if (strips.count == 0)
        return ORR_OK;
    if (!strips.each || strips.count > ORR_MAX_STRIPS)
        return ORR_FAIL(orr_error_of(ctx), ORR_INVALID, "the strips are NULL, or more than %u",
                        ORR_MAX_STRIPS);
    for (size_t i = 0; i < strips.count; i++) {
        const orr_strip *strip = &strips.each[i];
        if (strip->length > ORR_MAX_STRIP_LENGTH || strip->x > ORR_MAX_SIDE - strip->length ||
            strip->y >= ORR_MAX_SIDE || strip->z >= ORR_MAX_SIDE)
            return ORR_FAIL(orr_error_of(ctx), ORR_LIMIT,
                            "strip %zu is longer than %u cells, or lies past cell %u", i,
                            ORR_MAX_STRIP_LENGTH, ORR_MAX_SIDE - 1);
    }
    ORR_TRY(orr_scratch(ctx, ORR_SCRATCH_STRIPS, ORR_U32, 4 * (uint64_t)strips.count, uploaded));
    return orr_write(*uploaded, strips.each, strips.count * sizeof *strips.each);
}
