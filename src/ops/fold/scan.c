/* Scans, and compaction, which is a scan of ones and zeros that moves elements as it goes. */
#include <orrery/scan.h>

#include "ops/fold/fold.h"

#include <inttypes.h>

extern const char orr_wgsl_scan[], orr_wgsl_emit_totals[], orr_wgsl_emit_kept[];

/* Every workgroup folds the tiles before its own, so they are kept few. */
enum { MOST_TILES = 4096 };

/* Folds the tiles, runs scan.wgsl with the caller's `emit`, and stores the total if there is one.
 */
static orr_status sweep(orr_fold *fold, orr_fold_params *params, orr_dispatch_desc *call,
                        orr_view total) {
    uint64_t count = orr_program_count(fold->program), most = orr_program_slab(fold->program);
    if (count > most)
        return ORR_FAIL(orr_error_of(fold->ctx), ORR_LIMIT,
                        "%" PRIu64 " values are past this adapter's limit of %" PRIu64 " a binding",
                        count, most);
    /* As many as fit the baseline's workgroup memory. This too fixes the tree of a float sum. */
    uint32_t items = fold->total_words == 1 ? 13 : 5, block = items * ORR_GROUP_THREADS;
    orr_define_number(&fold->wgsl, "ITEMS", items);
    orr_text_add(&fold->wgsl, orr_wgsl_scan);
    params->rows = 1;
    params->row_length = (uint32_t)count;
    params->tile_length =
        (uint32_t)orr_round_up(orr_ceil_div(orr_max(count, 1), MOST_TILES), block);
    params->tiles = params->partials_a_row = (uint32_t)orr_ceil_div(count, params->tile_length);
    ORR_TRY(orr_fold_reserve(fold, params->tiles));

    orr_dispatch_desc first_half = {.bindings = {{"partials", fold->partials}}};
    call->bindings[0] = first_half.bindings[0];
    if (count > 0 && (params->tiles > 1 || total.array))
        ORR_TRY(orr_fold_run(fold, "tiles", 0, params, &first_half));
    if (count > 0 && (call->bindings[1].view.count > 0 || !call->bindings[1].name))
        ORR_TRY(orr_fold_run(fold, "scan", 0, params, call));
    return total.array ? orr_fold_finish(fold, params->tiles, total) : ORR_OK;
}

static orr_status check_total(orr_context *ctx, const char *what, orr_view total, orr_type type) {
    if (!total.array)
        return ORR_OK;
    ORR_TRY(orr_check_view(ctx, what, total, type));
    return orr_check_count(ctx, what, total, 1);
}

static orr_status scan(orr_fold *fold, const orr_scan_desc *desc) {
    orr_context *ctx = fold->ctx;
    if (desc->op >= ORR_ARGMIN)
        return ORR_FAIL(orr_error_of(ctx), ORR_INVALID, "a scan takes ORR_SUM, ORR_MIN or ORR_MAX");
    ORR_TRY(orr_check_bindable(ctx, "the output of a scan", desc->output));
    ORR_TRY(check_total(ctx, "the total of a scan", desc->total, orr_type_of(desc->output)));
    ORR_TRY(orr_program_create(ctx, &(orr_program_desc){&desc->value, desc->input, desc->output},
                               &fold->program));
    ORR_TRY(orr_check_count(ctx, "the output of a scan", desc->output,
                            orr_program_count(fold->program)));
    ORR_TRY(orr_fold_define(fold, desc->op, orr_program_type(fold->program),
                            orr_type_of(desc->output)));
    orr_text_add(&fold->wgsl, orr_wgsl_emit_totals);
    return sweep(fold, &(orr_fold_params){.inclusive = desc->inclusive}, &(orr_dispatch_desc){0},
                 desc->total);
}

orr_status orr_scan(orr_context *ctx, const orr_scan_desc *desc) {
    if (!ctx || !desc)
        return ORR_FAIL(orr_error_of(ctx), ORR_INVALID, "orr_scan was given a NULL");
    orr_fold fold = {.ctx = ctx};
    orr_status status = scan(&fold, desc);
    orr_fold_free(&fold);
    return status;
}

static orr_status check_compaction(orr_fold *fold, const orr_compact_desc *desc) {
    orr_context *ctx = fold->ctx;
    const char *output = "the output of a compaction", *input = "the input of a compaction";
    ORR_TRY(orr_check_bindable(ctx, output, desc->output));
    ORR_TRY(orr_check_view(ctx, output, desc->output, orr_type_of(desc->input)));
    ORR_TRY(orr_fold_check_apart(fold, output, desc->output));
    ORR_TRY(check_total(ctx, "the count of a compaction", desc->count, ORR_U32));
    if (!desc->input.array)
        return ORR_OK;
    if (orr_same_memory(desc->input.array, desc->output.array))
        return ORR_FAIL(orr_error_of(ctx), ORR_INVALID,
                        "a compaction cannot work within one array");
    ORR_TRY(orr_check_bindable(ctx, input, desc->input));
    return orr_check_count(ctx, input, desc->input, orr_program_count(fold->program));
}

static orr_status compact(orr_fold *fold, const orr_compact_desc *desc) {
    ORR_TRY(orr_program_create(fold->ctx, &(orr_program_desc){&desc->keep, desc->flags, {0}},
                               &fold->program));
    ORR_TRY(check_compaction(fold, desc));
    ORR_TRY(orr_fold_define(fold, ORR_SUM, ORR_U32, ORR_U32));
    orr_type tested = orr_program_type(fold->program);
    /* -0 is zero too. */
    orr_define_number(&fold->wgsl, "TRUTH_BITS",
                      tested == ORR_F32 || tested == ORR_C64 ? INT32_MAX : UINT32_MAX);
    orr_define_number(&fold->wgsl, "ITEM_WORDS", orr_words_of(desc->output));
    orr_text_add(&fold->wgsl, orr_wgsl_emit_kept);
    orr_text_add(&fold->wgsl, desc->input.array
                                  ? "@group(0) @binding(11) var<storage, read> items: array<u32>;\n"
                                    "fn item_word(i: u32, w: u32) -> u32 { return "
                                    "items[(params.first_item + i) * ITEM_WORDS + w]; }\n"
                                  : "fn item_word(i: u32, w: u32) -> u32 { return i; }\n");

    orr_fold_params params = {.room = (uint32_t)desc->output.count};
    orr_dispatch_desc call = {0};
    call.bindings[1] = orr_bind_view("results", desc->output, &params.first_result);
    if (desc->input.array)
        call.bindings[2] = orr_bind_view("items", desc->input, &params.first_item);
    return sweep(fold, &params, &call, desc->count);
}

orr_status orr_compact(orr_context *ctx, const orr_compact_desc *desc) {
    if (!ctx || !desc)
        return ORR_FAIL(orr_error_of(ctx), ORR_INVALID, "orr_compact was given a NULL");
    orr_fold fold = {.ctx = ctx};
    orr_status status = compact(&fold, desc);
    orr_fold_free(&fold);
    return status;
}
