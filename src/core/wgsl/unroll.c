#include "core/wgsl/unroll.h"

#include "base/size.h"
#include "core/wgsl/constant.h"
#include "core/wgsl/limits.h"

typedef struct unroller {
    orr_wgsl_module module;
    orr_text *out;
    size_t out_start;
    uint64_t copies;
} unroller;

typedef struct loop {
    orr_wgsl_declaration *counter;
    const orr_wgsl_token *bound, *bound_end;
    const orr_wgsl_token *open, *close; /* the braces of the body */
} loop;

static const char *end_of(const orr_wgsl_token *token) {
    return token->text + token->size;
}

static bool is_marked_loop(const orr_wgsl_token *at) {
    if (!orr_wgsl_is(at, "for") || at[1].kind != '(' || orr_wgsl_after(&at[1])->kind != '{')
        return false;
    const char *comment = end_of(orr_wgsl_after(&at[1]));
    comment += strspn(comment, " \t");
    if (strncmp(comment, "//", 2) != 0)
        return false;
    const char *word = comment + 2 + strspn(comment + 2, " \t");
    return strncmp(word, "unroll", 6) == 0 && strchr(" \t\r\n:;,.", word[6]);
}

static bool take_counter(const orr_wgsl_token **at, const loop *l) {
    return orr_wgsl_same((*at)++, l->counter->name);
}

/* False unless the header is `(var NAME = FIRST; NAME < BOUND; NAME++)`. */
static bool read_header(const orr_wgsl_module *module, const orr_wgsl_token *keyword, loop *l) {
    l->open = orr_wgsl_after(&keyword[1]);
    l->close = l->open + l->open->span;
    if (!orr_wgsl_is(&keyword[2], "var"))
        return false;
    l->counter = orr_wgsl_meaning(module, &keyword[3]);
    if (!l->counter || l->counter->first != &keyword[2] || !l->counter->value)
        return false;
    const orr_wgsl_token *at = l->counter->last + 1;
    if (!take_counter(&at, l) || !orr_wgsl_take(&at, "<") || at->kind == '=' || at->kind == '<')
        return false;
    l->bound = at;
    at = l->bound_end = orr_wgsl_find(at, ";");
    return orr_wgsl_take(&at, ";") && take_counter(&at, l) && orr_wgsl_take(&at, "++") &&
           at->kind == ')';
}

/* The last token of the loop or switch that starts at `keyword`. */
static const orr_wgsl_token *end_of_statement(const orr_wgsl_token *keyword) {
    const orr_wgsl_token *body = orr_wgsl_find(keyword, "{;");
    return body + body->span;
}

static orr_status refuse_jumps(const loop *l, orr_error *error) {
    const orr_wgsl_token *switch_end = l->open;
    for (const orr_wgsl_token *at = l->open; at < l->close; at++) {
        if (orr_wgsl_is(at, "for") || orr_wgsl_is(at, "while") || orr_wgsl_is(at, "loop"))
            at = end_of_statement(at);
        else if (orr_wgsl_is(at, "switch") && at > switch_end)
            switch_end = end_of_statement(at);
        else if (orr_wgsl_is(at, "continue") || (orr_wgsl_is(at, "break") && at > switch_end))
            return ORR_WGSL_FAIL(error, at, ORR_INVALID,
                                 "an unrolled loop cannot `%.*s`; use `if`, or drop `// unroll`",
                                 ORR_WGSL_TEXT(at));
    }
    return ORR_OK;
}

static orr_status read_loop(const orr_wgsl_module *module, const orr_wgsl_token *keyword, loop *l) {
    if (!read_header(module, keyword, l))
        return ORR_WGSL_FAIL(module->error, keyword, ORR_INVALID,
                             "a loop to unroll must have the form "
                             "`for (var i = FIRST; i < BOUND; i++)`");
    return ORR_OK;
}

static orr_status count_trips(unroller *u, const loop *l, orr_wgsl_integer *first, int64_t *trips) {
    orr_error *error = u->module.error;
    const orr_wgsl_token *at = l->bound;
    orr_wgsl_integer bound;
    ORR_TRY(orr_wgsl_initial_value(&u->module, l->counter, first));
    ORR_TRY(orr_wgsl_evaluate(&u->module, &at, &bound));
    if (at != l->bound_end)
        return ORR_WGSL_EXPECTED(error, at, "`;`");
    if (first->type == ORR_WGSL_BOOLEAN ||
        (bound.type != first->type && bound.type != ORR_WGSL_ABSTRACT))
        return ORR_WGSL_FAIL(error, l->bound, ORR_INVALID,
                             "`%.*s` and its bound must be both u32 or both i32",
                             ORR_WGSL_TEXT(l->counter->name));
    *trips = bound.value > first->value ? bound.value - first->value : 0;
    u->copies += orr_max((uint64_t)*trips, 1);
    if (u->copies > ORR_WGSL_MAX_COPIES)
        return ORR_WGSL_FAIL(error, l->open, ORR_LIMIT,
                             "unrolling makes more than the limit of %d copies; leave an outer "
                             "loop rolled",
                             ORR_WGSL_MAX_COPIES);
    return ORR_OK;
}

/* What lies before a token: as written, or else as one space, which takes comments out. */
static void copy_gap(unroller *u, const orr_wgsl_token *token, bool verbatim) {
    const char *gap = end_of(token - 1);
    if (verbatim)
        orr_text_append(u->out, gap, (size_t)(token->text - gap));
    else if (gap != token->text)
        orr_text_add(u->out, " ");
}

static void copy_line_breaks(unroller *u, const orr_wgsl_token *from, const orr_wgsl_token *to) {
    for (uint32_t line = from->line; line < to->line; line++)
        orr_text_add(u->out, "\n");
}

static orr_status copy_tokens(unroller *u, const orr_wgsl_token *from, const orr_wgsl_token *to,
                              bool verbatim);

static orr_status copy_loop(unroller *u, const orr_wgsl_token *keyword, const loop *l,
                            bool verbatim) {
    orr_wgsl_declaration *counter = l->counter;
    int64_t trips;
    ORR_TRY(count_trips(u, l, &counter->constant, &trips));
    if (verbatim)
        copy_line_breaks(u, keyword, trips > 0 ? l->open : l->close);
    counter->known = true;
    for (int64_t trip = 0; trip < trips; trip++, counter->constant.value++) {
        orr_text_printf(u->out,
                        counter->constant.type == ORR_WGSL_UNSIGNED ? "%s{ const %.*s = %lldu;"
                                                                    : "%s{ const %.*s = i32(%lld);",
                        trip > 0 ? " " : "", ORR_WGSL_TEXT(counter->name),
                        (long long)counter->constant.value);
        ORR_TRY(copy_tokens(u, l->open + 1, l->close, verbatim && trip == 0));
        if (u->out->size - u->out_start > ORR_WGSL_MAX_SOURCE)
            return ORR_WGSL_FAIL(u->module.error, keyword, ORR_LIMIT,
                                 "unrolling takes the source past the limit of %s; leave an outer "
                                 "loop rolled",
                                 orr_in_bytes(ORR_WGSL_MAX_SOURCE).text);
    }
    counter->known = false;
    return ORR_OK;
}

/* Includes `to`. Recursion is as deep as the brackets, which are limited. */
static orr_status copy_tokens(unroller *u, const orr_wgsl_token *from, const orr_wgsl_token *to,
                              bool verbatim) {
    for (const orr_wgsl_token *at = from; at <= to; at++) {
        copy_gap(u, at, verbatim);
        if (is_marked_loop(at)) {
            loop l;
            ORR_TRY(read_loop(&u->module, at, &l));
            ORR_TRY(copy_loop(u, at, &l, verbatim));
            at = l.close;
            continue;
        }
        /* A local constant may depend on a counter, so each copy has its own value. */
        orr_wgsl_declaration *d = orr_wgsl_meaning(&u->module, at);
        if (d && d->name == at && d->scope_end)
            d->known = false;
        orr_text_append(u->out, at->text, at->size);
    }
    return orr_text_check(u->out, u->module.error);
}

static orr_status unroll(unroller *u, const char *source) {
    const orr_wgsl_token *first = u->module.tokens, *end = first + u->module.token_count;
    /* Ahead of copying, which never sees the inside of a loop with no trips. */
    for (const orr_wgsl_token *at = first; at < end; at++) {
        if (is_marked_loop(at)) {
            loop l;
            ORR_TRY(read_loop(&u->module, at, &l));
            ORR_TRY(refuse_jumps(&l, u->module.error));
        }
    }
    orr_text_append(u->out, source, (size_t)(end_of(first) - source));
    return copy_tokens(u, first + 1, end, true);
}

orr_status orr_wgsl_unroll(const char *source, orr_text *out, orr_error *error) {
    source = orr_wgsl_skip_byte_order_mark(source);
    if (!strstr(source, "unroll")) {
        orr_text_add(out, source);
        return orr_text_check(out, error);
    }
    unroller u = {.out = out, .out_start = out->size};
    orr_status status = orr_wgsl_module_read(&u.module, source, error);
    u.module.refuses_overrides = true;
    if (status == ORR_OK)
        status = unroll(&u, source);
    orr_wgsl_module_free(&u.module);
    return status;
}
