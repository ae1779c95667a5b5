/* Hensel's notation: a letter for each way to arrange a count of neighbours, up to rotation and
 * reflection. A neighbourhood is an index into orr_rule's table. */
#ifndef ORR_AUTOMATA_RULE_HENSEL_H
#define ORR_AUTOMATA_RULE_HENSEL_H

#include <stdint.h>

enum { ORR_HENSEL_COUNTS = 9 };

/* The arrangements that give birth, or survival. Bit i of a count's set stands for its letter i. */
typedef struct orr_hensel_sets {
    uint32_t of_count[ORR_HENSEL_COUNTS];
} orr_hensel_sets;

/* In alphabetical order. Counts 0 and 8 have a single arrangement, which has no letter. */
const char *orr_hensel_letters(uint32_t count);
uint32_t orr_hensel_full_set(uint32_t count);

/* Both work on the half of the table whose centre cell is `centre`: 0 for birth, 1 for survival. */
void orr_hensel_to_table(const orr_hensel_sets *sets, uint32_t centre, uint32_t table[16]);
orr_hensel_sets orr_hensel_from_table(const uint32_t table[16], uint32_t centre);

#endif
