#include "sim/sweep/cohort.h"

#include "base/size.h"
#include "core/core.h"
#include "sim/settings.h"
#include "sim/simulation.h"

#include <math.h>
#include <stdlib.h>

enum { ONE_STRAGGLER_IN = 4 };

static orr_status depart(const orr_design *design, uint64_t run, double *numbers,
                         orr_error *error) {
    for (size_t i = 0; i < design->model->parameter_count; i++)
        numbers[i] = NAN;
    for (size_t i = 0; i < design->factor_count; i++) {
        size_t parameter = design->factors[i].parameter;
        orr_numeral room;
        orr_value value = {0};
        if (design->shapes[i])
            continue;
        ORR_TRY(orr_value_read(&design->model->parameters[parameter],
                               orr_design_value(design, run, i, &room), &value, error));
        numbers[parameter] = value.number;
    }
    return ORR_OK;
}

static orr_status simulate_many(orr_context *ctx, const orr_design *design,
                                const orr_sim_desc *first, orr_outcome *const *runs, uint32_t count,
                                orr_sim **sim) {
    size_t parameters = design->model->parameter_count;
    orr_replica *departures = malloc(count * sizeof *departures);
    double *numbers = malloc(count * parameters * sizeof *numbers);
    orr_status status = departures && numbers ? ORR_OK : ORR_OUT_OF_MEMORY(orr_error_of(ctx));
    for (uint32_t i = 0; status == ORR_OK && i < count; i++) {
        double *own = numbers + i * parameters;
        departures[i] = (orr_replica){orr_design_seed(design, runs[i]->run), own};
        status = depart(design, runs[i]->run, own, orr_error_of(ctx));
    }
    if (status == ORR_OK)
        status = orr_sim_create_many(ctx, first, departures, count, sim);
    free(departures);
    free(numbers);
    return status;
}

orr_status orr_cohort_simulate(orr_context *ctx, const orr_design *design, orr_outcome *const *runs,
                               uint32_t count, bool with_notes, orr_sim **sim) {
    orr_sim_desc first = design->shared;
    orr_numeral rooms[ORR_MAX_FACTORS];
    orr_setting *settings = calloc(first.setting_count + ORR_MAX_FACTORS, sizeof *settings);
    if (!settings)
        return ORR_OUT_OF_MEMORY(orr_error_of(ctx));
    for (size_t i = 0; i < first.setting_count; i++)
        settings[i] = first.settings[i];
    for (size_t i = 0; count > 0 && i < design->factor_count; i++)
        settings[first.setting_count++] =
            (orr_setting){orr_design_factor_name(design, i),
                          orr_design_value(design, runs[0]->run, i, &rooms[i])};
    first.settings = settings;
    first.seed = orr_design_seed(design, count > 0 ? runs[0]->run : 0);
    first.on_note = with_notes ? first.on_note : NULL;
    orr_status status = count > 1 ? simulate_many(ctx, design, &first, runs, count, sim)
                                  : orr_sim_create(ctx, &first, sim);
    free(settings);
    return status;
}

orr_status orr_cohort_begin(orr_cohort *cohort, orr_context *ctx) {
    cohort->stage = cohort->members[0]->stage;
    cohort->running = cohort->surveyed = false;
    cohort->reached = cohort->design->first_step;
    cohort->thinned = 0;
    cohort->readings = calloc(cohort->count, sizeof *cohort->readings);
    if (!cohort->readings)
        return ORR_OUT_OF_MEMORY(orr_error_of(ctx));
    return orr_cohort_simulate(ctx, cohort->design, cohort->members, cohort->count, false,
                               &cohort->sim);
}

void orr_cohort_disband(orr_cohort *cohort) {
    orr_sim_destroy(cohort->sim);
    free(cohort->readings);
    cohort->sim = NULL;
    cohort->readings = NULL;
    cohort->count = 0;
}

/* A member that has ended may have given its rows and its place to another run. */
static bool is_left(const orr_cohort *cohort, uint32_t member) {
    return cohort->members[member] && cohort->members[member]->stage == cohort->stage;
}

uint32_t orr_cohort_left(const orr_cohort *cohort) {
    uint32_t left = 0;
    for (uint32_t i = 0; i < cohort->count; i++)
        left += is_left(cohort, i);
    return left;
}

static void note_statistics(void *user, uint64_t step, const double *values) {
    const orr_cohort *cohort = user;
    size_t each = cohort->design->model->statistic_count;
    for (uint32_t i = 0; i < cohort->count; i++)
        if (cohort->members[i])
            orr_outcome_note(cohort->members[i], cohort->design, step,
                             each > 0 ? values + i * each : NULL);
}

static orr_status start(orr_cohort *cohort) {
    const orr_design *design = cohort->design;
    bool replays = cohort->stage == ORR_STOPPED;
    uint64_t until = design->last_step, last = replays ? 0 : until;
    for (uint32_t i = 0; replays && i < cohort->count; i++) {
        if (is_left(cohort, i)) {
            until = orr_min(until, cohort->members[i]->step);
            last = orr_max(last, cohort->members[i]->step);
        }
    }
    if (!replays && cohort->spacing != 0 && !cohort->surveyed)
        until = design->first_step;
    cohort->from = cohort->reached;
    cohort->running = true;
    return orr_sim_start(cohort->sim, &(orr_run_desc){.steps = until - cohort->from,
                                                      .further = last - until,
                                                      .every = replays ? 0 : cohort->spacing,
                                                      .on_statistics = note_statistics,
                                                      .user = cohort});
}

static orr_status survey(orr_cohort *cohort) {
    const orr_design *design = cohort->design;
    ORR_TRY(orr_sim_survey(cohort->sim, ORR_WAIT, cohort->readings));
    for (uint32_t i = 0; i < cohort->count; i++) {
        orr_outcome *member = cohort->members[i];
        const orr_reading *reading = &cohort->readings[i];
        if (!member)
            continue;
        if (reading->step == design->first_step)
            orr_outcome_note(member, design, reading->step, reading->statistics);
        if (reading->step == (member->stopped ? member->step : design->last_step)) {
            orr_outcome_end(member, design, reading);
            cohort->members[i] = NULL;
        }
    }
    cohort->running = false;
    cohort->surveyed = true;
    return ORR_OK;
}

orr_status orr_cohort_work(orr_cohort *cohort) {
    orr_progress progress;
    if (!cohort->running)
        ORR_TRY(start(cohort));
    ORR_TRY(orr_sim_pump(cohort->sim, ORR_WAIT, &progress));
    cohort->reached = cohort->from + progress.done;
    if (cohort->thinned == 0 && orr_cohort_left(cohort) <= cohort->count / ONE_STRAGGLER_IN)
        cohort->thinned = orr_max(cohort->reached - cohort->design->first_step, 1);
    return progress.finished ? survey(cohort) : ORR_OK;
}

/* Starting again repeats the steps so far, so it waits until as many have been mostly wasted. */
bool orr_cohort_straggles(const orr_cohort *cohort) {
    uint64_t taken = cohort->reached - cohort->design->first_step;
    return cohort->stage == ORR_GOING && cohort->thinned != 0 && taken >= 2 * cohort->thinned &&
           cohort->design->last_step - cohort->reached > taken;
}
