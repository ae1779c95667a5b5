/* Elementary rules, by Wolfram's number. */
#include "automata/rule/notation.h"

orr_status orr_rule_read_1d(const char *plain, orr_rule *rule, orr_error *error) {
    if (!orr_rule_skip(&plain, "rule"))
        orr_rule_skip(&plain, "w");
    uint32_t number;
    if (!orr_rule_number(&plain, &number) || *plain != '\0' || number > 255)
        return ORR_MALFORMED(error, "a 1D rule is a number from 0 to 255, such as 110");
    rule->family = ORR_RULE_ELEMENTARY;
    rule->states = 2;
    rule->table[0] = number;
    return ORR_OK;
}
