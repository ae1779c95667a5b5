#include "sim/sweep/outcome.h"

#include <math.h>
#include <string.h>

static uint64_t common_divisor(uint64_t a, uint64_t b) {
    while (b != 0) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

uint64_t orr_outcome_spacing(const orr_design *design) {
    uint64_t spacing = design->stop.count > 0 ? 1 : design->every;
    for (size_t i = 0; i < design->observation_count; i++)
        spacing = common_divisor(spacing, design->observations[i].step - design->first_step);
    /* The first step alone may be observed. */
    return spacing == 0 && design->observation_count > 0 ? ORR_MAX_STEP : spacing;
}

static void compare_until(orr_outcome *outcome, const orr_design *design, uint64_t step,
                          const double *statistics) {
    for (; outcome->compared < design->observation_count; outcome->compared++) {
        const orr_observation *seen = &design->observations[outcome->compared];
        if (seen->step > step)
            return;
        /* Each is rounded apart, so that no compiler fuses them. */
        double miss = statistics[seen->statistic] - seen->value;
        volatile double square = miss * miss;
        outcome->squares += square;
    }
}

static size_t row_bytes(const orr_design *design) {
    return design->model->statistic_count * sizeof(double);
}

void orr_outcome_note(orr_outcome *outcome, const orr_design *design, uint64_t step,
                      const double *statistics) {
    if (outcome->stage != ORR_GOING)
        return;
    if (orr_condition_holds(&design->stop, step, statistics)) {
        outcome->stage = ORR_STOPPED;
        outcome->stopped = true;
        outcome->step = step;
        return;
    }
    if (step == design->last_step)
        return;
    compare_until(outcome, design, step, statistics);
    if (design->every != 0 && (step - design->first_step) % design->every == 0) {
        orr_text_append(&outcome->series, statistics, row_bytes(design));
        outcome->rows++;
    }
}

void orr_outcome_end(orr_outcome *outcome, const orr_design *design, const orr_reading *reading) {
    outcome->stage = ORR_ENDED;
    outcome->step = reading->step;
    outcome->hash = reading->hash;
    memcpy(outcome->statistics, reading->statistics, sizeof outcome->statistics);
    compare_until(outcome, design, UINT64_MAX, outcome->statistics);
}

void orr_outcome_fail(orr_outcome *outcome, const orr_error *error) {
    outcome->stage = ORR_ENDED;
    outcome->status = error->status;
    orr_text_add(&outcome->message, error->message);
}

void orr_outcome_clear(orr_outcome *outcome) {
    orr_text_free(&outcome->message);
    orr_text_free(&outcome->series);
    *outcome = (orr_outcome){
        .run = outcome->run, .shape = outcome->shape, .most_company = outcome->most_company};
}

static void fill_last_row(const orr_outcome *outcome, const orr_design *design,
                          orr_sweep_row *row) {
    row->last = true;
    row->status = outcome->status;
    row->message = outcome->message.data;
    if (outcome->status != ORR_OK)
        return;
    row->step = outcome->step;
    row->statistics = outcome->statistics;
    row->stopped = outcome->stopped;
    row->hash = outcome->hash;
    if (design->observation_count > 0)
        row->error = sqrt(outcome->squares / (double)design->observation_count);
}

bool orr_outcome_next_row(orr_outcome *outcome, const orr_design *design, double *room,
                          orr_sweep_row *row) {
    *row = (orr_sweep_row){
        .run = outcome->run, .seed = orr_design_seed(design, outcome->run), .error = NAN};
    uint64_t held = outcome->rows - outcome->rows_given;
    if (held > 0) {
        size_t first = outcome->series.size - (size_t)held * row_bytes(design);
        row->statistics = memcpy(room, outcome->series.data + first, row_bytes(design));
        row->step = design->first_step + outcome->rows_given++ * design->every;
        return true;
    }
    outcome->series.size = 0;
    if (outcome->stage == ORR_ENDED)
        fill_last_row(outcome, design, row);
    return row->last;
}
