/* The built-in automata, and the values of their parameters. */
#ifndef ORR_SIM_AUTOMATON_MODELS_H
#define ORR_SIM_AUTOMATON_MODELS_H

#include <orrery/sim.h>

enum { ORR_AUTOMATON_MODELS = 3 };

/* elementary, life or life3d. */
const orr_model *orr_model_of_dimensions(uint32_t dimensions);
/* What a pattern file takes, by orr_pattern's dimensions. */
const orr_model *orr_pattern_model(uint32_t dimensions);
/* The one that decides only the first cells: `start` or `density`. Past the last if there is none.
 */
size_t orr_start_parameter(const orr_model *model);
uint32_t orr_dimensions_of(const orr_model *model);

#endif
