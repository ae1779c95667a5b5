#include "sim/sweep/ruler.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum {
    LEAST_EXPONENT = -60,  /* far below the least 32-bit float */
    MOST_LEADING_ZEROS = 5 /* after the point, before an exponent is clearer */
};

static int64_t nearest(double number) {
    return (int64_t)(number < 0 ? number - 0.5 : number + 0.5);
}

orr_ruler orr_ruler_between(double from, double to) {
    double most = fabs(from) > fabs(to) ? fabs(from) : fabs(to), unit = 1;
    int exponent = 0;
    for (; most / unit >= 1e12; exponent++)
        unit *= 10;
    for (; most / unit < 1e11 && exponent > LEAST_EXPONENT; exponent--)
        unit /= 10;
    return (orr_ruler){nearest(from / unit), nearest(to / unit), exponent};
}

int64_t orr_ruler_mark(orr_ruler ruler, uint64_t index, uint64_t count) {
    uint64_t span = orr_ruler_span(ruler), gaps = count - 1;
    int64_t along = (int64_t)(gaps == span || gaps == 0 ? index : (span * index + gaps / 2) / gaps);
    return ruler.to < ruler.from ? ruler.from - along : ruler.from + along;
}

orr_numeral orr_ruler_print(orr_ruler ruler, int64_t units) {
    static const char zeros[] = "000000000000000";
    if (units == 0)
        return (orr_numeral){"0"};
    int exponent = ruler.exponent;
    for (; units % 10 == 0; units /= 10)
        exponent++;
    const char *sign = units < 0 ? "-" : "";
    char digits[20];
    int count = snprintf(digits, sizeof digits, "%" PRId64, units < 0 ? -units : units);
    int before_point = count + exponent, size;

    orr_numeral made;
    if (before_point < -MOST_LEADING_ZEROS || before_point >= (int)sizeof zeros)
        size = snprintf(made.text, sizeof made.text, "%s%c%s%se%d", sign, digits[0],
                        count > 1 ? "." : "", digits + 1, before_point - 1);
    else if (exponent >= 0)
        size = snprintf(made.text, sizeof made.text, "%s%s%.*s", sign, digits, exponent, zeros);
    else if (before_point > 0)
        size = snprintf(made.text, sizeof made.text, "%s%.*s.%s", sign, before_point, digits,
                        digits + before_point);
    else
        size =
            snprintf(made.text, sizeof made.text, "%s0.%.*s%s", sign, -before_point, zeros, digits);
    return size < (int)sizeof made.text ? made : (orr_numeral){""};
}
