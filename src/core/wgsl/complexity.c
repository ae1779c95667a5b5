#include "core/wgsl/complexity.h"

#include "base/size.h"
#include "core/wgsl/layout.h"
#include "core/wgsl/limits.h"

#include <stdlib.h>

/* Of a declaration at module scope, together with all that it refers to. */
typedef struct measure {
    enum { UNSEEN, OPEN, MEASURED } state;
    uint32_t depth, branches;
    uint64_t inlined_tokens;
} measure;

typedef struct checker {
    orr_wgsl_module *module;
    measure *measures;
} checker;

static bool opens_template(const orr_wgsl_token *at) {
    return at->kind == '<' && at[-1].kind == ORR_WGSL_NAME && at[1].kind != '<' &&
           at[1].kind != '=';
}

/* A chain of n operators is a tree n deep. A list's items are side by side, so tables are free. */
static orr_status check_expressions(const orr_wgsl_token *at, const orr_wgsl_token *end,
                                    uint64_t *deepest, orr_error *error) {
    uint64_t marks = 0, deepest_inside = 0, templates = 0;
    for (*deepest = 0; at < end; at = orr_wgsl_after(at)) {
        uint64_t inside = 0;
        if (at->span > 0)
            ORR_TRY(check_expressions(at + 1, at + at->span, &inside, error));
        if (at->kind == ';' || at->kind == '{' || (at->kind == ',' && templates == 0)) {
            marks = deepest_inside = templates = 0;
            continue;
        }
        templates += opens_template(at);
        templates -= at->kind == '>' && templates > 0;
        marks += at->kind != ORR_WGSL_NAME && at->kind != ORR_WGSL_NUMBER;
        deepest_inside = orr_max(deepest_inside, inside);
        *deepest = orr_max(*deepest, marks + deepest_inside);
        if (*deepest > ORR_WGSL_MAX_OPERATORS)
            return ORR_WGSL_FAIL(error, at, ORR_LIMIT,
                                 "this expression has more than the limit of %d operators; split "
                                 "it with `let`",
                                 ORR_WGSL_MAX_OPERATORS);
    }
    return ORR_OK;
}

/* NULL unless the token is a use of something at module scope. */
static const orr_wgsl_declaration *global_used(const checker *c, const orr_wgsl_token *at) {
    const orr_wgsl_declaration *d = orr_wgsl_meaning(c->module, at);
    return d && !d->scope_end && d->name != at ? d : NULL;
}

static measure *measure_of(const checker *c, const orr_wgsl_declaration *d) {
    return &c->measures[d - c->module->declarations];
}

typedef struct branch_count {
    uint32_t returns; /* so far in the function */
    uint32_t deepest;
} branch_count;

/* Code that looks flat is nested for the compiler: each `else if` and `case` lies inside the one
 * before, and all that follows a `return` lies inside a test that it was not taken. */
static orr_status check_branches(const checker *c, const orr_wgsl_token *open, uint32_t above,
                                 branch_count *count) {
    uint32_t chain = 0;
    for (const orr_wgsl_token *at = open + 1; at < open + open->span; at++) {
        if (orr_wgsl_is(at, "else") || orr_wgsl_is(at, "case") || orr_wgsl_is(at, "default"))
            chain++;
        else if (at[-1].kind == '}')
            chain = 0;
        count->returns += orr_wgsl_is(at, "return");

        const orr_wgsl_declaration *used = global_used(c, at);
        uint32_t here = above + chain + count->returns + (used ? measure_of(c, used)->branches : 0);
        if (here > ORR_WGSL_MAX_BRANCHES)
            return ORR_WGSL_FAIL(c->module->error, at, ORR_LIMIT,
                                 "more than the limit of %d `else if`, `case` and `return` lead "
                                 "here; look the answer up in an array, or halve the range at "
                                 "each `if`",
                                 ORR_WGSL_MAX_BRANCHES);
        count->deepest = (uint32_t)orr_max(count->deepest, here);
        if (at->kind == '{') {
            ORR_TRY(check_branches(c, at, above + chain + 1, count));
            at += at->span;
        }
    }
    return ORR_OK;
}

/* `above` counts the declarations whose measuring waits on this one. */
static orr_status check_declaration(const checker *c, const orr_wgsl_declaration *d,
                                    uint32_t above) {
    orr_error *error = c->module->error;
    measure *own = measure_of(c, d);
    *own = (measure){.state = OPEN, .depth = 1};
    for (const orr_wgsl_token *at = d->first; at < d->last; at++) {
        own->inlined_tokens++;
        const orr_wgsl_declaration *used = global_used(c, at);
        if (!used)
            continue;
        const measure *other = measure_of(c, used);
        if (other->state == OPEN)
            return ORR_WGSL_FAIL(error, at, ORR_INVALID,
                                 "`%.*s` depends on itself, and WGSL has no recursion",
                                 ORR_WGSL_TEXT(at));
        if (above + 1 + orr_max(other->depth, 1) > ORR_WGSL_MAX_DEPTH)
            return ORR_WGSL_FAIL(error, at, ORR_LIMIT,
                                 "`%.*s` is in a chain of declarations longer than the limit of "
                                 "%d; merge some",
                                 ORR_WGSL_TEXT(at), ORR_WGSL_MAX_DEPTH);
        if (other->state == UNSEEN)
            ORR_TRY(check_declaration(c, used, above + 1));
        own->depth = (uint32_t)orr_max(own->depth, other->depth + 1);
        if (used->kind == ORR_WGSL_FUNCTION)
            own->inlined_tokens += other->inlined_tokens;
        if (own->inlined_tokens > ORR_WGSL_MAX_INLINED)
            return ORR_WGSL_FAIL(error, at, ORR_LIMIT,
                                 "with its calls inlined, `%.*s` passes the limit of %d tokens; "
                                 "make repeated calls from a loop",
                                 ORR_WGSL_TEXT(d->name), ORR_WGSL_MAX_INLINED);
    }
    branch_count count = {0};
    if (d->kind == ORR_WGSL_FUNCTION)
        ORR_TRY(check_branches(c, d->value, 0, &count));
    own->branches = count.deepest;
    own->state = MEASURED;
    return ORR_OK;
}

static bool holds_values(const orr_wgsl_declaration *d) {
    return d->kind == ORR_WGSL_FUNCTION || d->kind == ORR_WGSL_CONST ||
           (d->space && orr_wgsl_is(d->space, "private"));
}

/* A pointer is small, and stepping over it skips the type that it points to. */
static bool starts_compound_type(const orr_wgsl_module *module, const orr_wgsl_token *at) {
    const orr_wgsl_declaration *d = orr_wgsl_meaning(module, at);
    if (d)
        return d->kind == ORR_WGSL_STRUCT || d->kind == ORR_WGSL_ALIAS;
    return at[1].kind == '<' && at[-1].kind != '.' &&
           (orr_wgsl_is(at, "array") || orr_wgsl_is(at, "ptr"));
}

static orr_status check_values(orr_wgsl_module *module, const orr_wgsl_declaration *d) {
    for (const orr_wgsl_token *at = d->name + 1; at < d->last;) {
        const orr_wgsl_token *type = at;
        orr_wgsl_layout layout = {0};
        if (starts_compound_type(module, at))
            ORR_TRY(orr_wgsl_lay_out(module, &at, &layout));
        else
            at++;
        if (layout.size > ORR_WGSL_MAX_VALUE)
            return ORR_WGSL_FAIL(module->error, type, ORR_LIMIT,
                                 "each invocation would hold %s here, past the limit of %s; keep "
                                 "it in a `var<storage>`",
                                 orr_in_bytes(layout.size).text,
                                 orr_in_bytes(ORR_WGSL_MAX_VALUE).text);
    }
    return ORR_OK;
}

static orr_status check_declarations(const checker *c) {
    for (size_t i = 0; i < c->module->global_count; i++) {
        const orr_wgsl_declaration *d = &c->module->declarations[i];
        if (c->measures[i].state == UNSEEN)
            ORR_TRY(check_declaration(c, d, 0));
        if (d->reached && holds_values(d))
            ORR_TRY(check_values(c->module, d));
    }
    return ORR_OK;
}

orr_status orr_wgsl_check_complexity(orr_wgsl_module *module) {
    uint64_t deepest;
    ORR_TRY(check_expressions(module->tokens, module->tokens + module->token_count, &deepest,
                              module->error));
    checker c = {module, calloc(module->global_count + 1, sizeof(measure))};
    orr_status status = c.measures ? check_declarations(&c) : ORR_OUT_OF_MEMORY(module->error);
    free(c.measures);
    return status;
}
