/* Folding a program's values: what reductions, scans and compaction are made of. */
#ifndef ORR_OPS_FOLD_FOLD_H
#define ORR_OPS_FOLD_FOLD_H

#include "ops/calc/program.h"
#include "ops/shared.h"

#include <orrery/reduce.h>

/* A reduction's tile. It fixes the tree of a float sum, so it is the same on every adapter. */
enum { ORR_TILE_BITS = 14, ORR_TILE = 1 << ORR_TILE_BITS };

/* As in fold_params.wgsl. */
typedef struct orr_fold_params {
    orr_operands operands;
    uint32_t zero, rows, row_length, tile_length, tiles, first_tile, partials_a_row, first_result;
    uint32_t inclusive, first_item, room;
} orr_fold_params;

typedef struct orr_fold {
    orr_context *ctx;
    orr_program *program;
    orr_text wgsl; /* the caller adds `value_at`, and whatever else its entry point needs */
    uint32_t total_words;
    orr_view partials;
} orr_fold;

/* Checks that `op` takes values of one type to a result of the other, and defines the fold. */
orr_status orr_fold_define(orr_fold *fold, orr_op op, orr_type values, orr_type result);
orr_status orr_fold_reserve(orr_fold *fold, uint64_t partials);
void orr_fold_free(orr_fold *fold);

/* Runs a workgroup for each of params->rows x tiles, on the values from `first`. The entry point is
 * `whole_rows`, `tiles` or `scan`, and `call` has what it binds beside the program's arrays. */
orr_status orr_fold_run(const orr_fold *fold, const char *entry, uint64_t first,
                        orr_fold_params *params, orr_dispatch_desc *call);
/* Folds each row's partials into its result. */
orr_status orr_fold_finish(const orr_fold *fold, uint32_t partials_a_row, orr_view results);

/* Refuses an array that is written while the program has it bound. */
orr_status orr_fold_check_apart(const orr_fold *fold, const char *what, orr_view written);

#endif
