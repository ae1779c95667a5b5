#include "ranking.h"

#include "arrays.h"
#include "device.h"

#include <orrery/read.h>
#include <orrery/sort.h>

#include <stdlib.h>

typedef struct key_arrays {
    uint64_t *host;
    orr_array *by_row, *by_rank; /* the second only for keys of several words */
} key_arrays;

/* The least significant word starts the order, and each one after it carries that order along. */
static orr_status sort_by_word(cli_ranking *r, key_arrays *keys, uint32_t word) {
    uint32_t count = orr_table_rows(r->table);
    orr_view by_row = orr_whole(keys->by_row), order = orr_whole(r->order);
    uint32_t bits = orr_key_bits(&r->key, word);
    ORR_TRY(orr_write(by_row, keys->host, count * sizeof *keys->host));
    if (word == orr_key_words(&r->key) - 1)
        return orr_sort(r->ctx, &(orr_sort_desc){.keys = by_row, .order = order, .key_bits = bits});

    if (!keys->by_rank)
        ORR_TRY(orr_vector_create(r->ctx, ORR_U64, count, &keys->by_rank));
    orr_view by_rank = orr_whole(keys->by_rank);
    ORR_TRY(orr_gather(r->ctx,
                       &(orr_gather_desc){.input = by_row, .output = by_rank, .indices = order}));
    return orr_sort(r->ctx, &(orr_sort_desc){.keys = by_rank, .values = order, .key_bits = bits});
}

static orr_status sort_by_keys(cli_ranking *r, key_arrays *keys, orr_error *error) {
    uint32_t count = orr_table_rows(r->table);
    ORR_TRY(cli_from(r->ctx, orr_vector_create(r->ctx, ORR_U32, count, &r->order), error));
    ORR_TRY(cli_from(r->ctx, orr_vector_create(r->ctx, ORR_U64, count, &keys->by_row), error));
    for (uint32_t word = orr_key_words(&r->key); word-- > 0;) {
        ORR_TRY(orr_table_keys(r->table, &r->key, word, r->descending, keys->host, error));
        ORR_TRY(cli_from(r->ctx, sort_by_word(r, keys, word), error));
    }
    orr_view shown = {r->order, 0, r->shown};
    return cli_from(r->ctx, orr_read_now(shown, r->rows, r->shown * sizeof *r->rows), error);
}

orr_status cli_rank(cli_ranking *ranking, orr_error *error) {
    key_arrays keys = {.host = calloc(orr_table_rows(ranking->table), sizeof(uint64_t))};
    ranking->rows = calloc(ranking->shown, sizeof *ranking->rows);
    orr_status status =
        keys.host && ranking->rows ? sort_by_keys(ranking, &keys, error) : ORR_OUT_OF_MEMORY(error);
    free(keys.host);
    orr_array_destroy(keys.by_row);
    orr_array_destroy(keys.by_rank);
    orr_context_trim(ranking->ctx);
    return cli_about(ranking->path, status, error);
}
