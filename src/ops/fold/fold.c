#include "ops/fold/fold.h"

#include "ops/wide.h"

extern const char orr_wgsl_fold_params[], orr_wgsl_fold_sum[], orr_wgsl_fold_extreme[],
    orr_wgsl_fold_place[], orr_wgsl_reduce[];

static orr_status check_types(orr_error *error, orr_op op, orr_type values, orr_type result) {
    if ((unsigned)op > ORR_ARGMAX)
        return ORR_FAIL(error, ORR_INVALID, "%d is not an orr_op", (int)op);
    if (op != ORR_SUM && values == ORR_C64)
        return ORR_FAIL(error, ORR_INVALID,
                        "complex values have no order; try abs() or real() of them");
    orr_type narrow = op >= ORR_ARGMIN ? ORR_U32 : values;
    orr_type wide = narrow == ORR_U32 ? ORR_U64 : narrow == ORR_I32 ? ORR_I64 : narrow;
    if (result == narrow || result == wide)
        return ORR_OK;
    return ORR_FAIL(error, ORR_INVALID, "the output must be an array of %s%s%s, not of %s",
                    orr_type_name(wide), wide == narrow ? "" : " or ",
                    wide == narrow ? "" : orr_type_name(narrow), orr_type_name(result));
}

static bool is_brief(const orr_fold *fold) {
    return orr_keeps_loops(fold->ctx, orr_program_count(fold->program));
}

orr_status orr_fold_define(orr_fold *fold, orr_op op, orr_type values, orr_type result) {
    ORR_TRY(check_types(orr_error_of(fold->ctx), op, values, result));
    orr_text *wgsl = &fold->wgsl;
    uint32_t result_words = (uint32_t)orr_type_size(result) / 4;
    fold->total_words = op == ORR_SUM ? result_words : op >= ORR_ARGMIN ? 4 : 1;
    if (fold->total_words == 1)
        orr_text_add(
            wgsl, "alias Total = u32;\nfn total_from(bits: vec2u) -> Total { return bits.x; }\n");
    else if (fold->total_words == 2)
        orr_text_add(
            wgsl, "alias Total = vec2u;\nfn total_from(bits: vec2u) -> Total { return bits; }\n");
    else
        orr_text_add(wgsl, "alias Total = vec4u;\n");
    orr_define_number(wgsl, "RESULT_WORDS", result_words);
    orr_define_number(wgsl, "LOADS", is_brief(fold) ? 1 : 16);
    orr_define_number(wgsl, "TILE_BITS", ORR_TILE_BITS);
    orr_define_rank(wgsl, values, op == ORR_MAX || op == ORR_ARGMAX, true);
    orr_text_add(wgsl, op == ORR_SUM      ? orr_wgsl_fold_sum
                       : op >= ORR_ARGMIN ? orr_wgsl_fold_place
                                          : orr_wgsl_fold_extreme);
    return ORR_OK;
}

orr_status orr_fold_reserve(orr_fold *fold, uint64_t partials) {
    return orr_scratch(fold->ctx, ORR_SCRATCH_PARTIALS, ORR_U32,
                       orr_max(partials, 1) * fold->total_words, &fold->partials);
}

void orr_fold_free(orr_fold *fold) {
    orr_program_destroy(fold->program);
    orr_text_free(&fold->wgsl);
}

static orr_status launch(const orr_fold *fold, const char *entry, const orr_fold_params *params,
                         orr_dispatch_desc *call) {
    ORR_TRY(orr_text_check(&fold->wgsl, orr_error_of(fold->ctx)));
    call->params = params;
    call->params_size = sizeof *params;
    return orr_launch(
        fold->ctx,
        &(orr_kernel_desc){.name = "fold",
                           .source = fold->wgsl.data,
                           .entry = entry,
                           .includes = {orr_program_wgsl(fold->program), orr_wgsl_fold_params,
                                        orr_wgsl_reduce, orr_wgsl_group, orr_wgsl_rank,
                                        orr_wgsl_wide, orr_wgsl_threads},
                           .keep_loops = is_brief(fold)},
        (uint64_t)params->rows * params->tiles * ORR_GROUP_THREADS, call);
}

orr_status orr_fold_run(const orr_fold *fold, const char *entry, uint64_t first,
                        orr_fold_params *params, orr_dispatch_desc *call) {
    ORR_TRY(orr_program_bind(fold->program, first, (uint64_t)params->rows * params->row_length,
                             &params->operands, call));
    return launch(fold, entry, params, call);
}

orr_status orr_fold_finish(const orr_fold *fold, uint32_t partials_a_row, orr_view results) {
    orr_fold_params params = {
        .rows = (uint32_t)results.count, .tiles = 1, .partials_a_row = partials_a_row};
    return launch(fold, "finish", &params,
                  &(orr_dispatch_desc){
                      .bindings = {{"partials", fold->partials},
                                   orr_bind_view("results", results, &params.first_result)}});
}

orr_status orr_fold_check_apart(const orr_fold *fold, const char *what, orr_view written) {
    if (written.array && orr_program_uses(fold->program, written.array))
        return ORR_FAIL(orr_error_of(fold->ctx), ORR_INVALID,
                        "%s cannot be in an array that the values come from", what);
    return ORR_OK;
}
