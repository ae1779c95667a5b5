/* Makes an automaton from a built-in model, a pattern or a checkpoint. */
#include "sim/automaton/kind.h"

#include "base/text.h"
#include "sim/automaton/checkpoint.h"
#include "sim/automaton/models.h"
#include "sim/automaton/plan.h"

static const orr_kind kind = {.engine = &orr_cellular_engine,
                              .frame = orr_frame_cells,
                              .draw = orr_draw_cells,
                              .can_write = orr_can_write_cells,
                              .write = orr_write_cells};

static orr_status create_automaton(orr_sim *sim, const orr_sim_desc *desc,
                                   orr_automaton_desc world) {
    sim->kind = &kind;
    world.replicas = sim->replicas;
    world.stepper = desc->stepper;
    world.tile = desc->tile;
    return orr_automaton_create(sim->ctx, &world, &sim->automaton);
}

orr_status orr_resume_automaton(orr_sim *sim, const orr_sim_desc *desc, const orr_archive *from) {
    if (desc->setting_count > 0 || desc->load_count > 0)
        return ORR_FAIL(sim->error, ORR_INVALID,
                        "a checkpoint has its own parameters and cells. To change them, save its "
                        "cells and load those");
    orr_checkpoint checkpoint;
    ORR_TRY(orr_checkpoint_read(from, &checkpoint));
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
static orr_status start_row(orr_sim *sim, uint32_t replica, int64_t start) {
    uint32_t width = orr_automaton_describe(sim->automaton)->size[0], word = 0;
    for (uint32_t bit = 0; bit < 32; bit++)
        word |= ((uint32_t)start >> (31 - bit) & 1) << bit;
    orr_grid row;
    ORR_TRY(orr_grid_create(width, 1, 1, 1, UINT64_MAX, &row, sim->error));
    size_t words = orr_grid_row_words(&row);
    for (size_t i = 0; i < words; i++)
        row.words[i] = start < 0 || i == width / 64 ? word : 0;
    row.words[words - 1] &= ~0u >> (32 * words - width);
    orr_status status = orr_automaton_load(sim->automaton, replica, &row, NULL);
    orr_grid_free(&row);
    return status;
}

static orr_status start_replica(orr_sim *sim, uint32_t replica, const orr_plan_input *input,
                                const orr_plan *plan) {
    if (input->pattern)
        return orr_in_file(
            sim, input->file_name,
            orr_automaton_load(sim->automaton, replica, &input->pattern->cells, plan->corner));
    double numbers[ORR_MAX_PARAMETERS];
    orr_values_copy(input->values, numbers);
    uint64_t seed = orr_depart(sim, replica, numbers);
    double start = numbers[orr_start_parameter(sim->model)];
    return plan->world.rule.dimensions == 1
               ? start_row(sim, replica, (int64_t)start)
               : orr_automaton_scatter(sim->automaton, replica, seed, start);
}

static orr_status begin(orr_sim *sim, const orr_sim_desc *desc, orr_plan_input input) {
    orr_values values;
    orr_plan plan;
    ORR_TRY(orr_values_read(sim->model, desc->settings, desc->setting_count, &values, sim->error));
    input.values = &values;
    ORR_TRY(orr_plan_world(&input, &plan, sim->error));
    ORR_TRY(create_automaton(sim, desc, plan.world));
    for (uint32_t replica = 0; replica < sim->replicas; replica++)
        ORR_TRY(start_replica(sim, replica, &input, &plan));
    return ORR_OK;
}

static orr_status begin_from_file(orr_sim *sim, const orr_sim_desc *desc, const char *name,
                                  orr_span file) {
    orr_pattern pattern;
    ORR_TRY(orr_in_file(
        sim, name,
        orr_pattern_read(file, desc->codecs, orr_largest_part(sim), &pattern, sim->error)));
    orr_plan_input input = {.pattern = &pattern, .file_name = name, .loaded = sim->model != NULL};
    if (!sim->model)
        sim->model = orr_pattern_model(pattern.dimensions);
    orr_status status = begin(sim, desc, input);
    orr_pattern_free(&pattern);
    return status;
}

orr_status orr_check_cells_load(orr_sim *sim, const orr_sim_desc *desc) {
    if (desc->load_count > 1 || !desc->loads->name || !orr_same_word(desc->loads->name, "cells"))
        return ORR_FAIL(sim->error, ORR_INVALID, "%s has one field to load, `cells`",
                        sim->model->name);
    return ORR_OK;
}

orr_status orr_begin_automaton(orr_sim *sim, const orr_sim_desc *desc) {
    const char *name = desc->name ? desc->name : "the file";
    if (desc->file.data && desc->load_count > 0)
        return ORR_FAIL(sim->error, ORR_INVALID, "%s gives the cells, so there is nothing to load",
                        name);
    if (desc->file.data)
        return begin_from_file(sim, desc, name, desc->file);
    if (desc->load_count == 0)
        return begin(sim, desc, (orr_plan_input){0});
    ORR_TRY(orr_check_cells_load(sim, desc));
    const orr_load *load = &desc->loads[0];
    return begin_from_file(sim, desc, load->file_name ? load->file_name : load->name, load->file);
}
