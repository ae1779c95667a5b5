/* Any bytes are refused with a message, or are a table whose keys agree with its values. */
#include "fuzz/fuzz.h"
#include "table/tables.h"

#include <math.h>

enum { MOST_ROWS = 256, MOST_COLUMNS = 4 };

static void check_column(orr_table *table, uint32_t index) {
    uint32_t order[MOST_ROWS] = {0}, colors[MOST_ROWS];
    double values[MOST_ROWS];
    orr_column column;
    orr_error error = {0};
    REQUIRE(orr_table_colors(table, index, colors, NULL) == ORR_OK);
    orr_status status = orr_table_survey(table, index, &column, &error);
    if (status != ORR_OK) {
        REQUIRE(error.status == status && strstr(error.message, " on line "));
        return;
    }
    REQUIRE(order_rows(table, &column, false, order, NULL) == ORR_OK);
    REQUIRE(orr_table_values(table, &column, values, NULL) == ORR_OK);
    uint32_t rows = orr_table_rows(table);
    for (uint32_t i = 0; i < rows; i++) {
        double value = values[order[i]], before = values[order[i - (i > 0)]];
        REQUIRE((i >= rows - column.missing) == (isnan(value) != 0));
        bool extreme = fabs(before) > 1e280 || fabs(before) < 1e-280;
        REQUIRE(isnan(value) || extreme || value >= before - 1e-12 * fabs(before) - column.dates);
    }
    orr_text written = {0};
    orr_selection all = {.rows = order, .count = rows};
    REQUIRE(orr_table_write(table, &all, (orr_sink){append_to_text, &written}, NULL) == ORR_OK);
    orr_text_free(&written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    orr_span file = {data, size};
    orr_table *table;
    orr_error error = {0};
    orr_table_desc desc = {.source = source_of(&file), .known_column = "n"};
    orr_status status = orr_table_open(&desc, &table, &error);
    if (status != ORR_OK) {
        REQUIRE(error.status == status && error.message[0] != '\0');
        return 0;
    }
    uint32_t text;
    REQUIRE(orr_table_first_text(table, &text, NULL) == ORR_OK && text <= orr_table_columns(table));
    for (uint32_t i = 0; i < orr_table_columns(table) && i < MOST_COLUMNS; i++)
        if (orr_table_rows(table) <= MOST_ROWS)
            check_column(table, i);
    orr_table_close(table);
    return 0;
}
