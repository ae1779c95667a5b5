#include "base/number.h"

#include "base/text.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool push_digit(uint64_t *value, uint64_t base, uint64_t digit) {
    if (*value > (UINT64_MAX - digit) / base)
        return false;
    *value = *value * base + digit;
    return true;
}

/* Gives where the digits end, or NULL if there is none or they overflow. */
static const char *read_digits(const char *text, uint64_t base, uint64_t *value) {
    static const char digits[] = "0123456789abcdef";
    const char *start = text;
    for (*value = 0;; text++) {
        const char *digit = memchr(digits, orr_lower(*text), (size_t)base);
        if (digit && !push_digit(value, base, (uint64_t)(digit - digits)))
            return NULL;
        if (!digit && (*text != '_' || text == start))
            return text == start ? NULL : text;
    }
}

static bool parse_magnitude(const char *text, uint64_t *value) {
    bool hexadecimal = text[0] == '0' && orr_lower(text[1]) == 'x';
    text = hexadecimal ? read_digits(text + 2, 16, value) : read_digits(text, 10, value);
    uint64_t exponent = 0;
    if (text && orr_lower(*text) == 'e')
        text = read_digits(text + 1, 10, &exponent);
    for (; text && exponent > 0 && *value != 0; exponent--)
        if (!push_digit(value, 10, 0))
            return false;
    return text && *text == '\0';
}

bool orr_parse_unsigned(const char *text, uint64_t *value) {
    return parse_magnitude(text + (*text == '+'), value);
}

bool orr_parse_signed(const char *text, int64_t *value) {
    uint64_t magnitude;
    if (!parse_magnitude(text + (*text == '+' || *text == '-'), &magnitude) ||
        magnitude > INT64_MAX)
        return false;
    *value = *text == '-' ? -(int64_t)magnitude : (int64_t)magnitude;
    return true;
}

bool orr_parse_real(const char *text, double *value) {
    char local[128], *end;
    size_t size = strlen(text);
    if (size == 0 || size >= sizeof local || strspn(text, "0123456789+-.eE") != size)
        return false;
    memcpy(local, text, size + 1);
    char *point = strchr(local, '.');
    if (point)
        *point = localeconv()->decimal_point[0];
    *value = strtod(local, &end);
    return *end == '\0' && isfinite(*value);
}
