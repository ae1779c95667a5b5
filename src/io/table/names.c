#include "io/table/table.h"

#include "base/number.h"
#include "base/size.h"
#include "base/suggest.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

orr_status orr_read_names(orr_table *table, orr_error *error) {
    orr_line header;
    ORR_TRY(orr_window_show(&table->window, orr_extent_offset(table->header),
                            orr_extent_size(table->header), 0, &header, error));
    table->name_at = calloc(table->column_count, sizeof *table->name_at);
    if (!table->name_at)
        return ORR_OUT_OF_MEMORY(error);
    for (uint32_t i = 0; i < table->column_count; i++) {
        orr_cell cell;
        orr_cut_cell(&header, table->separator, &cell);
        table->name_at[i] = table->names.size;
        orr_append_cell(&table->names, cell);
        orr_text_append(&table->names, "", 1);
    }
    return orr_text_check(&table->names, error);
}

const char *orr_table_name(const orr_table *table, uint32_t column) {
    return column < table->column_count ? table->names.data + table->name_at[column] : "";
}

orr_status orr_check_column(const orr_table *table, uint32_t column, orr_error *error) {
    if (column < table->column_count)
        return ORR_OK;
    return ORR_FAIL(error, ORR_INVALID, "there is no column %" PRIu32 " among %" PRIu32, column,
                    table->column_count);
}

/* Finds up to two, and gives their number. */
static int find_matches(const orr_table *table, const char *name, bool exactly, uint32_t found[2]) {
    int count = 0;
    for (uint32_t i = 0; i < table->column_count && count < 2; i++) {
        const char *known = orr_table_name(table, i);
        if (exactly ? strcmp(known, name) == 0
                    : orr_same_name(orr_line_of(known), orr_line_of(name)))
            found[count++] = i;
    }
    return count;
}

orr_status orr_table_find(const orr_table *table, const char *name, uint32_t *column,
                          orr_error *error) {
    uint32_t found[2];
    int count = find_matches(table, name, true, found);
    if (count == 0)
        count = find_matches(table, name, false, found);
    if (count == 2)
        return ORR_FAIL(error, ORR_INVALID,
                        "columns %" PRIu32 " and %" PRIu32 " are both named %s; give the number "
                        "of one in place of the name",
                        found[0] + 1, found[1] + 1, orr_excerpt(orr_line_of(name)).text);
    if (count == 1) {
        *column = found[0];
        return ORR_OK;
    }
    uint64_t number;
    if (orr_parse_unsigned(name, &number) && number >= 1 && number <= table->column_count) {
        *column = (uint32_t)number - 1;
        return ORR_OK;
    }
    orr_suggestion suggestion = {.given = name};
    for (uint32_t i = 0; i < table->column_count; i++)
        orr_suggest(&suggestion, orr_table_name(table, i));
    return ORR_FAIL(error, ORR_INVALID, "there is no column %s; the nearest is %s",
                    orr_excerpt(orr_line_of(name)).text,
                    orr_excerpt(orr_line_of(suggestion.nearest)).text);
}

bool orr_table_ends_in_totals(orr_table *table) {
    static const char *const words[] = {"total", "totals", "total:", "grand total", "sum"};
    const char *text;
    if (orr_table_text(table, orr_table_rows(table) - 1, 0, &text, NULL) != ORR_OK)
        return false;
    for (size_t i = 0; i < ORR_COUNT(words); i++)
        if (orr_same_word(text, words[i]))
            return true;
    return false;
}
