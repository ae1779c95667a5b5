/* Runs an automaton beside the reference. */
#ifndef TESTS_AUTOMATA_COMPARE_H
#define TESTS_AUTOMATA_COMPARE_H

#include "automata/reference.h"
#include "support/device.h"

orr_rule rule_of(const char *text, uint32_t dimensions);

orr_automaton *automaton_of(orr_automaton_desc desc);
/* Of a world with one replica. */
orr_census census_of(orr_automaton *automaton);

/* Records all the steps, waiting where it must. */
void advance_fully(orr_automaton *automaton, uint64_t steps, bool backward);

/* Starts each replica from random cells, and compares the population after every `every` steps (0:
 * never), then the last cells, their census, and for a reversible rule the way back. */
void compare_with_reference(orr_automaton_desc desc, uint64_t steps, uint64_t every,
                            uint64_t *seed);

#endif
