/* Life-like, Generations and isotropic rules: digits, each with optional letters after Hensel. */
#include "automata/rule/hensel.h"
#include "automata/rule/notation.h"

/* What follows a count: nothing for all its arrangements, "ak" for those, "-ak" for the others. */
static orr_status read_letters(orr_rule_part *part, uint32_t count, uint32_t *set,
                               orr_error *error) {
    const char *letters = orr_hensel_letters(count);
    bool negated = orr_rule_skip(&part->at, "-");
    uint32_t listed = 0;
    for (; part->at < part->end && orr_rule_is_letter(*part->at); part->at++) {
        const char *letter = strchr(letters, *part->at);
        if (!letter)
            return ORR_MALFORMED(error, "there is no arrangement %u%c; %u takes %s%s", count,
                                 *part->at, count, *letters ? "the letters " : "no letter",
                                 letters);
        listed |= 1u << (letter - letters);
    }
    if (negated && !listed)
        return ORR_MALFORMED(error,
                             "in 2D a minus comes before letters, as in S2-i34q; for a range "
                             "write out every count, as in S234");
    *set |= listed && !negated ? listed : orr_hensel_full_set(count) & ~listed;
    return ORR_OK;
}

static orr_status read_conditions(orr_rule_part part, orr_hensel_sets *sets, orr_error *error) {
    if (!part.at)
        return ORR_OK;
    bool has_commas = memchr(part.at, ',', (size_t)(part.end - part.at));
    while (part.at != part.end) {
        char c = *part.at++;
        if (c == ',' || c == ' ')
            continue;
        if (!orr_is_digit(c))
            return ORR_MALFORMED(error,
                                 "'%c' stands where a count of neighbours should, as in B3/S23", c);
        if (c == '9' || (has_commas && orr_is_digit(*part.at)))
            return ORR_MALFORMED(error, "a cell has 8 neighbours in 2D, so counts go from 0 to 8");
        uint32_t count = (uint32_t)(c - '0');
        ORR_TRY(read_letters(&part, count, &sets->of_count[count], error));
    }
    return ORR_OK;
}

/* False if some count has only part of its arrangements. */
static bool as_counts(const orr_hensel_sets *sets, uint32_t *counts) {
    *counts = 0;
    for (uint32_t count = 0; count < ORR_HENSEL_COUNTS; count++) {
        if (sets->of_count[count] == orr_hensel_full_set(count))
            *counts |= 1u << count;
        else if (sets->of_count[count] != 0)
            return false;
    }
    return true;
}

orr_status orr_rule_read_2d(const char *plain, orr_rule *rule, orr_error *error) {
    if (strncmp(plain, "3d", 2) == 0)
        return ORR_MALFORMED(error, "that is a 3D rule; in 2D give one such as B3/S23");
    orr_rule_parts parts;
    orr_hensel_sets birth = {0}, survival = {0};
    ORR_TRY(orr_rule_split((orr_rule_part){plain, plain + strlen(plain)}, &parts, error));
    ORR_TRY(read_conditions(parts.birth, &birth, error));
    ORR_TRY(read_conditions(parts.survival, &survival, error));

    rule->states = parts.states;
    orr_hensel_to_table(&birth, 0, rule->table);
    orr_hensel_to_table(&survival, 1, rule->table);
    rule->family = ORR_RULE_TOTALISTIC;
    if (!as_counts(&birth, &rule->birth) || !as_counts(&survival, &rule->survival)) {
        rule->family = ORR_RULE_ISOTROPIC;
        rule->birth = rule->survival = 0;
    }
    return ORR_OK;
}
