/* Reads an expression by precedence climbing, with Python's grammar. */
#include "ops/calc/tokens.h"

#include "base/size.h"
#include "base/suggest.h"
#include "core/core.h"

#include <math.h>
#include <string.h>

enum { COMPARISON = 1, SIGN = 8, POWER = 9 };

static const struct {
    const char *name;
    int precedence;
} infixes[] = {{"+", 6},           {"-", 6},          {"*", 7},           {"/", 7},
               {"//", 7},          {"%", 7},          {"**", POWER},      {"<<", 5},
               {">>", 5},          {"&", 4},          {"^", 3},           {"|", 2},
               {"<", COMPARISON},  {">", COMPARISON}, {"<=", COMPARISON}, {">=", COMPARISON},
               {"==", COMPARISON}, {"!=", COMPARISON}};

static const struct {
    const char *name;
    orr_node node;
} built_in_values[] = {
    {"x", {.role = ORR_NODE_COORDINATE, .kind = ORR_KIND_I32, .which = 0}},
    {"y", {.role = ORR_NODE_COORDINATE, .kind = ORR_KIND_I32, .which = 1}},
    {"z", {.role = ORR_NODE_COORDINATE, .kind = ORR_KIND_I32, .which = 2}},
    {"i", {.role = ORR_NODE_INDEX, .kind = ORR_KIND_I32}},
    {"pi", {.kind = ORR_KIND_F32, .real = 3.14159265358979323846, .weak = true}},
    {"e", {.kind = ORR_KIND_F32, .real = 2.71828182845904523536, .weak = true}},
    {"inf", {.kind = ORR_KIND_F32, .real = INFINITY, .weak = true}},
    {"nan", {.kind = ORR_KIND_F32, .real = NAN, .weak = true}},
};

/* The functions that are not a single operation. */
typedef struct form {
    const char *name;
    uint32_t arity;
    enum { CAST, TOTAL, MEAN, CLIP } is;
    uint32_t which; /* a cast's orr_kind or a total's orr_op */
} form;

static const form forms[] = {
    {"float32", 1, CAST, ORR_KIND_F32}, {"int32", 1, CAST, ORR_KIND_I32},
    {"uint32", 1, CAST, ORR_KIND_U32},  {"complex64", 1, CAST, ORR_KIND_C64},
    {"int64", 1, CAST, ORR_KIND_I64},   {"sum", 1, TOTAL, ORR_SUM},
    {"min", 1, TOTAL, ORR_MIN},         {"max", 1, TOTAL, ORR_MAX},
    {"mean", 1, MEAN, ORR_SUM},         {"clip", 3, CLIP, 0},
};

typedef struct parser {
    orr_tree *tree;
    orr_calc_token token;
    uint32_t blamed; /* where in the text a failure now would lie */
    uint32_t depth;
} parser;

typedef struct call {
    orr_calc_token name;
    orr_node_id arguments[3];
    uint32_t count;
    uint32_t start, end; /* of the arguments in the text */
} call;

static orr_status parse_expression(parser *p, int least_precedence, orr_node_id *result);

static orr_status advance(parser *p) {
    orr_status status = orr_calc_next_token(p->tree->expression->text, &p->token, p->tree->error);
    p->blamed = p->token.start;
    return status;
}

static bool at(const parser *p, const char *text) {
    return strcmp(p->token.text, text) == 0;
}

static orr_status unexpected(parser *p, const char *wanted) {
    p->blamed = p->token.start;
    if (p->token.is == ORR_CALC_END)
        return ORR_FAIL(p->tree->error, ORR_INVALID, "expected %s, but the text ends", wanted);
    bool logical = at(p, "and") || at(p, "or") || at(p, "&&") || at(p, "||") || at(p, "!");
    return ORR_FAIL(p->tree->error, ORR_INVALID, "expected %s, not `%s`%s", wanted, p->token.text,
                    logical ? "; conditions combine with &, | and ~" : "");
}

static orr_status close_bracket(parser *p) {
    return at(p, ")") ? advance(p) : unexpected(p, "`)`");
}

static orr_status apply_two(orr_tree *tree, const char *name, orr_node_id a, orr_node_id b,
                            orr_node_id *result) {
    return orr_tree_apply(tree, orr_calc_operation(name, 2), (orr_node_id[3]){a, b}, result);
}

static orr_status apply_form(orr_tree *tree, const form *function, const call *given,
                             orr_node_id *result) {
    orr_node_id value = given->arguments[0];
    if (function->is == CAST)
        return orr_tree_convert(tree, value, (orr_kind)function->which, result);
    if (function->is == CLIP) {
        ORR_TRY(apply_two(tree, "maximum", value, given->arguments[1], result));
        return apply_two(tree, "minimum", *result, given->arguments[2], result);
    }
    ORR_TRY(orr_tree_total(tree, (orr_op)function->which, value, given->start, given->end, result));
    if (function->is == TOTAL)
        return ORR_OK;
    orr_node count = {
        .role = ORR_NODE_COUNT, .kind = ORR_KIND_F32, .arity = 1, .arguments = {value}};
    ORR_TRY(orr_tree_add(tree, count, &value));
    return apply_two(tree, "/", *result, value, result);
}

static orr_status check_arity(orr_error *error, const call *given, uint32_t arity) {
    const char *name = given->name.text;
    if (given->count == arity)
        return ORR_OK;
    orr_error_set(error, ORR_INVALID, "%s() takes %u argument%s, not %u", name, arity,
                  arity == 1 ? "" : "s", given->count);
    if (strcmp(name, "min") == 0 || strcmp(name, "max") == 0)
        orr_error_append(error, "; %simum() compares two, element by element", name);
    return ORR_INVALID;
}

static orr_status apply_call(parser *p, const call *given, orr_node_id *result) {
    orr_tree *tree = p->tree;
    const char *name = given->name.text;
    p->blamed = given->name.start;
    for (const form *function = forms; function < forms + ORR_COUNT(forms); function++) {
        if (strcmp(name, function->name) == 0) {
            ORR_TRY(check_arity(tree->error, given, function->arity));
            return apply_form(tree, function, given, result);
        }
    }
    for (const orr_operation *operation = orr_calc_operations; operation->name; operation++) {
        if (strcmp(name, operation->name) == 0) {
            ORR_TRY(check_arity(tree->error, given, operation->arity));
            return orr_tree_apply(tree, operation, given->arguments, result);
        }
    }
    orr_suggestion suggestion = {.given = name};
    for (const orr_operation *operation = orr_calc_operations; operation->name; operation++)
        if (operation->name[0] >= 'a' && operation->name[0] <= 'z')
            orr_suggest(&suggestion, operation->name);
    for (size_t i = 0; i < ORR_COUNT(forms); i++)
        orr_suggest(&suggestion, forms[i].name);
    return ORR_FAIL(tree->error, ORR_INVALID, "there is no function `%s`; the nearest is `%s`",
                    name, suggestion.nearest);
}

/* From the opening parenthesis. A method's first argument is already there. */
static orr_status parse_arguments(parser *p, call *given) {
    ORR_TRY(advance(p));
    for (bool more = !at(p, ")"); more; given->count++) {
        uint32_t start = p->token.start;
        orr_node_id value = 0;
        ORR_TRY(parse_expression(p, COMPARISON, &value));
        if (given->count < ORR_COUNT(given->arguments))
            given->arguments[given->count] = value;
        if (given->count == 0) {
            given->start = start;
            given->end = p->token.start;
        }
        more = at(p, ",");
        if (more)
            ORR_TRY(advance(p));
    }
    return close_bracket(p);
}

static orr_status add_operand(orr_tree *tree, uint32_t index, orr_node_id *result) {
    const orr_operand *operand = &tree->expression->operands[index];
    if (!operand->view.array)
        return orr_tree_number(tree, orr_kind_of(operand->type), operand->real,
                               operand->type == ORR_C64 ? operand->imaginary : 0, result);
    /* Other names for the same view lead to one load. */
    uint32_t first = 0;
    for (const orr_operand *other = tree->expression->operands;
         !other->name || other->view.array != operand->view.array ||
         other->view.first != operand->view.first || other->view.count != operand->view.count;
         other++)
        first++;
    orr_kind kind = orr_kind_of(orr_type_of(operand->view));
    orr_node array = {.role = ORR_NODE_ARRAY, .kind = kind, .which = first};
    ORR_TRY(orr_tree_add(tree, array, result));
    return orr_tree_convert(tree, *result, operand->mask ? ORR_KIND_BOOL : kind, result);
}

static orr_status look_up(orr_tree *tree, const char *name, bool built_in_only,
                          orr_node_id *result) {
    const orr_operand *operands = tree->expression->operands;
    for (uint32_t i = 0; i < ORR_MAX_OPERANDS && !built_in_only; i++)
        if (operands[i].name && strcmp(name, operands[i].name) == 0)
            return add_operand(tree, i, result);
    for (size_t i = 0; i < ORR_COUNT(built_in_values); i++)
        if (strcmp(name, built_in_values[i].name) == 0)
            return orr_tree_add(tree, built_in_values[i].node, result);
    orr_suggestion suggestion = {.given = name};
    for (size_t i = 0; i < ORR_MAX_OPERANDS; i++)
        if (operands[i].name)
            orr_suggest(&suggestion, operands[i].name);
    for (size_t i = 0; i < ORR_COUNT(built_in_values); i++)
        orr_suggest(&suggestion, built_in_values[i].name);
    return ORR_FAIL(tree->error, ORR_INVALID, "nothing is named `%s`; the nearest is `%s`", name,
                    suggestion.nearest);
}

static orr_status parse_name_after_dot(parser *p, orr_calc_token *name) {
    ORR_TRY(advance(p));
    *name = p->token;
    return name->is == ORR_CALC_NAME ? advance(p) : unexpected(p, "a name");
}

static orr_status parse_named(parser *p, orr_node_id *result) {
    call given = {.name = p->token};
    ORR_TRY(advance(p));
    bool prefixed = strcmp(given.name.text, "np") == 0 && at(p, ".");
    if (prefixed)
        ORR_TRY(parse_name_after_dot(p, &given.name));
    if (at(p, "(")) {
        ORR_TRY(parse_arguments(p, &given));
        return apply_call(p, &given, result);
    }
    p->blamed = given.name.start;
    if (strcmp(given.name.text, "axis") == 0 && at(p, "="))
        return ORR_FAIL(p->tree->error, ORR_INVALID,
                        "there is no axis=; sum, min, max and mean take a whole array");
    return look_up(p->tree, given.name.text, prefixed, result);
}

static orr_status parse_atom(parser *p, orr_node_id *result) {
    if (p->token.is == ORR_CALC_NAME)
        return parse_named(p, result);
    if (p->token.is == ORR_CALC_NUMBER) {
        bool imaginary = p->token.kind == ORR_KIND_C64;
        ORR_TRY(orr_tree_number(p->tree, p->token.kind, imaginary ? 0 : p->token.value,
                                imaginary ? p->token.value : 0, result));
        p->tree->nodes[*result].literal = true;
        return advance(p);
    }
    if (!at(p, "("))
        return unexpected(p, "a value");
    ORR_TRY(advance(p));
    ORR_TRY(parse_expression(p, COMPARISON, result));
    return close_bracket(p);
}

/* An atom with its signs, and with methods such as `a.real` and `a.sum()`. */
static orr_status parse_term(parser *p, orr_node_id *result) {
    uint32_t start = p->token.start;
    if (at(p, "-") || at(p, "+") || at(p, "~")) {
        const orr_operation *sign = orr_calc_operation(p->token.text, 1);
        orr_node_id value[3] = {0};
        ORR_TRY(advance(p));
        ORR_TRY(parse_expression(p, SIGN, value));
        p->blamed = start;
        return orr_tree_apply(p->tree, sign, value, result);
    }
    ORR_TRY(parse_atom(p, result));
    while (at(p, ".")) {
        call given = {.arguments = {*result}, .count = 1, .start = start, .end = p->token.start};
        ORR_TRY(parse_name_after_dot(p, &given.name));
        if (at(p, "("))
            ORR_TRY(parse_arguments(p, &given));
        ORR_TRY(apply_call(p, &given, result));
    }
    return ORR_OK;
}

/* 0 for a token that is no infix operator. */
static int precedence_here(const parser *p) {
    for (size_t i = 0; p->token.is == ORR_CALC_MARK && i < ORR_COUNT(infixes); i++)
        if (at(p, infixes[i].name))
            return infixes[i].precedence;
    return 0;
}

static orr_status parse_expression(parser *p, int least_precedence, orr_node_id *result) {
    if (p->depth++ > ORR_CALC_MAX_DEPTH)
        return ORR_FAIL(p->tree->error, ORR_LIMIT, "it is nested past the limit of %d levels",
                        ORR_CALC_MAX_DEPTH);
    ORR_TRY(parse_term(p, result));
    for (int precedence, previous = 0; (precedence = precedence_here(p)) >= least_precedence;
         previous = precedence) {
        orr_calc_token infix = p->token;
        orr_node_id right = 0;
        p->blamed = infix.start;
        if (precedence == COMPARISON && previous == COMPARISON)
            return ORR_FAIL(p->tree->error, ORR_INVALID,
                            "comparisons do not chain; write (0 < a) & (a < 1), with parentheses");
        ORR_TRY(advance(p));
        ORR_TRY(parse_expression(p, precedence == POWER ? SIGN : precedence + 1, &right));
        p->blamed = infix.start;
        ORR_TRY(apply_two(p->tree, infix.text, *result, right, result));
    }
    p->depth--;
    return ORR_OK;
}

static orr_status parse_all(parser *p) {
    ORR_TRY(advance(p));
    ORR_TRY(parse_expression(p, COMPARISON, &p->tree->root));
    return p->token.is == ORR_CALC_END ? ORR_OK : unexpected(p, "an operator");
}

orr_status orr_tree_parse(orr_tree *tree, const orr_expression *expression, orr_error *error) {
    tree->expression = expression;
    tree->error = error;
    tree->count = tree->root = 0;
    size_t size = strlen(expression->text);
    if (size > ORR_CALC_MAX_TEXT)
        return ORR_FAIL(error, ORR_LIMIT,
                        "an expression of %zu characters is past the limit of %d; compute it in "
                        "parts",
                        size, ORR_CALC_MAX_TEXT);
    parser p = {.tree = tree};
    orr_status status = parse_all(&p);
    if (status != ORR_OK)
        orr_error_prepend(error, "`%.100s%s`, column %u: ", expression->text,
                          size > 100 ? "..." : "", p.blamed + 1);
    return status;
}
