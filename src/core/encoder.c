/* Records into the caller's encoder.
 *
 * A write through the queue would land at the next submission, whoever's that is. So all that comes
 * from the host travels in the encoder instead, as copies from staging memory that it keeps alive.
 * Params are copied into the usual ring, which lets the cached bind groups serve here too. */
#include "core/objects.h"

#include "base/size.h"

#include <stdlib.h>
#include <string.h>

static orr_status write_staged(orr_context *ctx, const orr_gpu_range *target, const void *data,
                               size_t bytes) {
    orr_gpu_staging staging;
    ORR_TRY(orr_gpu_stage(ctx->gpu, target, &staging, &ctx->error));
    memcpy(staging.memory, data, bytes);
    orr_gpu_seal(&staging);
    return ORR_OK;
}

static orr_status place_params(orr_context *ctx, const void *params, size_t bytes,
                               uint32_t *offset) {
    orr_loan *loan = ctx->loan;
    if (!loan->params.handle || loan->params_used > ORR_PARAMS_RING_BYTES - ORR_MAX_PARAMS_BYTES) {
        orr_gpu_seal(&loan->params);
        orr_gpu_range ring = {ctx->params_buffer, 0, ORR_PARAMS_RING_BYTES};
        ORR_TRY(orr_gpu_stage(ctx->gpu, &ring, &loan->params, &ctx->error));
        loan->params_used = 0;
    }
    *offset = loan->params_used;
    memcpy(loan->params.memory + *offset, params, bytes);
    loan->params_used += (uint32_t)orr_round_up(bytes, ORR_GPU_OFFSET_ALIGNMENT);
    return ORR_OK;
}

orr_status orr_encoder_begin(orr_context *ctx, struct WGPUCommandEncoderImpl *encoder) {
    if (!ctx || !encoder)
        return ORR_FAIL(orr_error_of(ctx), ORR_INVALID, "orr_encoder_begin was given a NULL");
    if (ctx->loan)
        return ORR_FAIL(&ctx->error, ORR_INVALID,
                        "work is already going into an encoder; call orr_encoder_end first");
    ORR_TRY(orr_submit(ctx));
    ctx->loan = malloc(sizeof *ctx->loan);
    if (!ctx->loan)
        return ORR_OUT_OF_MEMORY(&ctx->error);
    *ctx->loan =
        (orr_loan){.write = write_staged, .place_params = place_params, .end = orr_encoder_end};
    orr_gpu_borrow_encoder(ctx->gpu, encoder);
    return ORR_OK;
}

orr_status orr_encoder_end(orr_context *ctx) {
    if (!ctx || !ctx->loan)
        return ORR_FAIL(orr_error_of(ctx), ORR_INVALID,
                        "orr_encoder_end needs an orr_encoder_begin before it");
    orr_gpu_seal(&ctx->loan->params);
    orr_gpu_return_encoder(ctx->gpu);
    free(ctx->loan);
    ctx->loan = NULL;
    return ORR_OK;
}
