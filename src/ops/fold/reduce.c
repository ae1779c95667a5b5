#include "ops/fold/fold.h"

#include <inttypes.h>

enum { MOST_ROWS = 1 << 20 }; /* a dispatch */

/* Reduces as many whole rows as one slab holds, or one row in several slabs. */
static orr_status reduce_rows(orr_fold *fold, uint64_t first, uint64_t length, orr_view results) {
    orr_fold_params params = {.rows = (uint32_t)results.count,
                              .tile_length = ORR_TILE,
                              .partials_a_row = (uint32_t)orr_ceil_div(length, ORR_TILE)};
    if (params.partials_a_row == 1) {
        params.row_length = (uint32_t)length;
        params.tiles = 1;
        return orr_fold_run(fold, "whole_rows", first, &params,
                            &(orr_dispatch_desc){.bindings = {orr_bind_view(
                                                     "results", results, &params.first_result)}});
    }
    ORR_TRY(orr_fold_reserve(fold, results.count * params.partials_a_row));
    uint64_t slab = orr_program_slab(fold->program) / ORR_TILE * ORR_TILE;
    for (uint64_t done = 0; done < length; done += slab) {
        params.row_length = (uint32_t)orr_min(slab, length - done);
        params.first_tile = (uint32_t)(done / ORR_TILE);
        params.tiles = (uint32_t)orr_ceil_div(params.row_length, ORR_TILE);
        ORR_TRY(orr_fold_run(fold, "tiles", first + done, &params,
                             &(orr_dispatch_desc){.bindings = {{"partials", fold->partials}}}));
    }
    return orr_fold_finish(fold, params.partials_a_row, results);
}

static orr_status check_rows(orr_error *error, orr_op op, uint64_t count, orr_view output) {
    if (output.count == 0 ? count != 0 : count % output.count != 0)
        return ORR_FAIL(error, ORR_INVALID,
                        "%" PRIu64 " elements do not make %" PRIu64 " equal rows", count,
                        output.count);
    if (op < ORR_ARGMIN || output.count == 0)
        return ORR_OK;
    if (count == 0)
        return ORR_FAIL(error, ORR_INVALID,
                        "there is no index of the least or greatest of no values");
    if (orr_type_of(output) == ORR_U32 && count / output.count - 1 > UINT32_MAX)
        return ORR_FAIL(error, ORR_INVALID, "an index among so many values needs an output of u64");
    return ORR_OK;
}

static orr_status reduce(orr_fold *fold, const orr_reduce_desc *desc) {
    orr_view output = desc->output;
    ORR_TRY(orr_check_view(fold->ctx, "the output of a reduction", output, orr_type_of(output)));
    ORR_TRY(orr_program_create(fold->ctx, &(orr_program_desc){&desc->value, desc->input, {0}},
                               &fold->program));
    uint64_t count = orr_program_count(fold->program);
    ORR_TRY(orr_fold_define(fold, desc->op, orr_program_type(fold->program), orr_type_of(output)));
    ORR_TRY(orr_fold_check_apart(fold, "the output of a reduction", output));
    ORR_TRY(check_rows(orr_error_of(fold->ctx), desc->op, count, output));
    orr_text_add(&fold->wgsl, "fn value_at(i: u32) -> vec2u { return bits_at(i); }\n");

    uint64_t length = count / orr_max(output.count, 1);
    uint64_t slab = orr_program_slab(fold->program) / ORR_TILE * ORR_TILE;
    uint64_t rows_a_slab = orr_max(1, orr_min(slab / orr_max(length, 1), MOST_ROWS));
    for (uint64_t row = 0; row < output.count; row += rows_a_slab)
        ORR_TRY(reduce_rows(fold, row * length, length,
                            (orr_view){output.array, output.first + row,
                                       orr_min(rows_a_slab, output.count - row)}));
    return ORR_OK;
}

orr_status orr_reduce(orr_context *ctx, const orr_reduce_desc *desc) {
    if (!ctx || !desc)
        return ORR_FAIL(orr_error_of(ctx), ORR_INVALID, "orr_reduce was given a NULL");
    orr_fold fold = {.ctx = ctx};
    orr_status status = reduce(&fold, desc);
    orr_fold_free(&fold);
    return status;
}
