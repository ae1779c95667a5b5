/* Dates and instants: 2024-01-31T09:30:00.5+01:00, 2024-01, 31.01.2024, 1/31/2024, 31 Jan 2024. */
#include "io/table/value.h"

#include "base/size.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

typedef struct date {
    int year, month, day;
} date;

static bool take(orr_line *text, char c) {
    if (orr_at_end(*text) || orr_lower(*text->at) != c)
        return false;
    text->at++;
    return true;
}

static bool take_field(orr_line *text, int fewest, int most, int *field) {
    int digits = 0;
    for (*field = 0; digits < most && orr_is_digit(orr_peek(*text)); digits++)
        *field = 10 * *field + (*text->at++ - '0');
    return digits >= fewest;
}

static bool take_month_name(orr_line *text, int *month) {
    static const char *const names[] = {"january",   "february", "march",    "april",
                                        "may",       "june",     "july",     "august",
                                        "september", "october",  "november", "december"};
    for (size_t i = 0; i < ORR_COUNT(names); i++) {
        orr_line rest = *text;
        size_t letters = 0;
        while (names[i][letters] && take(&rest, names[i][letters]))
            letters++;
        if (letters >= 3) {
            *text = rest;
            *month = (int)i + 1;
            orr_skip(text, ".,-/");
            return true;
        }
    }
    return false;
}

static char take_mark(orr_line *text) {
    return (char)(orr_next_is_any(*text, "-/.") ? *text->at++ : '\0');
}

static bool take_year_first(orr_line *text, date *d) {
    if (!take_field(text, 4, 4, &d->year))
        return false;
    char mark = take_mark(text);
    if (!mark || !take_field(text, 1, 2, &d->month))
        return false;
    d->day = 1;
    return (mark != '.' && orr_at_end(*text)) ||
           (take(text, mark) && take_field(text, 1, 2, &d->day));
}

static bool take_named_month(orr_line *text, date *d) {
    bool has_day = take_field(text, 1, 2, &d->day);
    if (has_day)
        orr_skip(text, ".-/");
    if (!take_month_name(text, &d->month))
        return false;
    if (!has_day && text->end - text->at == 4) {
        d->day = 1;
    } else if (!has_day) {
        if (!take_field(text, 1, 2, &d->day) || !orr_next_is_any(*text, ", -"))
            return false;
        orr_skip(text, ",-");
    }
    return take_field(text, 4, 4, &d->year);
}

/* Nobody who writes points between the fields puts the month first. */
static bool take_year_last(orr_line *text, bool day_first, date *d) {
    int first, second;
    if (!take_field(text, 1, 2, &first))
        return false;
    char mark = take_mark(text);
    if (!mark || !take_field(text, 1, 2, &second) || !take(text, mark))
        return false;
    day_first |= mark == '.';
    d->day = day_first ? first : second;
    d->month = day_first ? second : first;
    return take_field(text, 4, 4, &d->year);
}

static bool take_date(orr_line *text, bool day_first, date *d) {
    orr_line start = *text;
    if (take_year_first(text, d))
        return true;
    *text = start;
    if (take_year_last(text, day_first, d))
        return true;
    *text = start;
    return take_named_month(text, d);
}

/* Where 1 January of the year 0 is day 1. 0 for a date that no calendar has. */
static int64_t day_number(date d) {
    static const int before[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
    bool leap = d.year % 4 == 0 && (d.year % 100 != 0 || d.year % 400 == 0);
    if (d.month < 1 || d.month > 12 || d.day < 1 ||
        d.day > before[d.month] - before[d.month - 1] + (leap && d.month == 2))
        return 0;
    int leap_years = (d.year + 3) / 4 - (d.year + 99) / 100 + (d.year + 399) / 400;
    return 365 * d.year + leap_years + before[d.month - 1] + (leap && d.month > 2) + d.day;
}

static bool take_time(orr_line *text, int64_t *seconds, orr_line *fraction) {
    int hour, minute, second = 0;
    if (!take_field(text, 1, 2, &hour) || !take(text, ':') || !take_field(text, 2, 2, &minute))
        return false;
    if (take(text, ':')) {
        if (!take_field(text, 2, 2, &second))
            return false;
        if (take(text, '.') || take(text, ',')) {
            fraction->at = text->at;
            while (orr_is_digit(orr_peek(*text)))
                text->at++;
            fraction->end = text->at;
        }
    }
    orr_skip(text, "");
    bool afternoon = orr_take(text, "pm");
    if (afternoon || orr_take(text, "am")) {
        if (hour > 12)
            return false;
        hour = hour % 12 + (afternoon ? 12 : 0);
    }
    *seconds += hour * HOUR + minute * MINUTE + second;
    return hour <= 24 && minute < 60 && second <= 60;
}

static bool take_zone(orr_line *text, int64_t *seconds) {
    if (take(text, 'z'))
        return true;
    if (!orr_take(text, "utc"))
        orr_take(text, "gmt");
    bool east = take(text, '+');
    if (!east && !take(text, '-'))
        return true;
    int hours, minutes = 0;
    if (!take_field(text, 1, 2, &hours))
        return false;
    if ((take(text, ':') || !orr_at_end(*text)) && !take_field(text, 2, 2, &minutes))
        return false;
    *seconds += (east ? -1 : 1) * (hours * HOUR + minutes * MINUTE);
    return hours < 24 && minutes < 60;
}

static orr_value_kind spell_instant(int64_t seconds, orr_line fraction, orr_value *value) {
    for (int64_t rest = seconds; rest > 0; rest /= 10)
        value->count++;
    value->exponent = (int32_t)value->count - 1;
    for (uint32_t i = value->count; i > 0; i--, seconds /= 10)
        value->digits[i - 1] = (uint8_t)(seconds % 10);
    if (fraction.end - fraction.at > (ptrdiff_t)(ORR_TABLE_MAX_DIGITS - value->count))
        return ORR_VALUE_TOO_LONG;
    for (; !orr_at_end(fraction); fraction.at++)
        value->digits[value->count++] = (uint8_t)(*fraction.at - '0');
    while (value->count > 0 && value->digits[value->count - 1] == 0)
        value->count--;
    return ORR_VALUE_DATE;
}

orr_value_kind orr_read_date(orr_line text, bool day_first, orr_value *value) {
    date d;
    int64_t seconds = take_date(&text, day_first, &d) ? DAY * day_number(d) : 0;
    if (seconds == 0)
        return ORR_VALUE_WORD;
    orr_line fraction = {text.end, text.end};
    if (orr_next_is_any(text, "Tt, ")) {
        orr_skip(&text, "Tt,");
        if (!take_time(&text, &seconds, &fraction) || !take_zone(&text, &seconds))
            return ORR_VALUE_WORD;
    }
    return orr_at_end(text) ? spell_instant(seconds, fraction, value) : ORR_VALUE_WORD;
}

void orr_format_date(double instant, bool with_time, char *text, size_t capacity) {
    double seconds = round(instant) + (double)(DAY * day_number((date){1970, 1, 1}));
    text[0] = '\0';
    if (!(seconds >= DAY && seconds < (double)(DAY * day_number((date){10000, 1, 1}))))
        return;
    int64_t day = (int64_t)seconds / DAY;
    int rest = (int)((int64_t)seconds % DAY);
    date d = {(int)(day / 365), 12, 1};
    while (day_number((date){d.year, 1, 1}) > day)
        d.year--;
    while (day_number(d) > day)
        d.month--;
    d.day += (int)(day - day_number(d));
    snprintf(text, capacity, with_time ? "%04d-%02d-%02d %02d:%02d" : "%04d-%02d-%02d", d.year,
             d.month, d.day, rest / HOUR, rest % HOUR / MINUTE);
}
