#include <orrery/page.h>

#include "core/objects.h"
#include "gpu/web/imports.h"

static orr_status prepare(orr_array *pixels, uint32_t width, uint32_t height,
                          orr_gpu_range *range) {
    if (!pixels)
        return ORR_INVALID;
    orr_context *ctx = pixels->ctx;
    uint64_t count = (uint64_t)width * height, side = (uint64_t)page_limit("maxTextureDimension2D");
    ORR_TRY(orr_view_words(orr_whole(pixels), range));
    if (count == 0 || count > range->bytes / 4)
        return ORR_FAIL(&ctx->error, ORR_INVALID, "the array holds no picture of %u x %u", width,
                        height);
    if (width > side || height > side || count > ctx->adapter.limits.binding_bytes / 4)
        return ORR_FAIL(&ctx->error, ORR_LIMIT, "a picture of %u x %u is too large for this GPU",
                        width, height);
    range->bytes = 4 * count;
    return orr_submit(ctx);
}

orr_status orr_page_show(uint32_t screen, orr_array *pixels, uint32_t width, uint32_t height) {
    orr_gpu_range range;
    ORR_TRY(prepare(pixels, width, height, &range));
    return page_show(pixels->ctx->gpu, screen, &range, width, height, &pixels->ctx->error);
}

orr_status orr_page_capture(uint32_t source, orr_array *pixels, uint32_t width, uint32_t height) {
    orr_gpu_range range;
    ORR_TRY(prepare(pixels, width, height, &range));
    pixels->storage->version++;
    return page_capture(pixels->ctx->gpu, source, &range, width, height, &pixels->ctx->error);
}
