/* What this folder's files give one another. The epidemic steps as any automaton does. */
#ifndef ORR_SIM_EPIDEMIC_KIND_H
#define ORR_SIM_EPIDEMIC_KIND_H

#include "sim/automaton/kind.h"
#include "sim/epidemic/checkpoint.h"

/* Red, green and blue of each orr_health. */
extern const uint8_t orr_health_colours[][3];

orr_status orr_paint_epidemic(orr_sim *sim, const orr_look *look, orr_image *image);
orr_status orr_can_write_epidemic(orr_sim *sim, const orr_request *request);
orr_status orr_write_epidemic(orr_sim *sim, const orr_request *request, orr_sink sink);

#endif
