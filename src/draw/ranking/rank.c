/* Sorts a table by keys of any length, a word at a time. */
#include <orrery/ranking.h>

#include "core/core.h"

#include <orrery/read.h>
#include <orrery/sort.h>

#include <stdlib.h>

typedef struct key_arrays {
    uint64_t *host;
    orr_array *by_row, *by_rank; /* the second only for keys of several words */
} key_arrays;

/* The least significant word starts the order, and each one after it carries that order along. */
static orr_status sort_by_word(orr_context *ctx, orr_ranking *r, key_arrays *keys, uint32_t word) {
    uint32_t count = orr_table_rows(r->table);
    orr_view by_row = orr_whole(keys->by_row), order = orr_whole(r->order);
    uint32_t bits = orr_key_bits(&r->key, word);
    ORR_TRY(orr_write(by_row, keys->host, count * sizeof *keys->host));
    if (word == orr_key_words(&r->key) - 1)
        return orr_sort(ctx, &(orr_sort_desc){.keys = by_row, .order = order, .key_bits = bits});

    if (!keys->by_rank)
        ORR_TRY(orr_vector_create(ctx, ORR_U64, count, &keys->by_rank));
    orr_view by_rank = orr_whole(keys->by_rank);
    ORR_TRY(
        orr_gather(ctx, &(orr_gather_desc){.input = by_row, .output = by_rank, .indices = order}));
    return orr_sort(ctx, &(orr_sort_desc){.keys = by_rank, .values = order, .key_bits = bits});
}

static orr_status sort_by_keys(orr_context *ctx, orr_ranking *r, key_arrays *keys) {
    uint32_t count = orr_table_rows(r->table);
    ORR_TRY(orr_vector_create(ctx, ORR_U32, count, &r->order));
    ORR_TRY(orr_vector_create(ctx, ORR_U64, count, &keys->by_row));
    for (uint32_t word = orr_key_words(&r->key); word-- > 0;) {
        ORR_TRY(
            orr_table_keys(r->table, &r->key, word, r->descending, keys->host, orr_error_of(ctx)));
        ORR_TRY(sort_by_word(ctx, r, keys, word));
    }
    return orr_read_now((orr_view){r->order, 0, r->shown}, r->rows, r->shown * sizeof *r->rows);
}

orr_status orr_rank(orr_context *ctx, orr_ranking *ranking) {
    if (!ctx || !ranking || !ranking->table)
        return ORR_FAIL(orr_error_of(ctx), ORR_INVALID, "orr_rank was given a NULL");
    uint32_t count = orr_table_rows(ranking->table);
    if (ranking->shown == 0 || ranking->shown > count)
        return ORR_FAIL(orr_error_of(ctx), ORR_INVALID, "%u of %u rows cannot be ranked",
                        ranking->shown, count);
    key_arrays keys = {.host = calloc(count, sizeof(uint64_t))};
    ranking->rows = calloc(ranking->shown, sizeof *ranking->rows);
    orr_status status = keys.host && ranking->rows ? sort_by_keys(ctx, ranking, &keys)
                                                   : ORR_OUT_OF_MEMORY(orr_error_of(ctx));
    free(keys.host);
    orr_array_destroy(keys.by_row);
    orr_array_destroy(keys.by_rank);
    orr_context_trim(ctx);
    return status;
}

void orr_ranking_free(orr_ranking *ranking) {
    orr_array_destroy(ranking->order);
    free(ranking->rows);
    ranking->order = NULL;
    ranking->rows = NULL;
}
