/* What a cell says, exactly. */
#ifndef ORR_IO_TABLE_VALUE_H
#define ORR_IO_TABLE_VALUE_H

#include "io/lines.h"

#include <orrery/table.h>

#define ORR_MAX_EXPONENT 9999
/* Dates count from a day before the year 0, so that none is negative. */
#define ORR_SECONDS_BEFORE_1970 (719529 * INT64_C(86400))

typedef enum orr_value_kind {
    ORR_VALUE_WORD,
    ORR_VALUE_TOO_LONG, /* a number with too many digits, or too large an exponent */
    ORR_VALUE_MISSING,
    ORR_VALUE_NUMBER,
    ORR_VALUE_DATE,
} orr_value_kind;

/* ±d.ddd × 10^exponent, with no zero at either end of the digits. Zero has none, and no sign. */
typedef struct orr_value {
    bool negative, infinite;
    bool minus_zero; /* which only a float tells from zero */
    int32_t exponent;
    uint32_t currency; /* a hash of its sign or code; 0: none */
    uint32_t count;
    uint8_t digits[ORR_TABLE_MAX_DIGITS];
} orr_value;

/* `continental` is as in orr_column. */
orr_value_kind orr_read_value(orr_line cell, bool continental, orr_value *value);
/* Under both readings. */
bool orr_is_word(orr_line cell);

/* These two take plain ASCII, and a value that is zero. */
orr_value_kind orr_read_number(orr_line text, bool decimal_comma, orr_value *value);
orr_value_kind orr_read_date(orr_line text, bool day_first, orr_value *value);

/* Seconds since 1970, as 2024-01-31 or 2024-01-31 09:30; "" outside the years 0 to 9999. */
void orr_format_date(double instant, bool with_time, char *text, size_t capacity);

/* Digits from the first-th as an integer, with zeros past the last. At most 19. */
uint64_t orr_value_digits(const orr_value *value, uint32_t first, uint32_t count);
double orr_value_rounded(const orr_value *value);
/* The nearest, exactly. */
float orr_value_f32(const orr_value *value);
bool orr_same_value(const orr_value *a, const orr_value *b);

#endif
