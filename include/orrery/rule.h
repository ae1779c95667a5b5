/* rule.h: the rules of cellular automata, from and to their usual notations.
 * docs/rules.md lists the notations. */
#ifndef ORRERY_RULE_H
#define ORRERY_RULE_H

#include <orrery/status.h>

#include <stdbool.h>
#include <stdint.h>

ORR_BEGIN_DECLARATIONS

typedef enum orr_rule_family {
    ORR_RULE_ELEMENTARY, /* 1D */
    ORR_RULE_TOTALISTIC, /* 2D on 8 neighbours, 3D on 26 */
    ORR_RULE_ISOTROPIC,  /* 2D, non-totalistic */
} orr_rule_family;

typedef struct orr_rule {
    orr_rule_family family;
    uint32_t dimensions;
    /* 2, or up to 256 for Generations: state 1 is alive, and a cell that does not survive passes
     * through the higher states back to 0. */
    uint32_t states;
    /* Totalistic rules: bit n is set if n live neighbours give birth, or let a cell survive. */
    uint32_t birth, survival;
    /* 1D and 2D rules: bit n is the fate of neighbourhood n. In 1D, n is 4 left + 2 centre + right,
     * so table[0] is Wolfram's number. In 2D, bit 3y + x of n is cell x,y of the 3 x 3 block. */
    uint32_t table[16];
} orr_rule;

/* What lies past the ends of an axis. */
typedef enum orr_edge {
    ORR_EDGE_WRAP,
    ORR_EDGE_DEAD,
    ORR_EDGE_UNBOUNDED, /* more world, made as the pattern needs it */
} orr_edge;

/* Golly's bounded grid, the ":T64,48" after a rule. A size of 0 is an unbounded axis. */
typedef struct orr_bounds {
    bool given;
    orr_edge edge; /* of the bounded axes: T wraps, P is dead */
    uint32_t width, height;
} orr_bounds;

/* Fails with ORR_INVALID for a malformed rule, and with ORR_UNSUPPORTED, naming it, for another
 * family or topology. With NULL `bounds`, a bounded grid is an error. */
orr_status orr_rule_parse(const char *text, uint32_t dimensions, orr_rule *rule, orr_bounds *bounds,
                          orr_error *error);

typedef struct orr_rule_name {
    char text[192];
} orr_rule_name;

/* One spelling for each rule, which orr_rule_parse reads back, as Golly does in 2D.
 * `bounds` may be NULL. */
orr_rule_name orr_rule_format(const orr_rule *rule, const orr_bounds *bounds);

/* B0: does a dead cell among dead neighbours come alive? */
bool orr_rule_fills_void(const orr_rule *rule);

ORR_END_DECLARATIONS
#endif
