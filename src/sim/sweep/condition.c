#include "sim/sweep/condition.h"

#include "base/number.h"
#include "base/size.h"
#include "base/suggest.h"
#include "io/lines.h"

#include <string.h>

enum { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8 };

/* The longer signs come first. */
static const struct {
    const char *sign;
    unsigned outcomes;
} comparisons[] = {{"==", EQUAL},        {"!=", LESS | GREATER | UNORDERED},
                   {"<=", LESS | EQUAL}, {">=", GREATER | EQUAL},
                   {"<", LESS},          {">", GREATER},
                   {"=", EQUAL}};

static const char punctuation[] = "()<>=!&|";

typedef struct parser {
    orr_line rest;
    const orr_model *model;
    orr_condition *made;
    size_t comparisons;
    orr_error *error;
} parser;

static orr_status expected(const parser *at, const char *what) {
    return ORR_FAIL(at->error, ORR_INVALID, "expected %s at %s; a condition is like `%s == 0`",
                    what, orr_at_end(at->rest) ? "the end" : orr_quote(at->rest).text,
                    at->model->statistic_count > 0 ? at->model->statistics[0] : "step");
}

static orr_status look_up(const parser *at, const char *name, orr_comparand *operand) {
    const orr_model *model = at->model;
    orr_suggestion suggestion = {.given = name};
    bool found = orr_same_word(name, "step");
    operand->kind = ORR_THE_STEP;
    for (size_t i = 0; i < model->statistic_count; i++) {
        const char *known = model->statistics[i];
        if (strcmp(name, known) == 0 || (!found && orr_same_word(name, known))) {
            *operand = (orr_comparand){.kind = ORR_A_STATISTIC, .statistic = i};
            found = true;
        }
        orr_suggest(&suggestion, known);
    }
    if (found)
        return ORR_OK;
    orr_suggest(&suggestion, "step");
    return ORR_FAIL(at->error, ORR_INVALID, "%s has no statistic `%s`; the nearest is `%s`",
                    model->name, name, suggestion.nearest);
}

static orr_status read_operand(parser *at, orr_comparand *operand) {
    orr_line rest = at->rest, word = orr_take_until(&rest, punctuation);
    char text[128] = {0};
    size_t size = (size_t)(word.end - word.at);
    int64_t whole;
    if (size == 0 || size >= sizeof text)
        return expected(at, "a statistic or a number");
    memcpy(text, word.at, size);
    if (!orr_next_is_any(word, "0123456789+-."))
        ORR_TRY(look_up(at, text, operand));
    else if (orr_parse_signed(text, &whole))
        operand->number = (double)whole;
    else if (!orr_parse_real(text, &operand->number))
        return expected(at, "a number");
    at->rest = rest;
    orr_skip(&at->rest, "");
    return ORR_OK;
}

static orr_status read_comparison(parser *at) {
    orr_clause clause = {.kind = ORR_COMPARE};
    if (++at->comparisons > ORR_MOST_COMPARISONS)
        return ORR_FAIL(at->error, ORR_INVALID, "it is past the limit of %d comparisons",
                        ORR_MOST_COMPARISONS);
    ORR_TRY(read_operand(at, &clause.left));
    for (size_t i = 0; clause.outcomes == 0 && i < ORR_COUNT(comparisons); i++)
        if (orr_take(&at->rest, comparisons[i].sign))
            clause.outcomes = comparisons[i].outcomes;
    if (clause.outcomes == 0)
        return expected(at, "one of == != < <= > >=");
    ORR_TRY(read_operand(at, &clause.right));
    at->made->clauses[at->made->count++] = clause;
    return ORR_OK;
}

static orr_status read_alternatives(parser *at, unsigned depth);

// NOLINTNEXTLINE(misc-no-recursion): no deeper than ORR_DEEPEST_BRACKETS
static orr_status read_term(parser *at, unsigned depth) {
    if (!orr_take(&at->rest, "("))
        return read_comparison(at);
    if (depth == ORR_DEEPEST_BRACKETS)
        return ORR_FAIL(at->error, ORR_INVALID, "its brackets are past the limit of %d deep",
                        ORR_DEEPEST_BRACKETS);
    ORR_TRY(read_alternatives(at, depth + 1));
    return orr_take(&at->rest, ")") ? ORR_OK : expected(at, "`and`, `or` or `)`");
}

// NOLINTNEXTLINE(misc-no-recursion)
static orr_status read_conjunction(parser *at, unsigned depth) {
    ORR_TRY(read_term(at, depth));
    while (orr_take_word(&at->rest, "and") || orr_take(&at->rest, "&&")) {
        ORR_TRY(read_term(at, depth));
        at->made->clauses[at->made->count++] = (orr_clause){.kind = ORR_BOTH};
    }
    return ORR_OK;
}

// NOLINTNEXTLINE(misc-no-recursion)
static orr_status read_alternatives(parser *at, unsigned depth) {
    ORR_TRY(read_conjunction(at, depth));
    while (orr_take_word(&at->rest, "or") || orr_take(&at->rest, "||")) {
        ORR_TRY(read_conjunction(at, depth));
        at->made->clauses[at->made->count++] = (orr_clause){.kind = ORR_EITHER};
    }
    return ORR_OK;
}

orr_status orr_condition_read(const char *text, const orr_model *model, orr_condition *condition,
                              orr_error *error) {
    parser at = {{text, text + strlen(text)}, model, condition, 0, error};
    condition->count = 0;
    orr_skip(&at.rest, "");
    orr_status status = read_alternatives(&at, 0);
    if (status == ORR_OK && !orr_at_end(at.rest))
        status = expected(&at, "`and` or `or`");
    if (status != ORR_OK)
        orr_error_prepend(error, "the condition `%.200s`: ", text);
    return status;
}

static double value_of(const orr_comparand *operand, uint64_t step, const double *statistics) {
    return operand->kind == ORR_A_STATISTIC ? statistics[operand->statistic]
           : operand->kind == ORR_THE_STEP  ? (double)step
                                            : operand->number;
}

static unsigned outcome_of(double left, double right) {
    return left < right ? LESS : left > right ? GREATER : left == right ? EQUAL : UNORDERED;
}

bool orr_condition_holds(const orr_condition *condition, uint64_t step, const double *statistics) {
    uint64_t truths = 0; /* a stack, whose top is the lowest bit */
    for (size_t i = 0; i < condition->count; i++) {
        const orr_clause *clause = &condition->clauses[i];
        if (clause->kind == ORR_COMPARE) {
            unsigned outcome = outcome_of(value_of(&clause->left, step, statistics),
                                          value_of(&clause->right, step, statistics));
            truths = truths << 1 | ((clause->outcomes & outcome) != 0);
        } else if (clause->kind == ORR_BOTH) {
            truths = truths >> 1 & (truths | ~(uint64_t)1);
        } else {
            truths = truths >> 1 | (truths & 1);
        }
    }
    return truths & 1;
}
