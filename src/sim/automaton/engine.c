/* Steps and surveys an orr_automaton, which counts one population or an epidemic's three states. */
#include "sim/automaton/kind.h"

#include "base/size.h"
#include "core/core.h"

#include <orrery/epidemic.h>

#include <stdlib.h>

static uint64_t recorded_step(const orr_sim *sim) {
    return orr_automaton_step_number(sim->automaton);
}

static bool at_rest(const orr_sim *sim) {
    (void)sim;
    return true;
}

static uint32_t stride(const orr_sim *sim) {
    return orr_automaton_stride(sim->automaton);
}

static double compile_seconds(const orr_sim *sim) {
    return orr_automaton_stepping(sim->automaton).compile_seconds;
}

static orr_status can_take(orr_sim *sim, uint64_t steps, bool backward) {
    if (backward && orr_automaton_is_epidemic(sim->automaton))
        return ORR_FAIL(sim->error, ORR_INVALID, "an epidemic cannot run backwards");
    return orr_automaton_can_take(sim->automaton, steps, backward);
}

/* The rows that a run has given once it has taken so many steps, at this batch's spacing. */
static uint64_t rows_by(const orr_sim *sim, const orr_batch *batch, uint64_t steps) {
    return batch->every != 0 ? (sim->run.desc.earlier + steps) / batch->every : 0;
}

static uint64_t numbers_in(const orr_sim *sim, const orr_batch *batch) {
    return (rows_by(sim, batch, batch->upto) - rows_by(sim, batch, batch->from)) *
           sim->model->statistic_count * sim->replicas;
}

static orr_status send_batch(orr_sim *sim, orr_batch *batch, bool *held_up) {
    const orr_run_desc *run = &sim->run.desc;
    uint64_t every = run->every, recorded = 0;
    ORR_TRY(
        orr_vector_reserve(sim->ctx, ORR_U64, every ? orr_numbers_a_batch(sim) : 1, &sim->counts));
    orr_advance_desc advance = {
        .steps = batch->upto - batch->from,
        .further = run->steps - batch->upto + orr_min(run->further, ORR_MAX_STEP),
        .backward = run->backward,
        .count_every = every,
        .count_first = every ? every - (run->earlier + batch->from) % every : 0,
        .populations = orr_whole(sim->counts),
        .watched = sim->run.watched};
    orr_status status = orr_automaton_advance(sim->automaton, &advance, &recorded);
    *held_up = recorded < advance.steps;
    batch->upto = batch->from + recorded;
    if (recorded > 0) {
        orr_read *ticket;
        ORR_TRY(orr_read_begin((orr_view){sim->counts, 0, numbers_in(sim, batch)}, &ticket));
        batch->ticket = ticket;
    }
    return status;
}

static orr_status wait_for(orr_sim *sim, const orr_batch *batch) {
    return batch ? orr_read_wait(batch->ticket) : orr_automaton_wait(sim->automaton);
}

static orr_status poll_batch(const orr_batch *batch, bool *ready) {
    return orr_read_poll(batch->ticket, ready);
}

static void pass_on(orr_sim *sim, const orr_batch *batch, const uint64_t *count, double *values) {
    orr_run *run = &sim->run;
    for (uint64_t row = rows_by(sim, batch, batch->from); row < rows_by(sim, batch, batch->upto);
         row++) {
        for (size_t i = 0; i < sim->model->statistic_count * sim->replicas; i++)
            values[i] = (double)*count++;
        uint64_t taken = (row + 1) * batch->every - run->desc.earlier;
        run->desc.on_statistics(
            run->desc.user, run->desc.backward ? run->first_step - taken : run->first_step + taken,
            values);
    }
    run->done = batch->upto;
}

static orr_status take_batch(orr_sim *sim, const orr_batch *batch) {
    size_t bytes = (size_t)numbers_in(sim, batch) * sizeof(uint64_t);
    uint64_t *counts = malloc(bytes + sizeof *counts);
    double *values = malloc(sim->model->statistic_count * sim->replicas * sizeof *values);
    orr_status status = counts && values ? orr_read_take(batch->ticket, counts, bytes)
                                         : ORR_OUT_OF_MEMORY(sim->error);
    orr_read_release(batch->ticket);
    if (status == ORR_OK)
        pass_on(sim, batch, counts, values);
    free(counts);
    free(values);
    return status;
}

static void abandon(const orr_batch *batch) {
    orr_read_release(batch->ticket);
}

static orr_reading reading_of(const orr_sim *sim, const orr_census *census) {
    orr_reading reading = {true, census->step, census->hash, {(double)census->population}};
    if (orr_automaton_is_epidemic(sim->automaton))
        for (orr_health state = ORR_SUSCEPTIBLE; state <= ORR_RECOVERED; state++)
            reading.statistics[state] = (double)orr_epidemic_count(sim->automaton, census, state);
    return reading;
}

static orr_status take_survey(orr_sim *sim, orr_patience patience, orr_reading *reading) {
    if (patience == ORR_WAIT)
        ORR_TRY(orr_survey_wait(sim->survey));
    ORR_TRY(orr_survey_poll(sim->survey, &reading->ready));
    if (!reading->ready)
        return ORR_OK;
    orr_census *censuses = malloc(sim->replicas * sizeof *censuses);
    orr_status status =
        censuses ? orr_survey_take(sim->survey, censuses) : ORR_OUT_OF_MEMORY(sim->error);
    for (uint32_t i = 0; status == ORR_OK && i < sim->replicas; i++)
        reading[i] = reading_of(sim, &censuses[i]);
    free(censuses);
    return status;
}

static orr_status survey(orr_sim *sim, orr_patience patience, orr_reading *reading) {
    if (!sim->survey) {
        orr_survey *ticket;
        ORR_TRY(orr_survey_begin(sim->automaton, &ticket));
        sim->survey = ticket;
    }
    orr_status status = take_survey(sim, patience, reading);
    if (status != ORR_OK || reading->ready) {
        orr_survey_release(sim->survey);
        sim->survey = NULL;
    }
    return status;
}

static void destroy(orr_sim *sim) {
    orr_survey_release(sim->survey);
    orr_automaton_destroy(sim->automaton);
    orr_array_destroy(sim->counts);
}

const orr_engine orr_cellular_engine = {.recorded_step = recorded_step,
                                        .at_rest = at_rest,
                                        .stride = stride,
                                        .compile_seconds = compile_seconds,
                                        .can_take = can_take,
                                        .send = send_batch,
                                        .wait = wait_for,
                                        .poll = poll_batch,
                                        .take = take_batch,
                                        .abandon = abandon,
                                        .survey = survey,
                                        .destroy = destroy};
