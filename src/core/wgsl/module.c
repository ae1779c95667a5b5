#include "core/wgsl/module.h"

#include "base/size.h"
#include "core/wgsl/limits.h"

#include <stdlib.h>

static const char *const keywords[] = {
    [ORR_WGSL_CONST] = "const", [ORR_WGSL_OVERRIDE] = "override", [ORR_WGSL_VAR] = "var",
    [ORR_WGSL_LET] = "let",     [ORR_WGSL_ALIAS] = "alias",       [ORR_WGSL_STRUCT] = "struct",
    [ORR_WGSL_FUNCTION] = "fn",
};

static bool is_keyword(const orr_wgsl_token *token, orr_wgsl_kind *kind) {
    for (size_t i = 0; i < ORR_COUNT(keywords); i++) {
        if (orr_wgsl_is(token, keywords[i])) {
            *kind = (orr_wgsl_kind)i;
            return true;
        }
    }
    return false;
}

static bool is_attribute(const orr_wgsl_token *at) {
    return at[0].kind == '@' && at[1].kind == ORR_WGSL_NAME;
}

static const orr_wgsl_token *after_attribute(const orr_wgsl_token *at) {
    return at[2].kind == '(' ? orr_wgsl_after(&at[2]) : &at[2];
}

const orr_wgsl_token *orr_wgsl_attribute(const orr_wgsl_token *first, const char *name) {
    for (const orr_wgsl_token *at = first; is_attribute(at); at = after_attribute(at))
        if (orr_wgsl_is(&at[1], name))
            return &at[2];
    return NULL;
}

const orr_wgsl_token *orr_wgsl_skip_attributes(const orr_wgsl_token *first) {
    while (is_attribute(first))
        first = after_attribute(first);
    return first;
}

/* After the name of a struct or a function. */
static orr_status read_body(orr_wgsl_declaration *d, const orr_wgsl_token *at, orr_error *error) {
    if (d->kind == ORR_WGSL_FUNCTION) {
        if (at->kind != '(')
            return ORR_WGSL_EXPECTED(error, at, "`(`");
        at = orr_wgsl_find(at, "{;");
    }
    d->value = at;
    d->last = at + at->span;
    return orr_wgsl_expect(&at, "{", error);
}

/* Stops at the next declaration too, so that a forgotten semicolon is reported as that. */
static const orr_wgsl_token *end_of_clause(const orr_wgsl_token *at, char mark) {
    orr_wgsl_kind kind;
    while (at->kind != mark && !strchr(";@{})]", at->kind) && !is_keyword(at, &kind))
        at = orr_wgsl_after(at);
    return at;
}

/* After any other name: [: type] [= value] ; */
static orr_status read_clauses(orr_wgsl_declaration *d, const orr_wgsl_token *at,
                               orr_error *error) {
    if (orr_wgsl_take(&at, ":")) {
        d->type = at;
        at = end_of_clause(at, '=');
    }
    if (orr_wgsl_take(&at, "=")) {
        d->value = at;
        at = end_of_clause(at, ';');
    }
    if (!d->value && d->kind != ORR_WGSL_VAR && d->kind != ORR_WGSL_OVERRIDE)
        return ORR_WGSL_EXPECTED(error, at, "`=`");
    if (!d->value && !d->type)
        return ORR_WGSL_EXPECTED(error, at, "`:` or `=`");
    if (at->kind != ';')
        return ORR_WGSL_FAIL(error, at - 1, ORR_INVALID,
                             "expected `;` to end the declaration of `%.*s`",
                             ORR_WGSL_TEXT(d->name));
    d->last = at;
    return ORR_OK;
}

orr_status orr_wgsl_declare(orr_wgsl_module *module, const orr_wgsl_token *first,
                            orr_wgsl_declaration **declared) {
    const orr_wgsl_token *at = orr_wgsl_skip_attributes(first);
    orr_wgsl_kind kind;
    if (!is_keyword(at, &kind))
        return ORR_WGSL_EXPECTED(module->error, at, "a declaration such as `fn`, `var` or `const`");
    at++;
    orr_wgsl_declaration *d = *declared = &module->declarations[module->declaration_count++];
    *d = (orr_wgsl_declaration){.kind = kind, .first = first};
    if (kind == ORR_WGSL_VAR && orr_wgsl_take(&at, "<")) {
        d->space = at;
        while (at->kind == ORR_WGSL_NAME || at->kind == ',')
            at++;
        ORR_TRY(orr_wgsl_expect(&at, ">", module->error));
    }
    if (at->kind != ORR_WGSL_NAME || is_keyword(at, &kind))
        return ORR_WGSL_EXPECTED(module->error, at, "a name");
    d->name = at++;
    bool has_body = d->kind == ORR_WGSL_STRUCT || d->kind == ORR_WGSL_FUNCTION;
    return has_body ? read_body(d, at, module->error) : read_clauses(d, at, module->error);
}

static bool declares_nothing(const orr_wgsl_token *at) {
    return at->kind == ';' || orr_wgsl_is(at, "enable") || orr_wgsl_is(at, "requires") ||
           orr_wgsl_is(at, "diagnostic") || orr_wgsl_is(at, "const_assert");
}

static orr_status read_globals(orr_wgsl_module *module) {
    for (const orr_wgsl_token *at = module->tokens; at->kind != ORR_WGSL_END;) {
        if (declares_nothing(at)) {
            at = end_of_clause(at, ';');
            ORR_TRY(orr_wgsl_expect(&at, ";", module->error));
            continue;
        }
        orr_wgsl_declaration *declared;
        ORR_TRY(orr_wgsl_declare(module, at, &declared));
        if (declared->kind == ORR_WGSL_LET)
            return ORR_WGSL_FAIL(module->error, at, ORR_INVALID,
                                 "`let` belongs inside a function; use `const` here");
        at = declared->last + 1;
    }
    module->global_count = module->declaration_count;
    return ORR_OK;
}

/* Each declaration has a keyword of its own or, if it is a parameter, a colon. */
static size_t most_declarations(const orr_wgsl_token *at) {
    size_t count = 0;
    for (orr_wgsl_kind kind; at->kind != ORR_WGSL_END; at++)
        count += at->kind == ':' || is_keyword(at, &kind);
    return count;
}

orr_status orr_wgsl_module_read(orr_wgsl_module *module, const char *source, orr_error *error) {
    *module = (orr_wgsl_module){.error = error};
    ORR_TRY(orr_wgsl_tokenize(source, &module->tokens, &module->token_count, error));
    module->meanings = calloc(module->token_count + 1, sizeof(orr_wgsl_declaration *));
    module->declarations =
        calloc(most_declarations(module->tokens) + 1, sizeof(orr_wgsl_declaration));
    if (!module->meanings || !module->declarations)
        return ORR_OUT_OF_MEMORY(error);
    ORR_TRY(read_globals(module));
    return orr_wgsl_resolve_names(module);
}

void orr_wgsl_module_free(orr_wgsl_module *module) {
    free(module->tokens);
    free(module->meanings);
    free(module->declarations);
}

orr_status orr_wgsl_descend(orr_wgsl_module *module, const orr_wgsl_token *at) {
    if (module->depth == ORR_WGSL_MAX_DEPTH)
        return ORR_WGSL_FAIL(module->error, at, ORR_LIMIT,
                             "this type or constant is defined by itself, or through more than %d "
                             "levels",
                             ORR_WGSL_MAX_DEPTH);
    module->depth++;
    return ORR_OK;
}
