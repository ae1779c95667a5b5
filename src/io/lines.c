#include "io/lines.h"

#include "base/size.h"

#include <stdio.h>
#include <string.h>

/* Searches a window at a time, or each line of a file with only CRs would search all the rest. */
static const char *find_line_end(const char *at, const char *end) {
    for (size_t size; at < end; at += size) {
        size = (size_t)orr_min((size_t)(end - at), 256);
        const char *lf = memchr(at, '\n', size);
        const char *cr = memchr(at, '\r', lf ? (size_t)(lf - at) : size);
        if (cr || lf)
            return cr ? cr : lf;
    }
    return end;
}

static orr_line cut_line(orr_lines *lines) {
    const char *begin = lines->at, *end = find_line_end(begin, lines->end);
    lines->at = end;
    if (lines->at < lines->end && *lines->at == '\r')
        lines->at++;
    if (lines->at < lines->end && *lines->at == '\n')
        lines->at++;
    lines->number++;

    while (end > begin && orr_is_blank(end[-1]))
        end--;
    orr_line line = {begin, end};
    while (orr_is_blank(orr_peek(line)))
        line.at++;
    lines->indent = (size_t)(line.at - begin);
    return line;
}

bool orr_next_line(orr_lines *lines, orr_line *line) {
    while (lines->at < lines->end) {
        *line = cut_line(lines);
        if (lines->number > lines->title_lines || orr_peek(*line) == '#')
            return true;
    }
    return false;
}

bool orr_next_is_any(orr_line line, const char *characters) {
    return orr_peek(line) != '\0' && strchr(characters, *line.at);
}

bool orr_holds_any(orr_line line, const char *characters) {
    for (; !orr_at_end(line); line.at++)
        if (orr_next_is_any(line, characters))
            return true;
    return false;
}

static bool at_separator(orr_line line, const char *punctuation) {
    return orr_is_blank(orr_peek(line)) || orr_next_is_any(line, punctuation);
}

void orr_skip(orr_line *line, const char *punctuation) {
    while (at_separator(*line, punctuation))
        line->at++;
}

orr_line orr_take_until(orr_line *line, const char *punctuation) {
    const char *begin = line->at;
    while (!orr_at_end(*line) && !at_separator(*line, punctuation))
        line->at++;
    return (orr_line){begin, line->at};
}

static bool pass(orr_line *line, const char *lower_case) {
    for (; *lower_case; lower_case++, line->at++)
        if (orr_lower(orr_peek(*line)) != *lower_case)
            return false;
    return true;
}

static bool move_on(orr_line *line, orr_line rest) {
    orr_skip(&rest, "");
    *line = rest;
    return true;
}

bool orr_take(orr_line *line, const char *lower_case) {
    orr_line rest = *line;
    return pass(&rest, lower_case) && move_on(line, rest);
}

bool orr_take_word(orr_line *line, const char *lower_case) {
    orr_line rest = *line;
    return pass(&rest, lower_case) && !orr_is_letter(orr_peek(rest)) && move_on(line, rest);
}

bool orr_take_integer(orr_line *line, int64_t *value) {
    orr_line rest = *line;
    bool negative = orr_peek(rest) == '-';
    rest.at += orr_next_is_any(rest, "+-");
    if (!orr_is_digit(orr_peek(rest)))
        return false;
    int64_t size = 0;
    for (; orr_is_digit(orr_peek(rest)); rest.at++) {
        int digit = *rest.at - '0';
        size = size > (INT64_MAX - digit) / 10 ? INT64_MAX : 10 * size + digit;
    }
    *value = negative ? -size : size;
    return move_on(line, rest);
}

bool orr_take_pair(orr_line *line, int64_t *x, int64_t *y) {
    orr_line rest = *line;
    if (!orr_take_integer(&rest, x))
        return false;
    if (!orr_take(&rest, ","))
        orr_take(&rest, ";");
    return orr_take_integer(&rest, y) && move_on(line, rest);
}

orr_quotation orr_quote(orr_line line) {
    orr_quotation quotation = {"\""};
    size_t size = 1;
    for (; !orr_at_end(line) && size < 32; line.at++) {
        unsigned char byte = (unsigned char)*line.at;
        if (byte >= ' ' && byte <= '~')
            quotation.text[size++] = (char)byte;
        else
            size += (size_t)snprintf(quotation.text + size, 5, "\\x%02x", byte);
    }
    snprintf(quotation.text + size, 7, "%s\"", orr_at_end(line) ? "" : " ...");
    return quotation;
}
