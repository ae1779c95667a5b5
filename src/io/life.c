/* Life 1.05, which draws blocks of cells at positions, and Life 1.06, which lists live cells.
 *
 *   #Life 1.05      #Life 1.06
 *   #R 23/3         -1 0
 *   #P -1 0         0 0
 *   ***             1 0
 */
#include "io/reader.h"

static orr_status read_comment(orr_reader *reader, orr_line line) {
    static const char normal[] = "B3/S23";
    if (orr_take_word(&line, "#r"))
        return orr_reader_set_rule(reader, line);
    /* With text after it, "#N" is a name, as in RLE. */
    if (orr_take(&line, "#n") && orr_at_end(line))
        return orr_reader_set_rule(reader, (orr_line){normal, normal + sizeof normal - 1});
    return ORR_OK;
}

static orr_status read_position(orr_reader *reader, orr_line line, int64_t *x, int64_t *y) {
    ORR_TRY(orr_reader_take_position(reader, &line, x, y));
    if (!orr_at_end(line) && orr_peek(line) != '#')
        return ORR_FAIL(reader->error, ORR_BAD_DATA,
                        "expected two whole numbers, x and y, but %s follows them",
                        orr_quote(line).text);
    return ORR_OK;
}

orr_status orr_read_life_105(orr_reader *reader) {
    int64_t x = 0, y = 0;
    bool has_rows = false;
    for (orr_line line; orr_next_line(&reader->lines, &line);) {
        if (orr_take_word(&line, "#p")) {
            /* A block with no position goes on where the last one ended. */
            if (!orr_at_end(line))
                ORR_TRY(read_position(reader, line, &x, &y));
        } else if (orr_peek(line) == '#') {
            ORR_TRY(read_comment(reader, line));
        } else if (!orr_at_end(line)) {
            ORR_TRY(orr_reader_plot_row(reader, line, x, y++));
            has_rows = true;
        }
    }
    return has_rows ? ORR_OK : orr_reader_found_nothing(reader);
}

orr_status orr_read_life_106(orr_reader *reader) {
    for (orr_line line; orr_next_line(&reader->lines, &line);) {
        if (orr_peek(line) == '#') {
            ORR_TRY(read_comment(reader, line));
        } else if (!orr_at_end(line)) {
            int64_t x, y;
            ORR_TRY(read_position(reader, line, &x, &y));
            ORR_TRY(orr_plot_bits(&reader->plot, x, y, 1, reader->error));
        }
    }
    return orr_outline_is_empty(reader->plot.box) ? orr_reader_found_nothing(reader) : ORR_OK;
}
