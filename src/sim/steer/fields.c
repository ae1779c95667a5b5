#include "sim/steer/fields.h"

#include "sim/model/kind.h"

#include <float.h>
#include <string.h>

static orr_field_facts facts_of_cells(const orr_automaton_desc *desc) {
    orr_field_facts facts = {.name = "cells",
                             .type = ORR_SCALAR_BYTE,
                             .high = desc->rule.states - 1,
                             .usual = 1,
                             .dimensions = desc->rule.dimensions};
    memcpy(facts.size, desc->size, sizeof facts.size);
    memcpy(facts.edges, desc->edges, sizeof facts.edges);
    return facts;
}

static orr_field_facts facts_of_field(const orr_sim *sim, const orr_variable *field) {
    static const double ranges[][2] = {[ORR_SCALAR_F32] = {-FLT_MAX, FLT_MAX},
                                       [ORR_SCALAR_I32] = {INT32_MIN, INT32_MAX},
                                       [ORR_SCALAR_U32] = {0, UINT32_MAX},
                                       [ORR_SCALAR_BYTE] = {0, UINT8_MAX}};
    const orr_anatomy *anatomy = orr_blueprint_anatomy(sim->blueprint);
    orr_field_facts facts = {.name = field->name,
                             .type = field->type,
                             .low = ranges[field->type][0],
                             .high = ranges[field->type][1],
                             .usual = 1,
                             .dimensions = anatomy->dimensions};
    for (uint32_t axis = 0; axis < 3; axis++) {
        facts.size[axis] = axis < anatomy->dimensions ? (uint32_t)sim->values[axis] : 1;
        facts.edges[axis] = anatomy->wraps ? ORR_EDGE_WRAP : ORR_EDGE_DEAD;
    }
    return facts;
}

uint32_t orr_sim_fields(const orr_sim *sim, orr_field_facts fields[ORR_MAX_FIELDS]) {
    if (!sim || !fields)
        return 0;
    if (sim->automaton) {
        fields[0] = facts_of_cells(orr_automaton_describe(sim->automaton));
        return 1;
    }
    const orr_anatomy *anatomy = orr_blueprint_anatomy(sim->blueprint);
    for (uint32_t i = 0; i < anatomy->field_count; i++)
        fields[i] = facts_of_field(sim, &anatomy->fields[i]);
    return anatomy->field_count;
}

static orr_status find_index(orr_sim *sim, const char *name, uint32_t *index) {
    orr_part part = {0};
    if (name && sim->automaton && !orr_same_word(name, "cells"))
        return ORR_FAIL(sim->error, ORR_INVALID, "%s has no field `%.100s`; its one is `cells`",
                        sim->model->name, name);
    if (name && !sim->automaton)
        ORR_TRY(orr_find_part(sim, name, &part));
    *index = part.index;
    return part.is_species
               ? ORR_FAIL(sim->error, ORR_INVALID, "`%s` is a species, not a field", name)
               : ORR_OK;
}

orr_status orr_find_field(orr_sim *sim, const char *name, uint32_t slice, uint32_t *index,
                          orr_field_facts *facts) {
    orr_field_facts fields[ORR_MAX_FIELDS];
    ORR_TRY(find_index(sim, name, index));
    if (*index >= orr_sim_fields(sim, fields))
        return ORR_FAIL(sim->error, ORR_INVALID, "%s has no fields", sim->model->name);
    *facts = fields[*index];
    if (facts->size[2] != 0 && slice >= facts->size[2])
        return ORR_FAIL(sim->error, ORR_INVALID, "there is no slice %u; the last is %u", slice,
                        facts->size[2] - 1);
    return ORR_OK;
}
