#include "sim/sweep/levels.h"

#include "base/number.h"
#include "base/size.h"
#include "io/encoding.h"
#include "sim/automaton/models.h"
#include "sim/settings.h"
#include "sim/sweep/latin.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_BYTES = 64 << 20 }; /* of a file of values */

typedef struct reader {
    const orr_model *model;
    const orr_parameter *parameter;
    uint64_t samples;
    orr_level_set *levels;
    orr_error *error;
} reader;

static size_t word_count(const orr_level_set *levels) {
    return levels->starts.size / sizeof(size_t);
}

static const char *word(const orr_level_set *levels, uint64_t index) {
    size_t start;
    memcpy(&start, levels->starts.data + index * sizeof start, sizeof start);
    return levels->words.data + start;
}

static void append_trimmed(orr_text *text, orr_line piece) {
    orr_skip(&piece, "");
    while (!orr_at_end(piece) && orr_is_blank(piece.end[-1]))
        piece.end--;
    orr_text_append(text, piece.at, (size_t)(piece.end - piece.at));
    orr_text_append(text, "", 1);
}

static orr_status add_word(const reader *at, orr_line piece) {
    orr_level_set *levels = at->levels;
    if (word_count(levels) == ORR_MAX_LEVELS)
        return ORR_FAIL(at->error, ORR_INVALID, "%s is past the limit of %u values",
                        at->parameter->name, ORR_MAX_LEVELS);
    orr_text_append(&levels->starts, &levels->words.size, sizeof levels->words.size);
    append_trimmed(&levels->words, piece);
    ORR_TRY(orr_text_check(&levels->starts, at->error));
    return orr_text_check(&levels->words, at->error);
}

static orr_status add_words(const reader *at, const char *text, const char *separator) {
    for (size_t size;; text += size + 1) {
        size = strcspn(text, separator);
        ORR_TRY(add_word(at, (orr_line){text, text + size}));
        if (text[size] == '\0')
            return ORR_OK;
    }
}

/* The one parameter that is text is an automaton's rule. */
static orr_status check(const reader *at, const char *text, double *number) {
    orr_value value = {0};
    ORR_TRY(orr_value_read(at->parameter, text, &value, at->error));
    *number = value.number;
    if (at->parameter->kind != ORR_PARAMETER_TEXT)
        return ORR_OK;
    uint32_t dimensions = orr_dimensions_of(at->model);
    orr_rule rule;
    orr_bounds bounds;
    return orr_rule_parse(text, dimensions, &rule, dimensions == 2 ? &bounds : NULL, at->error) ==
                   ORR_OK
               ? ORR_OK
               : ORR_INVALID;
}

static orr_status read_list(const reader *at, const char *text) {
    ORR_TRY(add_words(at, text, ","));
    at->levels->count = word_count(at->levels);
    for (uint64_t i = 0; i < at->levels->count; i++) {
        double unused;
        if (word(at->levels, i)[0] == '\0')
            return ORR_FAIL(at->error, ORR_INVALID, "%s=%.100s: value %" PRIu64 " is empty",
                            at->parameter->name, text, i + 1);
        if (check(at, word(at->levels, i), &unused) == ORR_OK)
            continue;
        if (at->parameter->kind == ORR_PARAMETER_TEXT && at->levels->count > 1)
            orr_error_append(at->error, ". Values with commas go in a file, one a line: %s=@FILE",
                             at->parameter->name);
        return ORR_INVALID;
    }
    return ORR_OK;
}

/* A spreadsheet puts quotes around a value with a comma. */
static orr_line unquoted(orr_line line) {
    bool quoted = line.end - line.at >= 2 && *line.at == '"' && line.end[-1] == '"';
    return quoted ? (orr_line){line.at + 1, line.end - 1} : line;
}

static orr_status read_lines(const reader *at, orr_lines lines) {
    orr_level_set *levels = at->levels;
    for (orr_line line; orr_next_line(&lines, &line);) {
        double unused;
        if (orr_at_end(line) || orr_peek(line) == '#')
            continue;
        ORR_TRY(add_word(at, unquoted(line)));
        if (check(at, word(levels, levels->count++), &unused) != ORR_OK) {
            orr_error_prepend(at->error, "line %" PRIu64 ": ", lines.number);
            orr_error_append(at->error, ". The file has a value a line, and # before a remark");
            return ORR_BAD_DATA;
        }
    }
    return levels->count > 0 ? ORR_OK : ORR_FAIL(at->error, ORR_BAD_DATA, "it has no values");
}

static orr_status read_file(const reader *at, const char *name, orr_span file) {
    orr_text copy = {0};
    orr_lines lines;
    orr_status status =
        file.size > MOST_BYTES
            ? ORR_FAIL(at->error, ORR_LIMIT, "it is past the limit of %s",
                       orr_in_bytes(MOST_BYTES).text)
            : orr_decode_text(file.data ? file : (orr_span){"", 0}, &copy, &lines, at->error);
    if (status == ORR_OK)
        status = read_lines(at, lines);
    if (status != ORR_OK)
        orr_error_prepend(at->error, "%.200s: ", name);
    orr_text_free(&copy);
    return status;
}

/* An elementary rule is text, and also a whole number. */
static orr_status read_end(const reader *at, size_t index, double *number) {
    const char *text = word(at->levels, index);
    ORR_TRY(check(at, text, number));
    if (at->parameter->kind == ORR_PARAMETER_TEXT && !orr_parse_real(text, number))
        return ORR_FAIL(at->error, ORR_INVALID, "the ends of a range are plain numbers");
    return ORR_OK;
}

static orr_status read_count(const reader *at) {
    orr_level_set *levels = at->levels;
    uint64_t span = orr_ruler_span(levels->ruler);
    if (!orr_parse_unsigned(word(levels, 2), &levels->count) || levels->count == 0 ||
        levels->count > ORR_MAX_LEVELS)
        return ORR_FAIL(at->error, ORR_INVALID,
                        "COUNT in LOW:HIGH:COUNT is how many values there are, from 1 to the limit "
                        "of %u",
                        ORR_MAX_LEVELS);
    if (levels->count == 1 && span > 0)
        return ORR_FAIL(at->error, ORR_INVALID, "both ends count, so COUNT is 2 or more");
    if (levels->count - 1 > span)
        return ORR_FAIL(at->error, ORR_INVALID, "the range has room for a COUNT of only %" PRIu64,
                        span + 1);
    return ORR_OK;
}

static orr_status read_range(const reader *at, const char *text) {
    orr_level_set *levels = at->levels;
    bool real = at->parameter->kind == ORR_PARAMETER_REAL;
    double from, to;
    levels->ranges = true;
    ORR_TRY(add_words(at, text, ":"));
    if (word_count(levels) > 3 || (word_count(levels) == 2 && at->samples == 0))
        return ORR_FAIL(at->error, ORR_INVALID,
                        "a range is LOW:HIGH:COUNT, or in a Latin hypercube also LOW:HIGH");
    ORR_TRY(read_end(at, 0, &from));
    ORR_TRY(read_end(at, 1, &to));
    levels->ruler = real ? orr_ruler_between(from, to) : (orr_ruler){(int64_t)from, (int64_t)to, 0};
    if (word_count(levels) == 3)
        return read_count(at);
    levels->count = real ? 0 : orr_ruler_span(levels->ruler) + 1;
    if (real && orr_ruler_span(levels->ruler) / ORR_UNITS_A_STRATUM < at->samples)
        return ORR_FAIL(at->error, ORR_INVALID, "the ends are too close for %" PRIu64 " samples",
                        at->samples);
    return ORR_OK;
}

static bool is_range(const reader *at, const char *text) {
    orr_parameter_kind kind = at->parameter->kind;
    bool numeric = kind == ORR_PARAMETER_WHOLE || kind == ORR_PARAMETER_REAL ||
                   (kind == ORR_PARAMETER_TEXT && orr_dimensions_of(at->model) == 1);
    return numeric && strchr(text, ':');
}

const char *orr_factor_file_name(const char *text) {
    const char *values = text ? strchr(text, '=') : NULL;
    if (!values)
        return NULL;
    values += 1 + strspn(values + 1, " \t");
    return *values == '@' ? values + 1 : NULL;
}

static orr_status find_parameter(reader *at, orr_line name) {
    orr_text text = {0};
    append_trimmed(&text, name);
    orr_status status = orr_text_check(&text, at->error);
    if (status == ORR_OK)
        status = orr_setting_find(at->model, (orr_setting){text.data, ""}, &at->levels->parameter,
                                  at->error);
    orr_text_free(&text);
    return status;
}

orr_status orr_levels_read(const orr_factor *factor, const orr_model *model, uint64_t samples,
                           orr_level_set *levels, orr_error *error) {
    reader at = {.model = model, .samples = samples, .levels = levels, .error = error};
    const char *text = factor->text ? factor->text : "", *equals = strchr(text, '=');
    *levels = (orr_level_set){0};
    if (!equals)
        return ORR_FAIL(error, ORR_INVALID,
                        "`%.100s`: to vary a parameter, give NAME=A,B,C or NAME=LOW:HIGH:COUNT or "
                        "NAME=@FILE",
                        text);
    ORR_TRY(find_parameter(&at, (orr_line){text, equals}));
    at.parameter = &model->parameters[levels->parameter];
    const char *file_name = orr_factor_file_name(text);
    if (file_name)
        return read_file(&at, file_name, factor->file);
    if (!is_range(&at, equals + 1))
        return read_list(&at, equals + 1);
    orr_status status = read_range(&at, equals + 1);
    if (status != ORR_OK)
        orr_error_prepend(error, "%.100s: ", text);
    return status;
}

void orr_levels_free(orr_level_set *levels) {
    orr_text_free(&levels->words);
    orr_text_free(&levels->starts);
}

static bool same_number(const char *a, const char *b) {
    double first, second;
    return orr_parse_real(a, &first) && orr_parse_real(b, &second) && first == second;
}

const char *orr_level_text(const orr_level_set *levels, uint64_t index, orr_numeral *room) {
    if (!levels->ranges)
        return word(levels, index);
    *room = orr_ruler_print(levels->ruler, orr_ruler_mark(levels->ruler, index, levels->count));
    if (index > 0 && index < levels->count - 1)
        return room->text;
    /* An end may have more digits than the ruler. */
    const char *typed = word(levels, index > 0);
    return same_number(typed, room->text) ? room->text : typed;
}
