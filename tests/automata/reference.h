/* Cellular automata the plain way, a byte a cell, to hold the kernels against. */
#ifndef TESTS_AUTOMATA_REFERENCE_H
#define TESTS_AUTOMATA_REFERENCE_H

#include <orrery/automaton.h>

typedef struct reference {
    orr_automaton_desc desc; /* with all three sizes, and no unbounded axis */
    size_t count;
    uint8_t *cells, *earlier;
} reference;

reference reference_create(const orr_automaton_desc *desc);
void reference_free(reference *world);
void reference_step(reference *world);
uint64_t reference_population(const reference *world);

/* The cells, with the earlier ones as a last plane if reversible. */
orr_grid reference_grid(const reference *world);

/* The hash as docs/automata.md defines it, for a grid whose corner is at a multiple of 32 in x. */
uint64_t reference_hash(const orr_grid *grid, const int64_t corner[3], const uint32_t size[3]);

#endif
