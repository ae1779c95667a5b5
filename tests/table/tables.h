/* Tables from memory, sorted on the host as the GPU would sort them. No test framework is used
 * here, since the fuzzer shares it. */
#ifndef TESTS_TABLE_TABLES_H
#define TESTS_TABLE_TABLES_H

#include "base/text.h"

#include <orrery/table.h>

#include <stdlib.h>
#include <string.h>

static inline orr_status read_span(void *user, uint64_t offset, void *data, size_t size,
                                   orr_error *error) {
    const orr_span *span = user;
    (void)error;
    if (offset + size > span->size)
        abort();
    memcpy(data, (const char *)span->data + offset, size);
    return ORR_OK;
}

static inline orr_table_source source_of(orr_span *span) {
    return (orr_table_source){read_span, span, span->size};
}

static inline orr_status append_to_text(void *user, const void *data, size_t size,
                                        orr_error *error) {
    orr_text_append(user, data, size);
    return orr_text_check(user, error);
}

/* An insertion sort for each word. Aborts if a key is wider than was promised. */
static inline orr_status order_rows(orr_table *table, const orr_column *column, bool descending,
                                    uint32_t *order, orr_error *error) {
    uint32_t count = orr_table_rows(table);
    uint64_t *keys = calloc((size_t)count + 1, sizeof *keys);
    if (!keys)
        abort();
    for (uint32_t i = 0; i < count; i++)
        order[i] = i;
    orr_status status = ORR_OK;
    for (uint32_t word = orr_key_words(column); status == ORR_OK && word-- > 0;) {
        status = orr_table_keys(table, column, word, descending, keys, error);
        for (uint32_t i = 0; i < count; i++) {
            uint32_t row = order[i], place = i;
            if (keys[row] >> (orr_key_bits(column, word) - 1) > 1)
                abort();
            for (; place > 0 && keys[order[place - 1]] > keys[row]; place--)
                order[place] = order[place - 1];
            order[place] = row;
        }
    }
    free(keys);
    return status;
}

static inline orr_status write_sorted(orr_table *table, uint32_t index, bool descending,
                                      orr_text *sorted, orr_error *error) {
    orr_column column;
    ORR_TRY(orr_table_survey(table, index, &column, error));
    uint32_t *order = calloc((size_t)orr_table_rows(table) + 1, sizeof *order);
    if (!order)
        abort();
    orr_status status = order_rows(table, &column, descending, order, error);
    orr_selection all = {.rows = order, .count = orr_table_rows(table)};
    if (status == ORR_OK)
        status = orr_table_write(table, &all, (orr_sink){append_to_text, sorted}, error);
    free(order);
    return status;
}

/* By the desc's known column. */
static inline orr_status sort_span(orr_span file, orr_table_desc desc, bool descending,
                                   orr_text *sorted, orr_error *error) {
    orr_table *table;
    uint32_t index;
    desc.source = source_of(&file);
    ORR_TRY(orr_table_open(&desc, &table, error));
    orr_status status = orr_table_find(table, desc.known_column, &index, error);
    if (status == ORR_OK)
        status = write_sorted(table, index, descending, sorted, error);
    orr_table_close(table);
    return status;
}

#endif
