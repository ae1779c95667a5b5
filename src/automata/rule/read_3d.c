/* Totalistic rules on 26 neighbours: lists of numbers and ranges. */
#include "automata/rule/notation.h"

enum { NEIGHBOURS = 26 };

static orr_status not_a_list(orr_error *error) {
    return ORR_MALFORMED(error, "in 3D, counts are numbers and ranges with commas between, as in "
                                "B6-8/S5-7,12");
}

static orr_status read_count(const char **at, uint32_t *count, orr_error *error) {
    const char *digits = *at;
    if (!orr_rule_number(at, count))
        return not_a_list(error);
    int length = (int)(*at - digits);
    if (*count <= NEIGHBOURS && (digits[0] != '0' || length == 1))
        return ORR_OK;
    orr_error_set(error, ORR_INVALID,
                  "%.*s is not a count of neighbours from 0 to %d; in 3D put commas between "
                  "counts, as in %c",
                  length, digits, NEIGHBOURS, digits[0]);
    for (int i = 1; i < length; i++)
        orr_error_append(error, ",%c", digits[i]);
    return ORR_INVALID;
}

static orr_status add_range(uint32_t low, uint32_t high, uint32_t *counts, orr_error *error) {
    if (low > high)
        return ORR_MALFORMED(error, "the range from %u to %u runs backwards; put %u first", low,
                             high, high);
    *counts |= (2u << high) - (1u << low);
    return ORR_OK;
}

static orr_status read_list(orr_rule_part part, uint32_t *counts, orr_error *error) {
    while (part.at != part.end) {
        uint32_t low, high;
        ORR_TRY(read_count(&part.at, &low, error));
        high = low;
        if (orr_rule_skip(&part.at, "-") || orr_rule_skip(&part.at, ".."))
            ORR_TRY(read_count(&part.at, &high, error));
        ORR_TRY(add_range(low, high, counts, error));
        if (part.at != part.end && !orr_rule_skip(&part.at, ",") && !orr_rule_skip(&part.at, " "))
            return not_a_list(error);
    }
    return ORR_OK;
}

/* Bays's four digits: the least and most neighbours to survive, then to be born. */
static orr_status read_bays(const char *digits, orr_rule *rule, orr_error *error) {
    rule->states = 2;
    ORR_TRY(add_range(digits[0] - '0', digits[1] - '0', &rule->survival, error));
    return add_range(digits[2] - '0', digits[3] - '0', &rule->birth, error);
}

orr_status orr_rule_read_3d(const char *plain, orr_rule *rule, orr_error *error) {
    rule->family = ORR_RULE_TOTALISTIC;
    if (strlen(plain) == 4 && strspn(plain, "0123456789") == 4)
        return read_bays(plain, rule, error);

    orr_rule_skip(&plain, "3d");
    size_t size = strlen(plain);
    if (size >= 2 && plain[size - 1] == 'm') /* for Moore, the neighbourhood that we assume */
        size -= plain[size - 2] == '/' ? 2 : 1;
    orr_rule_parts parts;
    ORR_TRY(orr_rule_split((orr_rule_part){plain, plain + size}, &parts, error));
    rule->states = parts.states;
    ORR_TRY(read_list(parts.birth, &rule->birth, error));
    return read_list(parts.survival, &rule->survival, error);
}
