/* Tells the page what a model has, so that it can make controls. library.ts has the shapes. */
#include "run.h"

#include <orrery/steer.h>

#include <inttypes.h>
#include <stdio.h>

static void describe_parameters(const orr_model *model, const double *values) {
    static const char *const kinds[] = {[ORR_PARAMETER_WHOLE] = "whole",
                                        [ORR_PARAMETER_REAL] = "real",
                                        [ORR_PARAMETER_CHOICE] = "choice",
                                        [ORR_PARAMETER_FLAG] = "flag",
                                        [ORR_PARAMETER_TEXT] = "text"};
    reply_list("parameters");
    for (size_t i = 0; i < model->parameter_count; i++) {
        const orr_parameter *parameter = &model->parameters[i];
        reply_object(NULL);
        reply_text("name", parameter->name);
        reply_text("kind", kinds[parameter->kind]);
        reply_text("preset", parameter->preset ? parameter->preset : "");
        reply_text("help", parameter->help ? parameter->help : "");
        reply_number("low", parameter->low);
        reply_number("high", parameter->high);
        reply_number("step", parameter->step);
        reply_flag("live", parameter->live);
        if (values)
            reply_number("value", values[i]);
        reply_list("choices");
        for (const char *const *choice = parameter->choices; choice && *choice; choice++)
            reply_text(NULL, *choice);
        reply_end();
        reply_end();
    }
    reply_end();
}

static void describe_fields(const orr_sim *sim) {
    orr_field_facts fields[ORR_MAX_FIELDS];
    uint32_t count = orr_sim_fields(sim, fields);
    reply_list("fields");
    for (uint32_t i = 0; i < count; i++) {
        reply_object(NULL);
        reply_text("name", fields[i].name);
        reply_number("usual", fields[i].usual);
        reply_end();
    }
    reply_end();
}

/* `anatomy` may be NULL. */
static void describe_species(const orr_anatomy *anatomy) {
    reply_list("species");
    for (uint32_t i = 0; anatomy && i < anatomy->species_count; i++) {
        const orr_species *species = &anatomy->species[i];
        reply_object(NULL);
        reply_text("name", species->name);
        reply_list("columns");
        for (uint32_t column = 0; column < species->column_count; column++)
            reply_text(NULL, species->columns[column].name);
        reply_end();
        reply_end();
    }
    reply_end();
}

static void describe_automaton(const orr_automaton_desc *world) {
    reply_object("automaton");
    reply_text("rule", orr_rule_format(&world->rule, NULL).text);
    reply_flag("reversible", world->reversible);
    reply_text("edges", world->edges[0] == ORR_EDGE_DEAD ? "dead" : "wrap");
    reply_end();
}

uint32_t run_world_side(const run *r, uint32_t axis) {
    const orr_blueprint *blueprint = orr_sim_blueprint(r->sim);
    if (!blueprint)
        return orr_automaton_describe(orr_sim_automaton(r->sim))->size[axis];
    bool has_axis = axis < orr_blueprint_anatomy(blueprint)->dimensions;
    return has_axis ? (uint32_t)orr_sim_values(r->sim)[axis] : 1;
}

static void describe_world(const run *r) {
    const orr_blueprint *blueprint = orr_sim_blueprint(r->sim);
    const orr_anatomy *anatomy = blueprint ? orr_blueprint_anatomy(blueprint) : NULL;
    uint32_t dimensions;
    describe_fields(r->sim);
    describe_species(anatomy);
    if (anatomy) {
        dimensions = anatomy->dimensions;
        reply_text("source", orr_blueprint_source(blueprint));
    } else {
        const orr_automaton_desc *world = orr_automaton_describe(orr_sim_automaton(r->sim));
        dimensions = world->rule.dimensions;
        if (!orr_sim_values(r->sim))
            describe_automaton(world);
    }
    reply_list("size");
    for (uint32_t axis = 0; axis < dimensions; axis++)
        reply_number(NULL, run_world_side(r, axis));
    reply_end();
}

void run_describe(const run *r) {
    const orr_model *model = orr_sim_model(r->sim);
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, orr_sim_seed(r->sim));
    reply_text("name", model->name);
    reply_text("summary", model->summary);
    reply_text("seed", seed);
    reply_flag("canReverse", orr_player_can_reverse(r->player));
    describe_parameters(model, orr_sim_values(r->sim));
    reply_list("statistics");
    for (size_t i = 0; i < model->statistic_count; i++)
        reply_text(NULL, model->statistics[i]);
    reply_end();
    describe_world(r);
}

/* The parameters of a model's file, which is read but not run. */
ORR_EXPORT(outline) orr_status outline_file(const char *name, const void *file, size_t size) {
    orr_blueprint *blueprint;
    ORR_TRY(
        orr_blueprint_read(name, (orr_span){file ? file : "", size}, &blueprint, studio_error()));
    describe_parameters(orr_blueprint_model(blueprint), NULL);
    orr_blueprint_free(blueprint);
    return ORR_OK;
}
