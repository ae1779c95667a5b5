/* Which declaration each name means, by WGSL's rules of scope, and what a declaration reaches. */
#include "core/wgsl/module.h"

#include <stdlib.h>

typedef struct entry {
    const orr_wgsl_token *name;
    orr_wgsl_declaration *latest; /* heads a chain through `hidden` */
} entry;

typedef struct resolver {
    orr_wgsl_module *module;
    entry *table; /* open addressing, at most half full */
    size_t mask;
} resolver;

static entry *entry_for(const resolver *r, const orr_wgsl_token *name) {
    uint32_t hash = 2166136261u; /* FNV-1a */
    for (uint32_t i = 0; i < name->size; i++)
        hash = (hash ^ (unsigned char)name->text[i]) * 16777619u;
    size_t slot = (hash ^ hash >> 16) & r->mask;
    while (r->table[slot].name && !orr_wgsl_same(r->table[slot].name, name))
        slot = (slot + 1) & r->mask;
    return &r->table[slot];
}

/* The text is read in order, so a scope that has ended can be dropped whenever it is next met. */
static orr_wgsl_declaration *visible(entry *e, const orr_wgsl_token *at) {
    while (e->latest && e->latest->scope_end && e->latest->scope_end < at)
        e->latest = e->latest->hidden;
    return e->latest;
}

static void bring_into_scope(resolver *r, orr_wgsl_declaration *d) {
    entry *e = entry_for(r, d->name);
    d->hidden = visible(e, d->name);
    *e = (entry){d->name, d};
    r->module->meanings[d->name - r->module->tokens] = d;
}

/* A member, an attribute or an attribute's own word. `at` is never the first token. */
static bool is_outside_scopes(const orr_wgsl_token *at) {
    return at[-1].kind == '.' || at[-1].kind == '@' ||
           (at[-1].kind == '(' && orr_wgsl_is(&at[-2], "builtin"));
}

static void resolve(resolver *r, const orr_wgsl_token *at) {
    if (at->kind == ORR_WGSL_NAME && !is_outside_scopes(at))
        r->module->meanings[at - r->module->tokens] = visible(entry_for(r, at), at);
}

/* All of a declaration but its name, the names of its members or parameters, and its code. */
static void resolve_head(resolver *r, const orr_wgsl_declaration *d) {
    const orr_wgsl_token *keyword = orr_wgsl_skip_attributes(d->first);
    const orr_wgsl_token *end = d->kind == ORR_WGSL_FUNCTION ? d->value : d->last;
    for (const orr_wgsl_token *at = d->first; at < end; at++)
        if ((at < keyword || at > d->name) && at[1].kind != ':')
            resolve(r, at);
}

static void declare_parameters(resolver *r, const orr_wgsl_declaration *function) {
    for (const orr_wgsl_token *at = function->name + 1; at < function->value; at++) {
        if (at[0].kind != ORR_WGSL_NAME || at[1].kind != ':')
            continue;
        orr_wgsl_declaration *d = &r->module->declarations[r->module->declaration_count++];
        *d = (orr_wgsl_declaration){.kind = ORR_WGSL_PARAMETER,
                                    .first = at,
                                    .name = at,
                                    .last = at,
                                    .scope_end = function->last};
        bring_into_scope(r, d);
    }
}

/* The code inside the bracket `open`. Recursion is as deep as the brackets, which are limited. */
static orr_status resolve_code(resolver *r, const orr_wgsl_token *open,
                               const orr_wgsl_token *scope_end) {
    for (const orr_wgsl_token *at = open + 1; at < open + open->span; at = orr_wgsl_after(at)) {
        if (orr_wgsl_is(at, "let") || orr_wgsl_is(at, "var") || orr_wgsl_is(at, "const")) {
            orr_wgsl_declaration *d;
            ORR_TRY(orr_wgsl_declare(r->module, at, &d));
            d->scope_end = scope_end;
            resolve_head(r, d);
            bring_into_scope(r, d);
            at = d->last;
        } else if (at->span > 0) {
            /* What a `for` declares in its header lasts through its body. */
            const orr_wgsl_token *scope =
                orr_wgsl_is(at - 1, "for") ? orr_wgsl_skip_attributes(orr_wgsl_after(at)) : at;
            ORR_TRY(resolve_code(r, at, scope + scope->span));
        } else {
            resolve(r, at);
        }
    }
    return ORR_OK;
}

static orr_status resolve_module(resolver *r) {
    orr_wgsl_declaration *globals = r->module->declarations;
    orr_wgsl_declaration *end = globals + r->module->global_count;
    for (orr_wgsl_declaration *d = globals; d < end; d++) {
        bring_into_scope(r, d);
        if (d->hidden)
            return ORR_WGSL_FAIL(r->module->error, d->name, ORR_INVALID,
                                 "`%.*s` is already declared on line %u; rename one of them",
                                 ORR_WGSL_TEXT(d->name), d->hidden->name->line);
    }
    for (orr_wgsl_declaration *d = globals; d < end; d++) {
        resolve_head(r, d);
        if (d->kind == ORR_WGSL_FUNCTION) {
            declare_parameters(r, d);
            ORR_TRY(resolve_code(r, d->value, d->last));
        }
    }
    return ORR_OK;
}

orr_status orr_wgsl_resolve_names(orr_wgsl_module *module) {
    /* A declaration takes two tokens at the least. */
    size_t slots = 2;
    while (slots < module->token_count)
        slots *= 2;
    resolver r = {.module = module, .table = calloc(slots, sizeof(entry)), .mask = slots - 1};
    orr_status status = r.table ? resolve_module(&r) : ORR_OUT_OF_MEMORY(module->error);
    free(r.table);
    return status;
}

orr_status orr_wgsl_mark_reached(orr_wgsl_module *module, orr_wgsl_declaration *root) {
    orr_wgsl_declaration **pending = calloc(module->global_count, sizeof(orr_wgsl_declaration *));
    if (!pending)
        return ORR_OUT_OF_MEMORY(module->error);
    size_t count = 0;
    root->reached = true;
    pending[count++] = root;
    while (count > 0) {
        const orr_wgsl_declaration *user = pending[--count];
        for (const orr_wgsl_token *at = user->first; at < user->last; at++) {
            orr_wgsl_declaration *used = orr_wgsl_meaning(module, at);
            if (used && !used->scope_end && !used->reached) {
                used->reached = true;
                pending[count++] = used;
            }
        }
    }
    free(pending);
    return ORR_OK;
}
