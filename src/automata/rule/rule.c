#include "automata/rule/notation.h"

enum { MAX_LENGTH = 400, MAX_QUOTED = 80 };

static bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static orr_status make_plain(const char *text, char plain[MAX_LENGTH + 1], orr_error *error) {
    size_t size = 0;
    for (const char *at = text; *at; at++) {
        if (at - text == MAX_LENGTH)
            return ORR_MALFORMED(error, "it is longer than any rule; the limit is %d characters",
                                 MAX_LENGTH);
        if (is_space(*at))
            continue;
        if (*at < ' ' || *at > '~')
            return ORR_MALFORMED(error, "character %d is not printable ASCII; type it again",
                                 (int)(at - text) + 1);
        if (size > 0 && orr_is_digit(plain[size - 1]) && is_space(at[-1]) && orr_is_digit(*at))
            plain[size++] = ' ';
        plain[size++] = orr_lower(*at);
    }
    plain[size] = '\0';
    return ORR_OK;
}

static orr_status read_rule(const char *plain, uint32_t dimensions, orr_rule *rule,
                            orr_error *error) {
    static const char *const examples[] = {"110", "B3/S23", "B5/S4,5"};
    const char *example = examples[dimensions - 1];
    if (*plain == '\0')
        return ORR_MALFORMED(error, "it is empty; give one such as %s", example);

    const char *named = orr_rule_look_up(plain);
    if (named && dimensions != 2)
        return ORR_MALFORMED(error, "that is a 2D rule; in %uD give one such as %s", dimensions,
                             example);
    if (named)
        return orr_rule_read_2d(named, rule, error);
    if (dimensions == 1)
        return orr_rule_read_1d(plain, rule, error);
    ORR_TRY(orr_rule_refuse_foreign(plain, dimensions, error));
    return dimensions == 2 ? orr_rule_read_2d(plain, rule, error)
                           : orr_rule_read_3d(plain, rule, error);
}

/* `bounds` is NULL where none may be given. */
static orr_status read_rule_and_bounds(const char *text, uint32_t dimensions, orr_rule *rule,
                                       orr_bounds *bounds, orr_error *error) {
    char plain[MAX_LENGTH + 1] = "";
    ORR_TRY(make_plain(text, plain, error));
    char *grid = strchr(plain, ':');
    if (grid)
        *grid++ = '\0';
    ORR_TRY(read_rule(plain, dimensions, rule, error));
    if (!grid)
        return ORR_OK;
    if (!bounds || dimensions != 2)
        return ORR_MALFORMED(error, "a bounded grid has no place here; drop what follows the colon "
                                    "and set the world's size instead");
    return orr_rule_read_bounds(grid, bounds, error);
}

/* The text may come from any file, so control codes must not reach a terminal. */
static void quote_rule(const char *text, orr_error *error) {
    char quoted[MAX_QUOTED + 1];
    size_t size = 0;
    for (; text[size] && size < MAX_QUOTED; size++)
        quoted[size] = (char)(text[size] >= ' ' && text[size] <= '~' ? text[size] : '?');
    quoted[size] = '\0';
    orr_error_prepend(error, "rule \"%s%s\": ", quoted, text[size] ? "..." : "");
}

orr_status orr_rule_parse(const char *text, uint32_t dimensions, orr_rule *rule, orr_bounds *bounds,
                          orr_error *error) {
    if (!text || !rule)
        return ORR_FAIL(error, ORR_INVALID, "orr_rule_parse needs both `text` and `rule`");
    if (dimensions < 1 || dimensions > 3)
        return ORR_FAIL(error, ORR_INVALID, "a rule has 1, 2 or 3 dimensions, not %u", dimensions);

    orr_rule read = {.dimensions = dimensions};
    orr_bounds grid = {.edge = ORR_EDGE_UNBOUNDED};
    orr_status status = read_rule_and_bounds(text, dimensions, &read, bounds ? &grid : NULL, error);
    if (status != ORR_OK) {
        quote_rule(text, error);
        return status;
    }
    *rule = read;
    if (bounds)
        *bounds = grid;
    return ORR_OK;
}

bool orr_rule_fills_void(const orr_rule *rule) {
    return (rule->family == ORR_RULE_TOTALISTIC ? rule->birth : rule->table[0]) & 1;
}
