/* Reading text a line at a time, and a line a piece at a time. Nothing is copied, and nothing
 * needs to end in a NUL. */
#ifndef ORR_IO_LINES_H
#define ORR_IO_LINES_H

#include "base/text.h"

#include <stdint.h>

/* What is still unread of a line. */
typedef struct orr_line {
    const char *at, *end;
} orr_line;

typedef struct orr_lines {
    const char *at, *end;
    uint64_t number;      /* of the line last given, from 1 */
    size_t indent;        /* the blanks that it began with */
    uint64_t title_lines; /* how many at the top are passed over, unless they begin with '#' */
} orr_lines;

/* Gives the next line, without the blanks around it. Lines end in LF, CR or CRLF. */
bool orr_next_line(orr_lines *lines, orr_line *line);

static inline bool orr_is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\v' || c == '\f';
}

static inline bool orr_is_letter(char c) {
    return orr_lower(c) >= 'a' && orr_lower(c) <= 'z';
}

static inline bool orr_at_end(orr_line line) {
    return line.at == line.end;
}

/* The next character, or NUL at the end. */
static inline char orr_peek(orr_line line) {
    return (char)(orr_at_end(line) ? '\0' : *line.at);
}

bool orr_next_is_any(orr_line line, const char *characters);
bool orr_holds_any(orr_line line, const char *characters);

/* Passes over blanks and the given punctuation. */
void orr_skip(orr_line *line, const char *punctuation);

/* Gives the text up to the next blank or the given punctuation, and moves past it. */
orr_line orr_take_until(orr_line *line, const char *punctuation);

/* If the line goes on as asked, these move past that and any blanks after it. Otherwise they give
 * false and leave the line alone. Letters match in either case. */
bool orr_take(orr_line *line, const char *lower_case);
/* As orr_take, but no letter may follow. */
bool orr_take_word(orr_line *line, const char *lower_case);
/* A decimal integer, which saturates at INT64_MAX in size. */
bool orr_take_integer(orr_line *line, int64_t *value);
/* Two integers, parted by blanks, a comma or a semicolon. */
bool orr_take_pair(orr_line *line, int64_t *x, int64_t *y);

/* For messages: orr_quote(line).text is the start of the line, printable and in quotes. */
typedef struct orr_quotation {
    char text[48];
} orr_quotation;

orr_quotation orr_quote(orr_line line);

#endif
