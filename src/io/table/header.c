/* Which separator a table uses, and which row is its header. Each separator is tried on the start
 * of the file, and each early row is rated as the header of those below it. */
#include "io/table/table.h"

#include "base/size.h"
#include "io/table/value.h"

#include <string.h>

enum { SAMPLE_ROWS = 128, CANDIDATES = 64 };

typedef struct sample_row {
    orr_line text;
    orr_row_shape shape;
    bool after_gap;
} sample_row;

typedef struct candidate {
    const char *at;
    char separator;
    /* From the strongest evidence to the weakest. */
    bool named;       /* it holds the known column */
    bool wordy;       /* it is more than numbers */
    bool broad;       /* unlike a title or a comment */
    uint32_t fitting; /* rows below that are no wider, and split if it is */
    uint32_t equal;   /* of those, the ones just as wide */
    bool has_number;
} candidate;

static uint32_t rating(const candidate *c) {
    uint32_t traits = (uint32_t)c->named << 2 | (uint32_t)c->wordy << 1 | c->broad;
    return (traits * SAMPLE_ROWS + c->fitting) * SAMPLE_ROWS + c->equal;
}

static size_t cut_sample(orr_line text, char separator, sample_row *rows) {
    size_t count = 0;
    bool gap = false;
    while (count < SAMPLE_ROWS && !orr_at_end(text)) {
        sample_row row = {.text = text, .after_gap = gap};
        orr_cut_row(&text, separator, &row.shape);
        row.text.end = text.at;
        gap = row.shape.filled == 0;
        if (!gap)
            rows[count++] = row;
    }
    return count;
}

static candidate examine(const sample_row *rows, size_t count, char separator, const char *known) {
    orr_row_shape shape = rows[0].shape;
    orr_line text = rows[0].text;
    candidate c = {text.at, separator, .broad = shape.reach > 1};
    for (uint32_t i = 0; i < shape.reach; i++) {
        orr_cell cell;
        orr_cut_cell(&text, separator, &cell);
        if (orr_at_end(cell.text))
            continue;
        bool word = orr_is_word(cell.text);
        c.wordy |= word;
        c.has_number |= !word;
        c.named |= known && orr_same_name(cell.text, orr_line_of(known));
    }
    for (size_t i = 1; i < count; i++) {
        orr_row_shape below = rows[i].shape;
        c.equal += below.width == shape.width;
        c.fitting += below.reach <= shape.width && (below.width > 1) == (shape.width > 1);
    }
    return c;
}

static void try_separator(orr_line text, char separator, const orr_table_desc *desc,
                          candidate *best) {
    sample_row rows[SAMPLE_ROWS];
    size_t count = cut_sample(text, separator, rows);
    bool headed = false;
    for (size_t i = 0; i < orr_min(count, desc->header_line ? 1 : CANDIDATES); i++) {
        candidate c = examine(rows + i, count - i, separator, desc->known_column);
        bool in_table = 2 * c.fitting >= count - i - 1 && (c.broad || rows[i].shape.width == 1);
        /* The data has begun, and a cell that happens to spell the known name must not make a
         * header of its row. */
        if (headed && c.has_number)
            return;
        headed |= in_table && !(i + 1 < count && rows[i + 1].after_gap && c.has_number);
        if (!best->at || rating(&c) > rating(best))
            *best = c;
    }
}

/* Excel's `sep=;`, which may be in quotes. */
static char take_separator_line(orr_line *text) {
    orr_line rest = *text;
    bool quoted = orr_take(&rest, "\"");
    const char *start = rest.at;
    if (!orr_take(&rest, "sep=") || rest.end - start <= (ptrdiff_t)strlen("sep="))
        return '\0';
    rest.at = start + strlen("sep=");
    char separator = *rest.at++;
    if (separator == '\r' || separator == '\n' || separator == '"')
        return '\0';
    orr_skip(&rest, quoted ? "\",;" : ",;");
    if (!orr_next_is_any(rest, "\r\n"))
        return '\0';
    *text = rest;
    return separator;
}

orr_status orr_find_header(orr_table *table, const orr_table_desc *desc, uint64_t *offset,
                           orr_error *error) {
    ORR_TRY(orr_window_find_line(&table->window, desc->header_line, offset, error));
    orr_line text;
    ORR_TRY(orr_window_show(&table->window, *offset, ORR_TABLE_READ_AHEAD, 0, &text, error));
    const char *start = text.at;
    char stated[2] = {take_separator_line(&text)};
    if (desc->separator)
        stated[0] = desc->separator;

    /* In a tie the comma loses, since numbers and sentences hold it too. */
    candidate best = {0};
    for (const char *separator = stated[0] ? stated : "\t;|,"; *separator; separator++)
        try_separator(text, *separator, desc, &best);
    if (!best.at && desc->header_line)
        return ORR_FAIL(error, ORR_BAD_DATA, "it ends before a header on line %" PRIu64,
                        desc->header_line);
    if (!best.at)
        return ORR_FAIL(error, ORR_BAD_DATA, "it is empty; a table needs a header at least");
    table->separator = best.separator;
    *offset += (uint64_t)(best.at - start);
    return ORR_OK;
}
