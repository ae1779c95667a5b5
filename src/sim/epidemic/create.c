/* Makes the epidemic from its parameters, a file of cells or a checkpoint. */
#include "sim/epidemic/kind.h"

#include "base/size.h"
#include "sim/settings.h"

#include <orrery/epidemic.h>
#include <orrery/pattern.h>

#include <string.h>

#define SIDE(name, help) {name, ORR_PARAMETER_WHOLE, "1024", help, 1, ORR_MAX_SIDE, NULL, false, 1}
#define CHANCE(name, preset, help, live)                                                           \
    {name, ORR_PARAMETER_REAL, preset, help, 0, 1, NULL, live, 0.001}

static const orr_parameter parameters[] = {
    [ORR_SIR_WIDTH] = SIDE("width", "cells along x"),
    [ORR_SIR_HEIGHT] = SIDE("height", "cells along y"),
    [ORR_SIR_INFECTION] =
        CHANCE("infection", "0.3", "the chance that a cell infects a neighbour in a step", true),
    [ORR_SIR_RECOVERY] =
        CHANCE("recovery", "0.05", "the chance that an infected cell recovers in a step", true),
    [ORR_SIR_INITIAL] = CHANCE("initial", "0.01", "the chance that a cell starts infected", false),
};

static const char *const statistics[] = {
    [ORR_SUSCEPTIBLE] = "susceptible", [ORR_INFECTED] = "infected", [ORR_RECOVERED] = "recovered"};

const orr_model orr_epidemic_model = {
    .name = "sir",
    .summary = "An epidemic among cells that are susceptible, infected or recovered",
    .parameters = parameters,
    .parameter_count = ORR_COUNT(parameters),
    .statistics = statistics,
    .statistic_count = ORR_COUNT(statistics)};

static orr_contagion contagion_of(uint64_t seed, const double *values) {
    return (orr_contagion){
        .seed = seed, .infection = values[ORR_SIR_INFECTION], .recovery = values[ORR_SIR_RECOVERY]};
}

static orr_status set(orr_sim *sim, size_t parameter, double value) {
    orr_contagion contagion = contagion_of(sim->seed, sim->values);
    *(parameter == ORR_SIR_INFECTION ? &contagion.infection : &contagion.recovery) = value;
    return orr_epidemic_set(sim->automaton, 0, contagion);
}

static const orr_kind kind = {.engine = &orr_cellular_engine,
                              .set = set,
                              .frame = orr_frame_cells,
                              .paint = orr_paint_epidemic,
                              .can_write = orr_can_write_epidemic,
                              .write = orr_write_epidemic};

/* With NULL cells, the infected are scattered. */
static orr_status start_replica(orr_sim *sim, uint32_t replica, const orr_grid *cells) {
    double values[ORR_COUNT(parameters)];
    memcpy(values, sim->values, sizeof values);
    uint64_t seed = orr_depart(sim, replica, values);
    ORR_TRY(orr_epidemic_set(sim->automaton, replica, contagion_of(seed, values)));
    return cells ? orr_automaton_load(sim->automaton, replica, cells, NULL)
                 : orr_automaton_scatter(sim->automaton, replica, seed, values[ORR_SIR_INITIAL]);
}

static orr_status create(orr_sim *sim, const orr_sim_desc *desc, const orr_grid *cells) {
    sim->kind = &kind;
    orr_epidemic_desc epidemic = {.width = (uint32_t)sim->values[ORR_SIR_WIDTH],
                                  .height = (uint32_t)sim->values[ORR_SIR_HEIGHT],
                                  .replicas = sim->replicas,
                                  .stepper = desc->stepper,
                                  .tile = desc->tile};
    ORR_TRY(orr_epidemic_create(sim->ctx, &epidemic, &sim->automaton));
    for (uint32_t replica = 0; replica < sim->replicas; replica++)
        ORR_TRY(start_replica(sim, replica, cells));
    return ORR_OK;
}

static orr_status begin_from(orr_sim *sim, const orr_sim_desc *desc, orr_values *values,
                             const char *name, const orr_pattern *pattern) {
    const orr_grid *cells = &pattern->cells;
    if (pattern->dimensions != 2 || cells->width == 0 || cells->height == 0)
        return ORR_FAIL(sim->error, ORR_BAD_DATA,
                        "%s: the cells of sir are a 2D array, or a picture of the infected", name);
    uint32_t highest = orr_grid_max_state(cells);
    if (highest > ORR_RECOVERED)
        return ORR_FAIL(sim->error, ORR_BAD_DATA,
                        "%s has a cell in state %u, and sir has only states 0 to 2", name, highest);
    ORR_TRY(orr_value_decide(values, ORR_SIR_WIDTH, cells->width, name, sim->error));
    ORR_TRY(orr_value_decide(values, ORR_SIR_HEIGHT, cells->height, name, sim->error));
    orr_values_copy(values, sim->values);
    return create(sim, desc, cells);
}

orr_status orr_begin_epidemic(orr_sim *sim, const orr_sim_desc *desc) {
    orr_values values;
    ORR_TRY(orr_values_read(sim->model, desc->settings, desc->setting_count, &values, sim->error));
    if (desc->load_count == 0) {
        orr_values_copy(&values, sim->values);
        return create(sim, desc, NULL);
    }
    ORR_TRY(orr_check_cells_load(sim, desc));
    const char *name = desc->loads->file_name ? desc->loads->file_name : desc->loads->name;
    orr_pattern pattern;
    ORR_TRY(orr_in_file(sim, name,
                        orr_pattern_read(desc->loads->file, sim->codecs, orr_largest_part(sim),
                                         &pattern, sim->error)));
    orr_status status = begin_from(sim, desc, &values, name, &pattern);
    orr_pattern_free(&pattern);
    return status;
}

static orr_status resume_from(orr_sim *sim, const orr_sim_desc *desc,
                              const orr_epidemic_checkpoint *checkpoint) {
    sim->model = &orr_epidemic_model;
    sim->seed = checkpoint->moment.seed;
    memcpy(sim->values, checkpoint->moment.values, sizeof sim->values);
    ORR_TRY(orr_values_change(sim->model, desc->settings, desc->setting_count, sim->values,
                              sim->error));
    ORR_TRY(create(sim, desc, &checkpoint->cells));
    return orr_automaton_set_step_number(sim->automaton, checkpoint->moment.step);
}

orr_status orr_resume_epidemic(orr_sim *sim, const orr_sim_desc *desc, const orr_archive *from) {
    orr_epidemic_checkpoint checkpoint;
    orr_status status = orr_epidemic_checkpoint_read(from, &checkpoint);
    if (status == ORR_OK)
        status = resume_from(sim, desc, &checkpoint);
    orr_grid_free(&checkpoint.cells);
    return status;
}
