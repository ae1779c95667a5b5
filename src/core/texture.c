/* Copies between arrays and the caller's textures. WebGPU wants rows a multiple of 256 bytes apart,
 * so other rows go through scratch memory, a band at a time. */
#include "core/objects.h"

#include "base/size.h"

#include <inttypes.h>

extern const char orr_wgsl_restride[];

enum {
    PITCH_ALIGNMENT = 256,
    BAND_BYTES = 8 << 20,
    BAND_ROW_MULTIPLE = 8, /* so that every band starts at a whole element */
};

typedef struct transfer {
    orr_context *ctx;
    orr_texture_region region;
    orr_gpu_need texture_need;
    orr_view view;
    uint32_t row_bytes, pitch;
} transfer;

typedef struct restride_params {
    uint32_t row_bytes, rows, source_at, source_pitch, target_at, target_pitch;
} restride_params;

/* Widens a view to where a binding may start, and gives how many words that added. */
static orr_view bindable_words(orr_view view, uint32_t *skipped) {
    orr_view widened = orr_bindable(view, skipped);
    *skipped = *skipped * (uint32_t)orr_type_size(orr_type_of(view)) / 4;
    return widened;
}

static orr_status restride(const transfer *band, orr_view target, uint32_t target_pitch,
                           orr_view source, uint32_t source_pitch) {
    restride_params params = {.row_bytes = band->row_bytes,
                              .rows = band->region.height,
                              .source_pitch = source_pitch,
                              .target_pitch = target_pitch};
    orr_dispatch_desc call = {
        .bindings = {{"source_words", bindable_words(source, &params.source_at)},
                     {"target_words", bindable_words(target, &params.target_at)}},
        .params = &params,
        .params_size = sizeof params};
    orr_kernel_desc kernel = {
        .name = "restride", .source = orr_wgsl_restride, .includes = {orr_wgsl_threads}};
    return orr_launch(band->ctx, &kernel, orr_ceil_div((uint64_t)params.rows * target_pitch, 4),
                      &call);
}

static orr_status copy_padded(const transfer *job, orr_view padded) {
    orr_gpu_range texels;
    ORR_TRY(orr_view_range(padded, &texels));
    if (job->texture_need == ORR_GPU_COPY_FROM)
        padded.array->storage->version++;
    orr_gpu_texture_copy(job->ctx->gpu, &job->region, job->texture_need, &texels, job->pitch);
    return orr_recorded(job->ctx, true);
}

static orr_status copy_band(const transfer *band) {
    orr_view padded;
    ORR_TRY(orr_scratch(band->ctx, ORR_SCRATCH_TEXELS, ORR_U8,
                        (uint64_t)band->region.height * band->pitch, &padded));
    if (band->texture_need == ORR_GPU_COPY_TO) {
        ORR_TRY(restride(band, padded, band->pitch, band->view, band->row_bytes));
        return copy_padded(band, padded);
    }
    ORR_TRY(copy_padded(band, padded));
    return restride(band, band->view, band->row_bytes, padded, band->pitch);
}

static orr_status copy_in_bands(const transfer *job) {
    uint32_t band_rows =
        (uint32_t)orr_round_up(orr_ceil_div(BAND_BYTES, job->pitch), BAND_ROW_MULTIPLE);
    size_t element_bytes = orr_type_size(orr_type_of(job->view));
    transfer band = *job;
    for (uint32_t row = 0; row < job->region.height; row += band_rows) {
        band.region.y = job->region.y + row;
        band.region.height = (uint32_t)orr_min(band_rows, job->region.height - row);
        band.view.count = (uint64_t)band.region.height * job->row_bytes / element_bytes;
        ORR_TRY(copy_band(&band));
        band.view.first += band.view.count;
    }
    return ORR_OK;
}

static orr_status copy(const orr_texture_region *region, orr_gpu_need texture_need, orr_view view) {
    orr_context *ctx = orr_context_of(view.array);
    if (!ctx || !region || !region->texture)
        return ORR_FAIL(orr_error_of(ctx), ORR_INVALID, "the copy needs an array and a texture");
    orr_gpu_range words;
    ORR_TRY(orr_view_words(view, &words));
    /* Both usages, whichever way this width goes, so that another width is not refused later. */
    ORR_TRY(orr_check_use(view.array, ORR_GPU_BIND));
    ORR_TRY(orr_check_use(view.array,
                          texture_need == ORR_GPU_COPY_TO ? ORR_GPU_COPY_FROM : ORR_GPU_COPY_TO));

    transfer job = {.ctx = ctx, .region = *region, .texture_need = texture_need, .view = view};
    uint32_t texel_bytes;
    ORR_TRY(orr_gpu_texture_check(ctx->gpu, &job.region, texture_need, &texel_bytes, &ctx->error));
    job.row_bytes = job.region.width * texel_bytes;
    job.pitch = (uint32_t)orr_round_up(job.row_bytes, PITCH_ALIGNMENT);
    uint64_t region_bytes = (uint64_t)job.row_bytes * job.region.height;
    uint64_t view_bytes = view.count * orr_type_size(orr_type_of(view));
    if (view_bytes != region_bytes)
        return ORR_FAIL(&ctx->error, ORR_INVALID,
                        "%u x %u texels take %" PRIu64 " bytes, and the view has %" PRIu64,
                        job.region.width, job.region.height, region_bytes, view_bytes);

    bool already_padded = job.row_bytes == job.pitch && words.offset % texel_bytes == 0;
    return already_padded ? copy_padded(&job, view) : copy_in_bands(&job);
}

orr_status orr_copy_to_texture(const orr_texture_region *target, orr_view source) {
    return copy(target, ORR_GPU_COPY_TO, source);
}

orr_status orr_copy_from_texture(orr_view target, const orr_texture_region *source) {
    return copy(source, ORR_GPU_COPY_FROM, target);
}
