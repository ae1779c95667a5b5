/* A column as colours: its own, those of its categories, or a ramp. */
#include "io/table/table.h"

#include "base/ramp.h"
#include "base/size.h"
#include "io/table/css.h"
#include "io/table/value.h"

#include <math.h>
#include <stdlib.h>

enum { MISSING_GREY = 0x9a9a9a, SLOTS = 1024, MOST_CATEGORIES = SLOTS / 2 };

static const uint32_t first_categories[] = {0x3b7dd8, 0xf08a24, 0x35a35a, 0xd9434e, 0x9467d0,
                                            0x22b3bd, 0xe377b8, 0xc9b52a, 0x96603f, 0x5a6b8c};
static const uint32_t hues[] = {0xd95050, 0xd9c040, 0x50c050, 0x40c0d0,
                                0x5060d9, 0xc850d0, 0xd95050};
static const uint32_t ramp[] = {0x4a3a9c, 0x2f7fb8, 0x27ad8f, 0x8fce4a, 0xf5c92e};

typedef struct categories {
    uint64_t hashes[SLOTS]; /* 0: free */
    uint32_t colors[SLOTS];
    uint32_t count;
} categories;

/* FNV-1a, and never 0. */
static uint64_t hash_of(orr_line text) {
    uint64_t hash = 0xcbf29ce484222325u;
    for (; !orr_at_end(text); text.at++)
        hash = (hash ^ (uint8_t)*text.at) * 0x100000001b3u;
    return hash ? hash : 1;
}

/* Steps of the golden angle keep each new hue far from the last, and the lightness takes turns. */
static uint32_t nth_color(uint32_t n) {
    if (n < ORR_COUNT(first_categories))
        return first_categories[n];
    uint32_t hue = orr_ramp_color(hues, ORR_COUNT(hues), (double)(n * 0x9e3779b9u) / UINT32_MAX);
    return orr_ramp_color((const uint32_t[]){0x000000, hue, 0xffffff}, 3, 0.3 + 0.1 * (n % 5));
}

static uint32_t category_color(categories *seen, orr_line text) {
    uint64_t hash = hash_of(text);
    size_t slot = hash % SLOTS;
    while (seen->hashes[slot] && seen->hashes[slot] != hash)
        slot = (slot + 1) % SLOTS;
    if (!seen->hashes[slot]) {
        if (seen->count == MOST_CATEGORIES)
            return nth_color((uint32_t)hash);
        seen->hashes[slot] = hash;
        seen->colors[slot] = nth_color(seen->count++);
    }
    return seen->colors[slot];
}

static orr_status color_by_text(orr_table *table, uint32_t column, uint32_t *colors,
                                orr_error *error) {
    categories seen = {0};
    for (uint32_t row = 0; row < table->row_count; row++) {
        orr_line cell;
        orr_value value;
        ORR_TRY(orr_cell_text(table, row, column, &cell, error));
        if (orr_read_css_color(cell, &colors[row]))
            continue;
        bool missing = orr_read_value(cell, false, &value) == ORR_VALUE_MISSING;
        colors[row] = missing ? MISSING_GREY : category_color(&seen, cell);
    }
    return ORR_OK;
}

static void color_by_value(const double *values, uint32_t count, uint32_t *colors) {
    double low = INFINITY, high = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        if (isfinite(values[i])) {
            low = fmin(low, values[i]);
            high = fmax(high, values[i]);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        double share = high > low ? (values[i] - low) / (high - low) : 0.5;
        colors[i] = isnan(values[i])
                        ? MISSING_GREY
                        : orr_ramp_color(ramp, ORR_COUNT(ramp), fmin(fmax(share, 0), 1));
    }
}

orr_status orr_table_colors(orr_table *table, uint32_t column, uint32_t *colors, orr_error *error) {
    ORR_TRY(orr_check_column(table, column, error));
    orr_column numbers;
    if (table->row_count == 0 || orr_table_survey(table, column, &numbers, NULL) != ORR_OK)
        return color_by_text(table, column, colors, error);
    double *values = calloc(table->row_count, sizeof *values);
    if (!values)
        return ORR_OUT_OF_MEMORY(error);
    orr_status status = orr_table_values(table, &numbers, values, error);
    if (status == ORR_OK)
        color_by_value(values, table->row_count, colors);
    free(values);
    return status;
}
