/* Decides which kind of simulation a name or a file stands for, and has that kind begin it. */
#include "sim/simulation.h"

#include "core/core.h"
#include "sim/catalogue.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

uint64_t orr_largest_part(const orr_sim *sim) {
    return orr_context_adapter(sim->ctx)->limits.binding_bytes;
}

orr_status orr_in_file(orr_sim *sim, const char *name, orr_status status) {
    if (status != ORR_OK)
        orr_error_prepend(sim->error, "%s: ", name);
    return status;
}

void orr_pass_notes(orr_sim *sim, const char *name, orr_text *notes) {
    for (size_t at = 0, size; sim->on_note && at < notes->size; at += size + 1) {
        orr_text note = {0};
        size = strcspn(notes->data + at, "\n");
        if (name)
            orr_text_printf(&note, "%s: ", name);
        orr_text_append(&note, notes->data + at, size);
        if (!note.failed)
            sim->on_note(sim->user, note.data);
        orr_text_free(&note);
    }
    orr_text_free(notes);
}

static orr_status resume(orr_sim *sim, const orr_sim_desc *desc) {
    orr_archive from;
    ORR_TRY(orr_archive_open(desc->file, desc->codecs, orr_largest_part(sim), sim->error, &from));
    if (from.holds == ORR_HOLDS_AUTOMATON)
        return orr_resume_automaton(sim, desc, &from);
    if (desc->load_count > 0)
        return ORR_FAIL(sim->error, ORR_INVALID,
                        "a checkpoint has its own state. To change that, save its parts and load "
                        "those into a new run");
    return from.holds == ORR_HOLDS_EPIDEMIC ? orr_resume_epidemic(sim, desc, &from)
                                            : orr_resume_model(sim, desc, &from);
}

static orr_status set_up(orr_sim *sim, const orr_sim_desc *desc) {
    if (desc->file.data && orr_archive_recognise(desc->file))
        return orr_in_file(sim, desc->name ? desc->name : "the file", resume(sim, desc));
    if (desc->file.data && !orr_is_model_file(desc->name, desc->file))
        return orr_begin_automaton(sim, desc);
    orr_outline outline;
    ORR_TRY(orr_outline_read(desc->name, desc->file, &outline, sim->error));
    sim->model = outline.model;
    sim->blueprint = outline.blueprint;
    if (sim->blueprint)
        return orr_begin_model(sim, desc);
    return sim->model == &orr_epidemic_model ? orr_begin_epidemic(sim, desc)
                                             : orr_begin_automaton(sim, desc);
}

uint64_t orr_depart(const orr_sim *sim, uint32_t replica, double *numbers) {
    if (!sim->departures)
        return sim->seed;
    const orr_replica *own = &sim->departures[replica];
    for (size_t i = 0; i < sim->model->parameter_count; i++)
        if (!isnan(own->values[i]))
            numbers[i] = own->values[i];
    return own->seed;
}

orr_status orr_sim_create(orr_context *ctx, const orr_sim_desc *desc, orr_sim **sim) {
    return orr_sim_create_many(ctx, desc, NULL, 1, sim);
}

orr_status orr_sim_create_many(orr_context *ctx, const orr_sim_desc *desc,
                               const orr_replica *departures, uint32_t count, orr_sim **sim) {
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
                      .on_note = desc->on_note,
                      .user = desc->user,
                      .seed = desc->seed,
                      .replicas = count,
                      .departures = departures,
                      .palette = orr_draw_palette()};
    orr_status status = set_up(made, desc);
    made->departures = NULL;
    if (status == ORR_OK)
        *sim = made;
    else
        orr_sim_destroy(made);
    return status;
}

void orr_sim_destroy(orr_sim *sim) {
    if (!sim)
        return;
    orr_run_abandon(sim);
    if (sim->kind)
        sim->kind->engine->destroy(sim);
    orr_blueprint_free(sim->blueprint);
    orr_array_destroy(sim->picture);
    free(sim->pixels.data);
    free(sim->recoloured.data);
    free(sim);
}

const orr_model *orr_sim_model(const orr_sim *sim) {
    return sim ? sim->model : NULL;
}

const orr_blueprint *orr_sim_blueprint(const orr_sim *sim) {
    return sim ? sim->blueprint : NULL;
}

orr_automaton *orr_sim_automaton(orr_sim *sim) {
    return sim ? sim->automaton : NULL;
}

uint64_t orr_sim_seed(const orr_sim *sim) {
    return sim ? sim->seed : 0;
}
