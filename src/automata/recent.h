/* The recent steps of a 1D or 2D automaton, kept in a ring for a viewer of an endless run. */
#ifndef ORR_AUTOMATA_RECENT_H
#define ORR_AUTOMATA_RECENT_H

#include <orrery/automaton.h>

/* Keeps them from now on, unless it does already, and gives the cells and the steps that it has
 * room for: the steps lie along the axis after the world's own. Of a large or unbounded world it
 * keeps the middle. It changes no cell, and may be called between any two advances. */
orr_status orr_recent_keep(orr_automaton *automaton, orr_box *room);
/* Stops keeping those of a 2D world, which cost it speed. */
void orr_recent_forget(orr_automaton *automaton);

/* Records a copy of the last `steps`, which there is room for. The oldest is first, and dead cells
 * follow the newest while there are fewer. Valid until the next call on the context. */
orr_status orr_recent_cells(orr_automaton *automaton, uint32_t steps, orr_cells *cells);

#endif
