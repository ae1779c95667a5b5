#include <orrery/reduce.h>

#include "base/size.h"
#include "core/core.h"
#include "ops/wide.h"

#include <inttypes.h>

extern const char orr_wgsl_reduce[];

enum { THREADS = 64, TILE = 8192 }; /* as in reduce.wgsl */
enum { ALIGNMENT = 256, MOST_ROWS = 1 << 20 };

typedef struct reduce_params {
    uint32_t op, first, row_length, rows, tiles_a_row, first_total;
} reduce_params;

/* Widens a view back to where a binding may start, and gives how many elements that added. */
static orr_view bindable(orr_view view, uint32_t *skipped) {
    *skipped =
        (uint32_t)(view.first % (ALIGNMENT / orr_type_size(orr_array_describe(view.array)->type)));
    return (orr_view){view.array, view.first - *skipped, view.count + *skipped};
}

/* Runs one entry point on `totals`, and on `input` if that has an array. Both fit a binding. */
static orr_status run(orr_context *ctx, orr_op op, orr_view input, orr_view totals) {
    reduce_params params = {.op = op, .rows = (uint32_t)totals.count};
    orr_dispatch_desc call = {.bindings = {{"totals", bindable(totals, &params.first_total)}},
                              .params = &params,
                              .params_size = sizeof params};
    uint64_t threads = totals.count;
    if (input.array) {
        call.bindings[1] = (orr_binding){"input", bindable(input, &params.first)};
        params.row_length = (uint32_t)(input.count / totals.count);
        params.tiles_a_row = (uint32_t)orr_ceil_div(params.row_length, TILE);
        threads *= (uint64_t)params.tiles_a_row * THREADS;
    }
    return orr_launch(ctx,
                      &(orr_kernel_desc){.name = "reduce",
                                         .source = orr_wgsl_reduce,
                                         .entry = input.array ? "accumulate" : "start",
                                         .includes = {orr_wgsl_threads, orr_wgsl_wide}},
                      threads, &call);
}

orr_status orr_reduce(orr_context *ctx, const orr_reduce_desc *desc) {
    if (!ctx || !desc)
        return ORR_FAIL(orr_error_of(ctx), ORR_INVALID, "orr_reduce was given a NULL");
    orr_view input = desc->input, output = desc->output;
    ORR_TRY(orr_check_view(ctx, "the input of a reduction", input, ORR_U32));
    ORR_TRY(orr_check_view(ctx, "the output of a reduction", output, ORR_U64));
    if ((unsigned)desc->op > ORR_MAX)
        return ORR_FAIL(orr_error_of(ctx), ORR_INVALID, "%d is not an orr_op", (int)desc->op);
    if (output.count == 0 ? input.count != 0 : input.count % output.count != 0)
        return ORR_FAIL(orr_error_of(ctx), ORR_INVALID,
                        "%" PRIu64 " elements do not make %" PRIu64 " equal rows", input.count,
                        output.count);
    if (output.count == 0)
        return ORR_OK;

    /* A slab is as many whole rows as a binding holds, or a piece of one row. */
    uint64_t slab =
        (orr_min(orr_context_adapter(ctx)->limits.binding_bytes, 1u << 31) - ALIGNMENT) / 4;
    uint64_t length = input.count / output.count;
    uint64_t rows_a_slab = orr_max(1, orr_min(slab / orr_max(length, 1), MOST_ROWS));
    for (uint64_t row = 0; row < output.count; row += rows_a_slab) {
        orr_view totals = {output.array, output.first + row,
                           orr_min(rows_a_slab, output.count - row)};
        ORR_TRY(run(ctx, desc->op, (orr_view){0}, totals));
        for (uint64_t done = 0; done < length; done += slab) {
            orr_view piece = {input.array, input.first + row * length + done,
                              totals.count * orr_min(slab, length - done)};
            ORR_TRY(run(ctx, desc->op, piece, totals));
        }
    }
    return ORR_OK;
}
