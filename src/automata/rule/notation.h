/* What the readers of the notations share.
 *
 * They see a rule in plain form: in lower case, without its bounded grid, and without spaces, but
 * for one kept between digits, where it parts two numbers. */
#ifndef ORR_AUTOMATA_RULE_NOTATION_H
#define ORR_AUTOMATA_RULE_NOTATION_H

#include "base/error.h"
#include "base/text.h"

#include <orrery/rule.h>

#include <string.h>

/* Messages continue a sentence that orr_rule_parse opens by quoting the rule. */
#define ORR_MALFORMED(error, ...) ORR_FAIL(error, ORR_INVALID, __VA_ARGS__)

/* The name of a well-known 2D rule gives its notation, in plain form. Other text gives NULL. */
const char *orr_rule_look_up(const char *plain);

/* Fails, naming the family, unless `plain` may be in a notation that we read. */
orr_status orr_rule_refuse_foreign(const char *plain, uint32_t dimensions, orr_error *error);

orr_status orr_rule_read_1d(const char *plain, orr_rule *rule, orr_error *error);
orr_status orr_rule_read_2d(const char *plain, orr_rule *rule, orr_error *error);
orr_status orr_rule_read_3d(const char *plain, orr_rule *rule, orr_error *error);
orr_status orr_rule_read_bounds(const char *plain, orr_bounds *bounds, orr_error *error);

/* Text from `at` up to `end`. Both are NULL for a part that was left out. */
typedef struct orr_rule_part {
    const char *at, *end;
} orr_rule_part;

typedef struct orr_rule_parts {
    orr_rule_part survival, birth;
    uint32_t states;
} orr_rule_parts;

/* Splits a 2D or 3D rule at its slashes and labels. */
orr_status orr_rule_split(orr_rule_part whole, orr_rule_parts *parts, orr_error *error);

/* Steps over `prefix` if the text starts with it. */
static inline bool orr_rule_skip(const char **at, const char *prefix) {
    bool found = strncmp(*at, prefix, strlen(prefix)) == 0;
    if (found)
        *at += strlen(prefix);
    return found;
}

/* Steps over a decimal number if one is next. Saturates. */
static inline bool orr_rule_number(const char **at, uint32_t *number) {
    const char *start = *at;
    for (*number = 0; orr_is_digit(**at); ++*at) {
        uint64_t longer = (uint64_t)*number * 10 + (uint64_t)(**at - '0');
        *number = longer < UINT32_MAX ? (uint32_t)longer : UINT32_MAX;
    }
    return *at != start;
}

static inline bool orr_rule_is_letter(char c) {
    return c >= 'a' && c <= 'z';
}

#endif
