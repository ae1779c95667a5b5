/* Seeded 2D rules, built cell by cell with no help from the notation under test. */
#ifndef TESTS_PARSERS_RANDOM_RULE_H
#define TESTS_PARSERS_RANDOM_RULE_H

#include "support/testing.h"

#include <orrery/rule.h>

static inline uint32_t fate(const orr_rule *rule, uint32_t neighbourhood) {
    return rule->table[neighbourhood / 32] >> neighbourhood % 32 & 1;
}

static inline uint32_t neighbour_count(uint32_t neighbourhood) {
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < 9; cell++)
        count += cell != 4 && neighbourhood >> cell & 1;
    return count;
}

/* The least of a neighbourhood's eight rotations and reflections. */
static inline uint32_t least_image(uint32_t neighbourhood) {
    uint32_t least = neighbourhood;
    for (uint32_t symmetry = 1; symmetry < 8; symmetry++) {
        uint32_t image = 0;
        for (uint32_t cell = 0; cell < 9; cell++) {
            uint32_t x = symmetry & 1 ? 2 - cell % 3 : cell % 3;
            uint32_t y = symmetry & 2 ? 2 - cell / 3 : cell / 3;
            image |= (neighbourhood >> cell & 1) << (symmetry & 4 ? 3 * x + y : 3 * y + x);
        }
        least = image < least ? image : least;
    }
    return least;
}

/* Half are isotropic, and half have more than two states. */
static inline orr_rule random_rule_2d(uint64_t *seed) {
    bool isotropic = random_below(seed, 2);
    orr_rule rule = {.family = isotropic ? ORR_RULE_ISOTROPIC : ORR_RULE_TOTALISTIC,
                     .dimensions = 2};
    rule.states = random_below(seed, 2) ? 2 : 3 + random_below(seed, 254);
    if (!isotropic) {
        rule.birth = random_below(seed, 512);
        rule.survival = random_below(seed, 512);
    }
    for (uint32_t n = 0; n < 512; n++) {
        uint32_t lives = (n & 16 ? rule.survival : rule.birth) >> neighbour_count(n) & 1;
        if (isotropic)
            lives = least_image(n) == n ? random_below(seed, 2) : fate(&rule, least_image(n));
        rule.table[n / 32] |= lives << n % 32;
    }
    return rule;
}

#endif
