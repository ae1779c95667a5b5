/* The frame that 2D and 3D notations share: survival, birth and states, labelled or in that order.
 */
#include "automata/rule/notation.h"

enum { MAX_STATES = 256 };

typedef enum role { SURVIVAL, BIRTH, STATES, UNLABELLED } role;

static role role_of(char label) {
    switch (label) {
    case 's':
        return SURVIVAL;
    case 'b':
        return BIRTH;
    case 'c':
    case 'g':
        return STATES;
    default:
        return UNLABELLED;
    }
}

static bool is_separator(char c) {
    return c == '/' || c == '_';
}

/* A label needs no slash before it, except C, which is also one of Hensel's letters. */
static const char *end_of_part(const char *at, const char *end) {
    while (at < end && !is_separator(*at) && (*at == 'c' || role_of(*at) == UNLABELLED))
        at++;
    return at;
}

static orr_status read_states(orr_rule_part part, uint32_t *states, orr_error *error) {
    *states = 2;
    if (part.at && (!orr_rule_number(&part.at, states) || part.at != part.end || *states < 2 ||
                    *states > MAX_STATES))
        return ORR_MALFORMED(error, "the number of states must be from 2 to %d, as in B2/S/C3",
                             MAX_STATES);
    return ORR_OK;
}

orr_status orr_rule_split(orr_rule_part whole, orr_rule_parts *parts, orr_error *error) {
    static const char *const names[] = {"survival", "birth", "the number of states"};
    orr_rule_part by_role[UNLABELLED] = {0}, unlabelled[UNLABELLED] = {0};
    size_t count = 0, unlabelled_count = 0;
    for (const char *at = whole.at;; at += is_separator(*at)) {
        if (++count > UNLABELLED)
            return ORR_MALFORMED(error, "it has too many parts; give birth, survival and at most "
                                        "a number of states, as in B2/S/C3");
        role label = at < whole.end ? role_of(*at) : UNLABELLED;
        at += label != UNLABELLED;
        orr_rule_part part = {at, end_of_part(at, whole.end)};
        if (label == UNLABELLED)
            unlabelled[unlabelled_count++] = part;
        else if (by_role[label].at)
            return ORR_MALFORMED(error, "it gives %s twice; keep one", names[label]);
        else
            by_role[label] = part;
        at = part.end;
        if (at == whole.end)
            break;
    }
    if (count == 1 && !by_role[SURVIVAL].at && !by_role[BIRTH].at)
        return ORR_MALFORMED(error,
                             "it does not tell birth from survival; label them, as in B3/S2");

    for (size_t open = SURVIVAL, taken = 0; open < UNLABELLED; open++)
        if (!by_role[open].at)
            by_role[open] = unlabelled[taken++];
    parts->survival = by_role[SURVIVAL];
    parts->birth = by_role[BIRTH];
    return read_states(by_role[STATES], &parts->states, error);
}
