/* Finding a field by its name, whatever the kind of simulation. */
#ifndef ORR_SIM_STEER_FIELDS_H
#define ORR_SIM_STEER_FIELDS_H

#include <orrery/steer.h>

/* NULL is the first, and an unknown name gets the nearest known one. Also checks the slice. */
orr_status orr_find_field(orr_sim *sim, const char *name, uint32_t slice, uint32_t *index,
                          orr_field_facts *facts);

#endif
