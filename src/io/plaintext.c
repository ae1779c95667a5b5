/* The .cells format: comments, then a picture of the pattern with a character a cell.
 *
 *   !Name: Glider
 *   .O
 *   ..O
 *   OOO
 */
#include "io/reader.h"

/* The format has no place for a rule, but people write "!Rule: B36/S23". */
static orr_status read_comment(orr_reader *reader, orr_line line) {
    orr_skip(&line, "!#");
    if (!orr_take_word(&line, "rule"))
        return ORR_OK;
    bool labelled = orr_take(&line, ":") || orr_take(&line, "=");
    orr_line rest = line;
    if (labelled || orr_holds_any(orr_take_until(&rest, ""), "/"))
        return orr_reader_set_rule(reader, line);
    return ORR_OK;
}

orr_status orr_read_plaintext(orr_reader *reader) {
    orr_lines *lines = &reader->lines;
    size_t first_indent = 0;
    uint64_t first_uneven_line = 0;
    bool has_dots = false;
    int64_t y = 0;
    for (orr_line line; orr_next_line(lines, &line);) {
        if (orr_next_is_any(line, "!#")) {
            ORR_TRY(read_comment(reader, line));
        } else if (orr_at_end(line)) {
            y += y > 0;
        } else {
            if (y == 0)
                first_indent = lines->indent;
            if (lines->indent != first_indent && first_uneven_line == 0)
                first_uneven_line = lines->number;
            has_dots = has_dots || orr_holds_any(line, ".");
            ORR_TRY(orr_reader_plot_row(reader, line, 0, y++));
        }
    }
    if (first_uneven_line > 0 && !has_dots) {
        lines->number = first_uneven_line;
        return ORR_FAIL(reader->error, ORR_BAD_DATA,
                        "this row is indented unlike the first, and its blanks could be a margin "
                        "or dead cells; write dead cells as '.'");
    }
    return ORR_OK;
}
