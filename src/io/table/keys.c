/* A surveyed column as values, and as keys that order it exactly.
 *
 * A key is a decimal floating-point number cut to the column's measure. Its first word ranks the
 * sign, the exponent and as many digits as fit beside them; each further word holds 18 digits. */
#include "io/table/table.h"

#include "base/size.h"
#include "io/table/value.h"

#include <math.h>

enum { WORD_DIGITS = 18 };

#define WORD_RANGE UINT64_C(1000000000000000000)

/* Of the first word. Magnitudes run from 0 for zero up to `infinity`. */
typedef struct layout {
    uint32_t digits;
    uint64_t per_exponent; /* 10^digits */
    uint64_t infinity;
    uint64_t zero, missing; /* as keys */
} layout;

static layout lay_out(const orr_column *column) {
    uint64_t exponents =
        (uint64_t)((int64_t)column->highest_exponent - column->lowest_exponent) + 1;
    layout l = {.per_exponent = 1};
    for (; l.digits < column->digits && orr_times(10 * l.per_exponent, exponents) < INT64_MAX &&
           l.digits < WORD_DIGITS;
         l.digits++)
        l.per_exponent *= 10;
    l.infinity = exponents * l.per_exponent;
    l.zero = column->any_negative ? l.infinity : 0;
    l.missing = l.zero + l.infinity + 1;
    return l;
}

uint32_t orr_key_words(const orr_column *column) {
    return 1 + (uint32_t)orr_ceil_div(column->digits - lay_out(column).digits, WORD_DIGITS);
}

uint32_t orr_key_bits(const orr_column *column, uint32_t word) {
    return orr_bit_length(word == 0 ? lay_out(column).missing : WORD_RANGE - 1);
}

static uint64_t first_word(const orr_column *column, const layout *l, const orr_value *value,
                           bool descending) {
    uint64_t magnitude = value->infinite ? l->infinity : 0;
    if (value->count > 0)
        magnitude = (uint64_t)(value->exponent - column->lowest_exponent) * l->per_exponent +
                    orr_value_digits(value, 0, l->digits);
    uint64_t key = value->negative ? l->zero - magnitude : l->zero + magnitude;
    return descending ? l->missing - 1 - key : key;
}

static uint64_t later_word(const layout *l, uint32_t word, const orr_value *value,
                           bool descending) {
    uint64_t digits = orr_value_digits(value, l->digits + (word - 1) * WORD_DIGITS, WORD_DIGITS);
    return value->negative != descending ? WORD_RANGE - 1 - digits : digits;
}

static orr_status read_again(orr_table *table, const orr_column *column, uint32_t row,
                             orr_value *value, bool *missing, orr_error *error) {
    orr_line cell;
    ORR_TRY(orr_cell_text(table, row, column->index, &cell, error));
    orr_value_kind kind = orr_read_value(cell, column->continental, value);
    *missing = kind == ORR_VALUE_MISSING;
    if (kind < ORR_VALUE_MISSING)
        return ORR_FAIL(error, ORR_IO, "the table changed while it was being read");
    return ORR_OK;
}

orr_status orr_table_keys(orr_table *table, const orr_column *column, uint32_t word,
                          bool descending, uint64_t *keys, orr_error *error) {
    if (word >= orr_key_words(column))
        return ORR_FAIL(error, ORR_INVALID, "the keys have no word %" PRIu32, word);
    layout l = lay_out(column);
    for (uint32_t row = 0; row < table->row_count; row++) {
        orr_value value;
        bool missing;
        ORR_TRY(read_again(table, column, row, &value, &missing, error));
        if (missing)
            keys[row] = word == 0 ? l.missing : 0;
        else
            keys[row] = word == 0 ? first_word(column, &l, &value, descending)
                                  : later_word(&l, word, &value, descending);
    }
    return ORR_OK;
}

orr_status orr_table_values(orr_table *table, const orr_column *column, double *values,
                            orr_error *error) {
    double origin = column->dates ? (double)ORR_SECONDS_BEFORE_1970 : 0;
    for (uint32_t row = 0; row < table->row_count; row++) {
        orr_value value;
        bool missing;
        ORR_TRY(read_again(table, column, row, &value, &missing, error));
        values[row] = missing ? NAN : orr_value_rounded(&value) - origin;
    }
    return ORR_OK;
}
