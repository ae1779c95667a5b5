#include "io/table/split.h"

#include <string.h>

static bool ends_line(char c) {
    return c == '\n' || c == '\r';
}

static orr_line trimmed(const char *at, const char *end) {
    while (at < end && orr_is_blank(*at))
        at++;
    while (at < end && orr_is_blank(end[-1]))
        end--;
    return (orr_line){at, end};
}

/* NULL if there is none. */
static const char *closing_quote(const char *at, const char *end) {
    while ((at = memchr(at, '"', (size_t)(end - at))) != NULL && at + 1 < end && at[1] == '"')
        at += 2;
    return at;
}

static orr_cut pass_ending(orr_line *text, char separator) {
    if (orr_at_end(*text))
        return ORR_CUT_END;
    char ending = *text->at++;
    if (ending == '\r' && orr_peek(*text) == '\n')
        text->at++;
    return ending == separator ? ORR_CUT_CELL : ORR_CUT_ROW;
}

orr_cut orr_cut_cell(orr_line *text, char separator, orr_cell *cell) {
    const char *start = text->at, *end = text->end;
    while (start < end && orr_is_blank(*start) && *start != separator)
        start++;
    bool opens = start < end && *start == '"';
    const char *close = opens ? closing_quote(start + 1, end) : NULL;
    if (opens && !close) {
        *cell = (orr_cell){{start, end}, false};
        text->at = end;
        return ORR_CUT_IN_QUOTE;
    }
    const char *stop = close ? close + 1 : start;
    while (stop < end && *stop != separator && !ends_line(*stop))
        stop++;
    *cell = (orr_cell){trimmed(start, stop), false};
    text->at = stop;
    if (close && cell->text.end == close + 1)
        *cell = (orr_cell){trimmed(start + 1, close), true};
    else if (close && orr_holds_any(cell->text, "\r\n"))
        return ORR_CUT_STRAY;
    return pass_ending(text, separator);
}

orr_cut orr_cut_row(orr_line *text, char separator, orr_row_shape *shape) {
    *shape = (orr_row_shape){0};
    orr_cut cut;
    do {
        orr_cell cell;
        cut = orr_cut_cell(text, separator, &cell);
        shape->width++;
        if (!orr_at_end(cell.text)) {
            shape->filled++;
            shape->reach = shape->width;
        }
    } while (cut == ORR_CUT_CELL);
    return cut;
}

orr_cell orr_cell_at(orr_line row, char separator, uint32_t column) {
    orr_cell cell;
    for (; column > 0; column--)
        if (orr_cut_cell(&row, separator, &cell) != ORR_CUT_CELL)
            return (orr_cell){{row.end, row.end}, false};
    orr_cut_cell(&row, separator, &cell);
    return cell;
}
