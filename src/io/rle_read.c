/* Run-length encoding: comments, a header, then runs of cells, with '$' between rows.
 *
 *   #CXRLE Pos=-1,-1
 *   x = 3, y = 3, rule = B3/S23
 *   bo$2bo$3o!
 */
#include "io/reader.h"
#include "io/rle.h"

static bool take_field(orr_line *line, const char *name) {
    orr_line rest = *line;
    if (!orr_take(&rest, name) || !orr_take(&rest, "="))
        return false;
    *line = rest;
    return true;
}

bool orr_at_rle_field(orr_line line) {
    return take_field(&line, "x") || take_field(&line, "y") || take_field(&line, "rule");
}

static orr_status read_position(orr_reader *reader, orr_line line) {
    orr_pattern *pattern = reader->pattern;
    while (!orr_at_end(line)) {
        if (take_field(&line, "pos")) {
            pattern->has_position = true;
            return orr_reader_take_position(reader, &line, &pattern->x, &pattern->y);
        }
        orr_take_until(&line, "");
        orr_skip(&line, "");
    }
    return ORR_OK;
}

static orr_status read_comment(orr_reader *reader, orr_line line) {
    if (orr_take_word(&line, "#cxrle"))
        return read_position(reader, line);
    if (!orr_take_word(&line, "#r"))
        return ORR_OK;
    /* XLife writes the rule after "#r" and a corner after "#R". Case is not to be relied on. */
    orr_line rest = line;
    int64_t x, y;
    bool is_corner = orr_take_pair(&rest, &x, &y) && orr_at_end(rest);
    return is_corner ? ORR_OK : orr_reader_set_rule(reader, line);
}

static orr_status read_side(orr_reader *reader, orr_line *line, const char *name, uint64_t *side) {
    orr_line rest = *line;
    orr_line written = orr_take_until(&rest, ",;");
    int64_t value;
    if (!orr_take_integer(line, &value) || value < 0 || line->at < written.end)
        return ORR_FAIL(reader->error, ORR_BAD_DATA,
                        "the header's %s must be a number of cells, not %s", name,
                        orr_quote(written).text);
    if (value > ORR_MAX_SIDE)
        return ORR_FAIL(reader->error, ORR_LIMIT,
                        "the header's %s, %s, is past the limit of %u cells", name,
                        orr_quote(written).text, ORR_MAX_SIDE);
    *side = (uint64_t)value;
    return ORR_OK;
}

/* Pasting can join the cells to the header's line. */
static bool at_cells(orr_line line) {
    return orr_holds_any(orr_take_until(&line, ",;"), "$!");
}

/* A rule may hold commas and blanks, so it runs on until something else begins. */
static orr_status read_rule(orr_reader *reader, orr_line *line) {
    orr_line rule = {line->at, line->at};
    while (!orr_at_end(*line) && orr_peek(*line) != '#' && !orr_at_rle_field(*line) &&
           !at_cells(*line)) {
        rule.end = orr_take_until(line, ",;").end;
        orr_skip(line, ",;");
    }
    return orr_reader_set_rule(reader, rule);
}

static orr_status read_header(orr_reader *reader, orr_line *line) {
    for (; !orr_at_end(*line) && orr_peek(*line) != '#'; orr_skip(line, ",;")) {
        if (take_field(line, "x"))
            ORR_TRY(read_side(reader, line, "x", &reader->pattern->box_width));
        else if (take_field(line, "y"))
            ORR_TRY(read_side(reader, line, "y", &reader->pattern->box_height));
        else if (take_field(line, "rule"))
            ORR_TRY(read_rule(reader, line));
        else if (at_cells(*line))
            return ORR_OK;
        else
            return ORR_FAIL(reader->error, ORR_BAD_DATA,
                            "expected a header such as \"x = 3, y = 3, rule = B3/S23\", "
                            "but found %s in it",
                            orr_quote(*line).text);
    }
    line->at = line->end;
    return ORR_OK;
}

/* Leaves `line` at the first cells, or empty if the file ends before any. */
static orr_status read_preamble(orr_reader *reader, orr_line *line) {
    while (orr_next_line(&reader->lines, line)) {
        if (orr_peek(*line) == '#') {
            ORR_TRY(read_comment(reader, *line));
            line->at = line->end;
        } else if (orr_at_rle_field(*line)) {
            ORR_TRY(read_header(reader, line));
        }
        if (!orr_at_end(*line))
            break;
    }
    return ORR_OK;
}

static bool is_state_letter(char c) {
    return c >= 'A' && c < 'A' + ORR_RLE_LETTERS;
}

/* A Generations rule counts its states in a third part: "345/2/4", "B2S345C4" or "g4b2s345". */
static bool may_count_states(const char *rule) {
    uint32_t slashes = 0;
    bool after_c = false, after_g = false;
    for (; *rule && *rule != ':'; rule++) {
        slashes += *rule == '/';
        after_c |= orr_lower(*rule) == 'c' && orr_is_digit(rule[1]);
        after_g |= orr_lower(*rule) == 'g' && orr_is_digit(rule[1]);
    }
    return slashes >= 2 || after_g || (after_c && slashes == 0);
}

/* Whether B and O are b and o in capitals, and not states 2 and 15. */
static bool is_in_capitals(const char *rule, orr_line line, orr_lines lines) {
    bool has_o = false;
    if (may_count_states(rule))
        return false;
    do {
        if (orr_peek(line) == '#')
            continue;
        for (; !orr_at_end(line); line.at++) {
            char c = *line.at;
            if (c == '!')
                return has_o;
            if (orr_is_letter(c) && c != 'b' && c != 'B' && c != 'O')
                return false;
            has_o |= c == 'O';
        }
    } while (orr_next_line(&lines, &line));
    return has_o;
}

typedef struct cursor {
    int64_t x, y;
    int64_t count; /* its digits so far, which may go on in the next line */
    bool counting, in_capitals, finished;
} cursor;

static orr_status take_state(orr_reader *reader, bool in_capitals, orr_line *line, uint8_t *state) {
    orr_line written = *line;
    char tag = *line->at++;
    if (in_capitals)
        tag = orr_lower(tag);
    int value = -1;
    if (tag >= ORR_RLE_FIRST_PREFIX && tag <= ORR_RLE_LAST_PREFIX &&
        is_state_letter(orr_peek(*line)))
        value = (tag - ORR_RLE_FIRST_PREFIX + 1) * ORR_RLE_LETTERS + (*line->at++ - 'A' + 1);
    else if (is_state_letter(tag))
        value = tag - 'A' + 1;
    else if (tag == 'o' || tag == 'x') /* collections of syntheses mark some live cells with x */
        value = 1;
    else if (tag == 'b' || tag == '.')
        value = 0;

    if (value < 0 || value > UINT8_MAX)
        return ORR_FAIL(reader->error, ORR_BAD_DATA,
                        "expected RLE cells (a count, b, o, '.', A to X, pA to yO, '$' or the "
                        "closing '!'), but found %s",
                        orr_quote(written).text);
    *state = (uint8_t)value;
    return ORR_OK;
}

static orr_status check_reach(orr_reader *reader, int64_t cells) {
    if (cells > ORR_MAX_SIDE)
        return ORR_FAIL(reader->error, ORR_LIMIT, "a run reaches past the limit of %u cells a side",
                        ORR_MAX_SIDE);
    return ORR_OK;
}

/* Reads the tag that ends a run, and does what it says. */
static orr_status read_tag(orr_reader *reader, cursor *pen, orr_line *line) {
    int64_t count = pen->counting ? pen->count : 1;
    pen->count = 0;
    pen->counting = false;
    if (count == 0)
        return ORR_FAIL(reader->error, ORR_BAD_DATA,
                        "a count of 0 stands before %s; a live cell is the letter o",
                        orr_quote(*line).text);
    if (*line->at == '!') {
        pen->finished = true;
        return ORR_OK;
    }
    if (*line->at == '$') {
        line->at++;
        pen->x = 0;
        pen->y += count;
        return check_reach(reader, pen->y);
    }
    uint8_t state;
    ORR_TRY(take_state(reader, pen->in_capitals, line, &state));
    int64_t x = pen->x;
    pen->x += count;
    ORR_TRY(check_reach(reader, pen->x));
    return state ? orr_plot_run(&reader->plot, x, pen->y, count, state, reader->error) : ORR_OK;
}

/* A soup is nearly all runs of b and o with at most one digit, in an order that no branch predictor
 * can learn. This gathers up to a word of them with arithmetic in place of branches. */
static orr_status read_short_runs(orr_reader *reader, cursor *pen, orr_line *line) {
    enum { DEAD = 1, ALIVE = 2, LONGEST = 9 };
    static const uint8_t tags[256] = {['b'] = DEAD, ['o'] = ALIVE};
    const uint8_t *at = (const uint8_t *)line->at, *last = (const uint8_t *)line->end - 1;
    uint64_t bits = 0;
    uint32_t cells = 0;
    while (at < last && cells + LONGEST < 64) {
        uint32_t beyond_one = at[0] - (uint32_t)'1';
        uint32_t has_digit = beyond_one < LONGEST;
        uint32_t tag = tags[at[has_digit]];
        if (!tag)
            break;
        uint32_t count = 1 + beyond_one * has_digit;
        uint64_t first = (uint64_t)(tag == ALIVE) << cells;
        bits |= (first << count) - first;
        cells += count;
        at += 1 + has_digit;
    }
    line->at = (const char *)at;
    int64_t x = pen->x;
    pen->x += cells;
    ORR_TRY(check_reach(reader, pen->x));
    return orr_plot_bits(&reader->plot, x, pen->y, bits, reader->error);
}

static orr_status read_runs(orr_reader *reader, cursor *pen, orr_line line) {
    while (!orr_at_end(line) && !pen->finished) {
        if (!pen->counting)
            ORR_TRY(read_short_runs(reader, pen, &line));
        char next = orr_peek(line);
        if (orr_is_digit(next)) {
            line.at++;
            pen->counting = true;
            pen->count = 10 * pen->count + (next - '0');
            ORR_TRY(check_reach(reader, pen->count));
        } else if (orr_is_blank(next)) {
            line.at++;
        } else if (!orr_at_end(line)) {
            ORR_TRY(read_tag(reader, pen, &line));
        }
    }
    return ORR_OK;
}

orr_status orr_read_rle(orr_reader *reader) {
    orr_line line = {0};
    reader->has_box = true;
    ORR_TRY(read_preamble(reader, &line));
    cursor pen = {.in_capitals = is_in_capitals(reader->pattern->rule, line, reader->lines)};
    do {
        if (orr_peek(line) != '#')
            ORR_TRY(read_runs(reader, &pen, line));
        if (pen.finished)
            return ORR_OK;
    } while (orr_next_line(&reader->lines, &line));
    return ORR_FAIL(reader->error, ORR_BAD_DATA,
                    "the file is cut off: it ends without the '!' that closes an RLE pattern");
}
