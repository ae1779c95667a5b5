/* A lens's lifetime and memory. */
#include "state.h"

#include <stdlib.h>

orr_status orr_lens_create(orr_context *ctx, orr_lens **lens) {
    if (!ctx || !lens)
        return ORR_FAIL(orr_error_of(ctx), ORR_INVALID, "orr_lens_create was given a NULL");
    *lens = calloc(1, sizeof **lens);
    if (!*lens)
        return ORR_OUT_OF_MEMORY(orr_error_of(ctx));
    (*lens)->ctx = ctx;
    return ORR_OK;
}

static void release(orr_lens_memory *memory) {
    orr_planes_destroy(&memory->picture);
    orr_planes_destroy(&memory->result);
    orr_spectrum_destroy(memory->spectrum);
    orr_fft_destroy(memory->plan);
    orr_array_destroy(memory->magnitudes);
    orr_array_destroy(memory->mask);
    orr_array_destroy(memory->gain);
    for (size_t sight = 0; sight < ORR_LENS_SIGHTS; sight++)
        orr_array_destroy(memory->sights[sight]);
    *memory = (orr_lens_memory){0};
}

void orr_lens_destroy(orr_lens *lens) {
    if (!lens)
        return;
    release(&lens->memory);
    orr_array_destroy(lens->extremes);
    free(lens);
}

orr_status orr_lens_shape(orr_lens *lens, orr_planes wanted) {
    orr_lens_memory *memory = &lens->memory;
    bool same_size =
        wanted.width == memory->picture.width && wanted.height == memory->picture.height;
    if (same_size && wanted.count == memory->picture.count)
        return ORR_OK;
    /* A half spectrum is a little larger than its plane. */
    uint64_t limit = orr_context_adapter(lens->ctx)->limits.binding_bytes / orr_type_size(ORR_C64);
    if ((uint64_t)(wanted.width / 2 + 1) * wanted.height > limit)
        return ORR_FAIL(orr_error_of(lens->ctx), ORR_LIMIT,
                        "the spectrum of %u x %u pixels is past this adapter's limit of about "
                        "%.0f million",
                        wanted.width, wanted.height, (double)limit * 2 / 1e6);
    ORR_TRY(orr_planes_create(lens->ctx, &wanted));
    if (same_size) {
        orr_planes_destroy(&memory->picture);
        orr_planes_destroy(&memory->result);
    } else {
        release(memory);
    }
    memory->picture = wanted;
    lens->fresh = (orr_lens_freshness){0};
    return ORR_OK;
}

orr_status orr_lens_check_taken(const orr_lens *lens) {
    if (!lens)
        return ORR_INVALID;
    if (lens->memory.picture.count == 0)
        return ORR_FAIL(orr_error_of(lens->ctx), ORR_INVALID,
                        "the lens has no frame yet; call orr_lens_take first");
    return ORR_OK;
}

orr_status orr_lens_launch(const orr_lens *lens, const char *source, const char *entry,
                           uint64_t threads, const orr_dispatch_desc *call) {
    orr_kernel_desc kernel = {
        .name = "lens", .source = source, .entry = entry, .includes = {orr_wgsl_threads}};
    return orr_launch(lens->ctx, &kernel, threads, call);
}
