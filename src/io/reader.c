#include "io/reader.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_COORDINATE_BITS = 60 }; /* leaves room below ORR_MAX_COORDINATE for a block's rows */

orr_status orr_reader_set_rule(orr_reader *reader, orr_line rule) {
    orr_pattern *pattern = reader->pattern;
    size_t size = 0;
    for (size_t i = 0; rule.at + i < rule.end; i++) {
        if (rule.at[i] == '(' && i > size)
            break;
        if (!orr_is_blank(rule.at[i]))
            size = i + 1;
    }
    if (size >= sizeof pattern->rule)
        return ORR_FAIL(reader->error, ORR_LIMIT,
                        "the rule has %zu characters, past the limit of %zu", size,
                        sizeof pattern->rule - 1);
    if (memchr(rule.at, '\0', size))
        return ORR_FAIL(reader->error, ORR_BAD_DATA, "the rule %s holds a NUL byte",
                        orr_quote(rule).text);
    memcpy(pattern->rule, rule.at, size);
    pattern->rule[size] = '\0';
    pattern->rule_line = size > 0 ? reader->lines.number : 0;
    return ORR_OK;
}

orr_status orr_reader_take_position(orr_reader *reader, orr_line *line, int64_t *x, int64_t *y) {
    const int64_t limit = INT64_C(1) << MAX_COORDINATE_BITS;
    orr_line written = *line;
    if (!orr_take_pair(line, x, y))
        return ORR_FAIL(reader->error, ORR_BAD_DATA,
                        "expected two whole numbers, x and y, but found %s",
                        orr_quote(written).text);
    if (*x < -limit || *x > limit || *y < -limit || *y > limit)
        return ORR_FAIL(reader->error, ORR_LIMIT,
                        "a coordinate in %s is past the limit of %" PRId64 " either way",
                        orr_quote(written).text, limit);
    return ORR_OK;
}

orr_status orr_reader_plot_row(orr_reader *reader, orr_line row, int64_t x, int64_t y) {
    for (; !orr_at_end(row); x += 64) {
        uint64_t bits = 0;
        for (uint32_t i = 0; i < 64 && !orr_at_end(row); i++, row.at++) {
            uint32_t alive = (uint32_t)(orr_lower(*row.at) == 'o') + (*row.at == '*');
            if (alive + (*row.at == '.') == 0)
                return ORR_FAIL(reader->error, ORR_BAD_DATA,
                                "expected '.' for a dead cell, or 'O' or '*' for a live one, "
                                "but found %s",
                                orr_quote(row).text);
            bits |= (uint64_t)alive << i;
        }
        ORR_TRY(orr_plot_bits(&reader->plot, x, y, bits, reader->error));
    }
    return ORR_OK;
}

orr_status orr_reader_found_nothing(orr_reader *reader) {
    return ORR_FAIL(reader->error, ORR_BAD_DATA,
                    "the file ends before any cells: it is cut off, or has only comments");
}
