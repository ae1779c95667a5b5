/* Makes a model's world from its parameters and loaded files, or from a checkpoint. */
#include "sim/model/kind.h"

#include <stdlib.h>
#include <string.h>

static orr_status set(orr_sim *sim, size_t parameter, double value) {
    ORR_TRY(orr_settle(sim));
    return orr_world_set(sim->world, 0, (uint32_t)parameter, value);
}

static orr_status frame(orr_sim *sim, orr_box *whole) {
    *whole = (orr_box){.size = {1, 1, 1}};
    for (uint32_t axis = 0; axis < orr_blueprint_anatomy(sim->blueprint)->dimensions; axis++)
        whole->size[axis] = (uint64_t)sim->values[axis];
    return ORR_OK;
}

static const orr_kind kind = {.engine = &orr_model_engine,
                              .set = set,
                              .frame = frame,
                              .paint = orr_paint_model,
                              .can_write = orr_can_write_model,
                              .write = orr_write_model};

static orr_status create_replicas(orr_sim *sim, orr_world_desc world) {
    size_t count = sim->model->parameter_count;
    orr_replica *replicas = malloc(sim->replicas * sizeof *replicas);
    double *values = malloc(sim->replicas * count * sizeof *values);
    orr_status status = replicas && values ? ORR_OK : ORR_OUT_OF_MEMORY(sim->error);
    for (uint32_t i = 0; status == ORR_OK && i < sim->replicas; i++) {
        double *own = memcpy(values + i * count, sim->values, count * sizeof *values);
        replicas[i] = (orr_replica){orr_depart(sim, i, own), own};
    }
    world.replicas = replicas;
    world.replica_count = sim->replicas;
    if (status == ORR_OK)
        status = orr_world_create(sim->ctx, &world, &sim->world);
    free(replicas);
    free(values);
    return status;
}

static orr_status create(orr_sim *sim, const orr_sim_desc *desc, const orr_state *state,
                         bool resumes) {
    sim->kind = &kind;
    sim->seed = state->moment.seed;
    memcpy(sim->values, state->moment.values, sizeof sim->values);
    orr_world_desc world = {.blueprint = sim->blueprint,
                            .resumes = resumes,
                            .step = state->moment.step,
                            .plain = desc->stepper == ORR_STEPPER_PLAIN};
    for (uint32_t i = 0; i < ORR_MAX_SPECIES; i++)
        world.agents[i] = state->agents[i].ids ? &state->agents[i] : NULL;
    for (uint32_t i = 0; i < ORR_MAX_FIELDS; i++)
        world.fields[i] = state->fields[i];
    return create_replicas(sim, world);
}

orr_status orr_begin_model(orr_sim *sim, const orr_sim_desc *desc) {
    orr_values values;
    orr_state state = {.moment.seed = desc->seed};
    ORR_TRY(orr_values_read(sim->model, desc->settings, desc->setting_count, &values, sim->error));
    orr_status status = orr_load_parts(sim, desc, &values, &state);
    if (status == ORR_OK)
        status = create(sim, desc, &state, false);
    orr_state_free(&state);
    return status;
}

orr_status orr_resume_model(orr_sim *sim, const orr_sim_desc *desc, const orr_archive *from) {
    orr_state state;
    orr_status status = orr_model_checkpoint_read(from, &sim->blueprint, &state);
    if (status == ORR_OK) {
        sim->model = orr_blueprint_model(sim->blueprint);
        status = orr_values_change(sim->model, desc->settings, desc->setting_count,
                                   state.moment.values, sim->error);
    }
    if (status == ORR_OK)
        status = create(sim, desc, &state, true);
    orr_state_free(&state);
    return status;
}
