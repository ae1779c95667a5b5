/* Makes a simulation from a built-in model, a pattern or a checkpoint. */
#include "sim/simulation.h"

#include "base/text.h"
#include "sim/checkpoint.h"
#include "sim/models.h"
#include "sim/plan.h"

#include <stdlib.h>

static uint64_t largest_world(const orr_sim *sim) {
    return orr_context_adapter(sim->ctx)->limits.binding_bytes;
}

static orr_status create_automaton(orr_sim *sim, const orr_sim_desc *desc,
                                   orr_automaton_desc world) {
    world.stepper = desc->stepper;
    world.tile = desc->tile;
    return orr_automaton_create(sim->ctx, &world, &sim->automaton);
}

static orr_status in_file(orr_sim *sim, const char *name, orr_status status) {
    if (status != ORR_OK)
        orr_error_prepend(sim->error, "%s: ", name);
    return status;
}

static orr_status resume(orr_sim *sim, const orr_sim_desc *desc) {
    if (desc->setting_count > 0 || desc->load_count > 0)
        return ORR_FAIL(sim->error, ORR_INVALID,
                        "a checkpoint has its own parameters and cells. To change them, save its "
                        "cells and load those");
    orr_checkpoint checkpoint;
    ORR_TRY(
        orr_checkpoint_read(desc->file, desc->codecs, largest_world(sim), &checkpoint, sim->error));
    sim->model = orr_model_of_dimensions(checkpoint.world.rule.dimensions);
    orr_status status = create_automaton(sim, desc, checkpoint.world);
    if (status == ORR_OK) {
        status = orr_automaton_load(sim->automaton, 0, &checkpoint.cells, checkpoint.corner);
        status = status == ORR_INVALID ? ORR_BAD_DATA : status;
    }
    if (status == ORR_OK)
        status = orr_automaton_set_step_number(sim->automaton, checkpoint.step);
    orr_grid_free(&checkpoint.cells);
    return status;
}

/* The most significant bit is leftmost. */
static orr_status start_row(orr_sim *sim, int64_t start) {
    uint32_t width = orr_automaton_describe(sim->automaton)->size[0], word = 0;
    for (uint32_t bit = 0; bit < 32; bit++)
        word |= ((uint32_t)start >> (31 - bit) & 1) << bit;
    orr_grid row;
    ORR_TRY(orr_grid_create(width, 1, 1, 1, UINT64_MAX, &row, sim->error));
    size_t words = orr_grid_row_words(&row);
    for (size_t i = 0; i < words; i++)
        row.words[i] = start < 0 || i == width / 64 ? word : 0;
    row.words[words - 1] &= ~0u >> (32 * words - width);
    orr_status status = orr_automaton_load(sim->automaton, 0, &row, NULL);
    orr_grid_free(&row);
    return status;
}

static orr_status begin(orr_sim *sim, const orr_sim_desc *desc, orr_plan_input input) {
    orr_values values;
    orr_plan plan;
    ORR_TRY(orr_values_read(sim->model, desc->settings, desc->setting_count, &values, sim->error));
    input.values = &values;
    ORR_TRY(orr_plan_world(&input, &plan, sim->error));
    ORR_TRY(create_automaton(sim, desc, plan.world));
    if (input.pattern)
        return in_file(sim, input.file_name,
                       orr_automaton_load(sim->automaton, 0, &input.pattern->cells, plan.corner));
    if (plan.world.rule.dimensions == 1)
        return start_row(sim, (int64_t)orr_value_of(&values, "start").number);
    return orr_automaton_scatter(sim->automaton, 0, desc->seed,
                                 orr_value_of(&values, "density").number);
}

static orr_status begin_from_file(orr_sim *sim, const orr_sim_desc *desc, const char *name,
                                  orr_span file) {
    orr_pattern pattern;
    ORR_TRY(in_file(
        sim, name, orr_pattern_read(file, desc->codecs, largest_world(sim), &pattern, sim->error)));
    orr_plan_input input = {.pattern = &pattern, .file_name = name, .loaded = sim->model != NULL};
    if (!sim->model)
        sim->model = pattern.dimensions % 2 == 1 ? orr_model_of_dimensions(pattern.dimensions)
                                                 : orr_pattern_model();
    orr_status status = begin(sim, desc, input);
    orr_pattern_free(&pattern);
    return status;
}

static orr_status set_up(orr_sim *sim, const orr_sim_desc *desc) {
    const char *name = desc->name ? desc->name : "the file";
    if (desc->file.data && orr_checkpoint_recognise(desc->file))
        return in_file(sim, name, resume(sim, desc));
    if (desc->file.data && desc->load_count > 0)
        return ORR_FAIL(sim->error, ORR_INVALID, "%s gives the cells, so there is nothing to load",
                        name);
    if (desc->file.data)
        return begin_from_file(sim, desc, name, desc->file);

    ORR_TRY(orr_builtin_find(desc->name, &sim->model, sim->error));
    if (desc->load_count == 0)
        return begin(sim, desc, (orr_plan_input){0});
    const orr_load *load = &desc->loads[0];
    if (desc->load_count > 1 || !load->name || !orr_same_word(load->name, "cells"))
        return ORR_FAIL(sim->error, ORR_INVALID, "%s has one field to load, `cells`",
                        sim->model->name);
    return begin_from_file(sim, desc, load->file_name ? load->file_name : load->name, load->file);
}

orr_status orr_sim_create(orr_context *ctx, const orr_sim_desc *desc, orr_sim **sim) {
    if (!ctx || !desc || !sim || (desc->setting_count > 0 && !desc->settings) ||
        (desc->load_count > 0 && !desc->loads))
        return ORR_FAIL(orr_error_of(ctx), ORR_INVALID, "orr_sim_create was given a NULL");
    *sim = NULL;
    orr_sim *made = malloc(sizeof *made);
    if (!made)
        return ORR_OUT_OF_MEMORY(orr_error_of(ctx));
    *made = (orr_sim){.ctx = ctx,
                      .error = orr_error_of(ctx),
                      .codecs = desc->codecs,
                      .palette = orr_draw_palette()};
    orr_status status = set_up(made, desc);
    if (status == ORR_OK)
        *sim = made;
    else
        orr_sim_destroy(made);
    return status;
}

void orr_sim_destroy(orr_sim *sim) {
    if (!sim)
        return;
    orr_run_abandon(&sim->run);
    orr_automaton_destroy(sim->automaton);
    orr_array_destroy(sim->populations);
    orr_array_destroy(sim->picture);
    free(sim->pixels);
    free(sim);
}

const orr_model *orr_sim_model(const orr_sim *sim) {
    return sim ? sim->model : NULL;
}

orr_automaton *orr_sim_automaton(orr_sim *sim) {
    return sim ? sim->automaton : NULL;
}
