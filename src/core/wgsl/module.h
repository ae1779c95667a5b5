/* A WGSL source as declarations, with each name tied to the declaration that it means.
 *
 * There is no syntax tree. Declarations point into the tokens, and types and constants are worked
 * out from there on demand, so one that sizes nothing can be anything that WGSL allows. */
#ifndef ORR_CORE_WGSL_MODULE_H
#define ORR_CORE_WGSL_MODULE_H

#include "core/wgsl/tokens.h"

typedef enum orr_wgsl_kind {
    ORR_WGSL_CONST,
    ORR_WGSL_OVERRIDE,
    ORR_WGSL_VAR,
    ORR_WGSL_LET,
    ORR_WGSL_ALIAS,
    ORR_WGSL_STRUCT,
    ORR_WGSL_FUNCTION,
    ORR_WGSL_PARAMETER,
} orr_wgsl_kind;

typedef enum orr_wgsl_integer_type {
    ORR_WGSL_ABSTRACT,
    ORR_WGSL_UNSIGNED,
    ORR_WGSL_SIGNED,
    ORR_WGSL_BOOLEAN,
} orr_wgsl_integer_type;

typedef struct orr_wgsl_integer {
    orr_wgsl_integer_type type;
    int64_t value;
} orr_wgsl_integer;

typedef struct orr_wgsl_declaration orr_wgsl_declaration;

typedef struct orr_wgsl_layout {
    uint64_t size;   /* with one element in a runtime-sized array */
    uint64_t stride; /* of the runtime-sized array that it is or ends in; else 0 */
    uint32_t alignment;
    uint32_t scalars;
    const orr_wgsl_declaration *structure; /* NULL unless the type is a struct */
} orr_wgsl_layout;

struct orr_wgsl_declaration {
    orr_wgsl_kind kind;
    const orr_wgsl_token *first; /* its attributes start here */
    const orr_wgsl_token *name;
    const orr_wgsl_token *last;  /* its `;` or `}` */
    const orr_wgsl_token *space; /* the first word in a var's <>, or NULL */
    const orr_wgsl_token *type;  /* after the colon, or NULL */
    const orr_wgsl_token *value; /* after the equals sign; a struct's or function's `{`; or NULL */
    const orr_wgsl_token *scope_end; /* NULL at module scope */
    orr_wgsl_declaration *hidden;    /* what the name meant before this declaration */

    /* Worked out on demand. */
    bool known;
    union {
        orr_wgsl_integer constant;
        orr_wgsl_layout layout;
    };
    bool reached;
};

typedef struct orr_wgsl_module {
    orr_wgsl_token *tokens;
    size_t token_count;
    orr_wgsl_declaration **meanings; /* for each token */
    /* Those at module scope come first, and then the local ones, each in the order of the text. */
    orr_wgsl_declaration *declarations;
    size_t global_count, declaration_count;
    bool refuses_overrides; /* else a constant expression takes their defaults */
    uint32_t depth;         /* of the type or constant being worked out */
    orr_error *error;
} orr_wgsl_module;

/* The module points into `source`, and reports all later failures to `error`. Free it even if
 * reading fails. */
orr_status orr_wgsl_module_read(orr_wgsl_module *module, const char *source, orr_error *error);
void orr_wgsl_module_free(orr_wgsl_module *module);

/* The declaration that a token refers to or names. NULL for members and whatever is built in. */
static inline orr_wgsl_declaration *orr_wgsl_meaning(const orr_wgsl_module *module,
                                                     const orr_wgsl_token *token) {
    return module->meanings[token - module->tokens];
}

/* Finds `@name` among the attributes that start at `first`, and gives the token after the name. */
const orr_wgsl_token *orr_wgsl_attribute(const orr_wgsl_token *first, const char *name);
const orr_wgsl_token *orr_wgsl_skip_attributes(const orr_wgsl_token *first);

/* Adds the declaration that starts at `first`. */
orr_status orr_wgsl_declare(orr_wgsl_module *module, const orr_wgsl_token *first,
                            orr_wgsl_declaration **declared);

/* Adds the local declarations and fills in `meanings`. Part of orr_wgsl_module_read. */
orr_status orr_wgsl_resolve_names(orr_wgsl_module *module);

/* Sets `reached` on all at module scope that `root` refers to, at any remove. */
orr_status orr_wgsl_mark_reached(orr_wgsl_module *module, orr_wgsl_declaration *root);

/* Goes one level into a type or a constant, within the limit. `module->depth--` comes back out. */
orr_status orr_wgsl_descend(orr_wgsl_module *module, const orr_wgsl_token *at);

#endif
