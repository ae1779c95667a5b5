/* Finds the model of a name or a file as orr_sim_create would, but with no GPU. */
#include "sim/sweep/design.h"

#include "sim/automaton/checkpoint.h"
#include "sim/automaton/models.h"
#include "sim/catalogue.h"
#include "sim/epidemic/checkpoint.h"
#include "sim/model/state.h"
#include "sim/simulation.h"

#include <orrery/pattern.h>

/* No adapter binds more. */
static const uint64_t largest_part = UINT32_MAX;

static orr_status read_pattern(const orr_sim_desc *desc, orr_subject *subject, orr_error *error) {
    orr_pattern pattern;
    ORR_TRY(orr_pattern_read(desc->file, desc->codecs, largest_part, &pattern, error));
    subject->outline.model = orr_pattern_model(pattern.dimensions);
    orr_pattern_free(&pattern);
    return ORR_OK;
}

static orr_status read_automaton(const orr_archive *from, orr_subject *subject) {
    orr_checkpoint checkpoint;
    ORR_TRY(orr_checkpoint_read(from, &checkpoint));
    *subject = (orr_subject){{.model = orr_model_of_dimensions(checkpoint.world.rule.dimensions)},
                             true,
                             checkpoint.step,
                             1};
    orr_grid_free(&checkpoint.cells);
    return ORR_OK;
}

static orr_status read_epidemic(const orr_archive *from, orr_subject *subject) {
    orr_epidemic_checkpoint checkpoint;
    orr_status status = orr_epidemic_checkpoint_read(from, &checkpoint);
    if (status == ORR_OK)
        *subject = (orr_subject){
            {.model = &orr_epidemic_model}, true, checkpoint.moment.step, checkpoint.moment.seed};
    orr_grid_free(&checkpoint.cells);
    return status;
}

static orr_status read_model(const orr_archive *from, orr_subject *subject) {
    orr_blueprint *blueprint = NULL;
    orr_state state;
    orr_status status = orr_model_checkpoint_read(from, &blueprint, &state);
    if (status == ORR_OK)
        *subject = (orr_subject){{orr_blueprint_model(blueprint), blueprint},
                                 true,
                                 state.moment.step,
                                 state.moment.seed};
    else
        orr_blueprint_free(blueprint);
    orr_state_free(&state);
    return status;
}

static orr_status read_checkpoint(const orr_sim_desc *desc, orr_subject *subject,
                                  orr_error *error) {
    orr_archive from;
    ORR_TRY(orr_archive_open(desc->file, desc->codecs, largest_part, error, &from));
    return from.holds == ORR_HOLDS_AUTOMATON  ? read_automaton(&from, subject)
           : from.holds == ORR_HOLDS_EPIDEMIC ? read_epidemic(&from, subject)
                                              : read_model(&from, subject);
}

orr_status orr_subject_read(const orr_sim_desc *desc, orr_subject *subject, orr_error *error) {
    *subject = (orr_subject){0};
    bool is_checkpoint = desc->file.data && orr_archive_recognise(desc->file);
    if (!is_checkpoint && (!desc->file.data || orr_is_model_file(desc->name, desc->file)))
        return orr_outline_read(desc->name, desc->file, &subject->outline, error);
    orr_status status =
        is_checkpoint ? read_checkpoint(desc, subject, error) : read_pattern(desc, subject, error);
    if (status != ORR_OK)
        orr_error_prepend(error, "%s: ", desc->name ? desc->name : "the file");
    return status;
}

orr_status orr_subject_outline(const orr_sim_desc *subject, orr_outline *outline,
                               orr_error *error) {
    if (!subject || !outline)
        return ORR_FAIL(error, ORR_INVALID, "orr_subject_outline was given a NULL");
    orr_subject read;
    orr_status status = orr_subject_read(subject, &read, error);
    *outline = read.outline;
    return status;
}

bool orr_shapes_world(const orr_subject *subject, size_t parameter) {
    const orr_outline *outline = &subject->outline;
    if (outline->blueprint)
        return orr_is_a_size(orr_blueprint_anatomy(outline->blueprint), parameter);
    return outline->model == &orr_epidemic_model
               ? parameter == ORR_SIR_WIDTH || parameter == ORR_SIR_HEIGHT
               : parameter != orr_start_parameter(outline->model);
}
