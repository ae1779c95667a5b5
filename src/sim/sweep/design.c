/* Checks a design, and works out any run's seed and values from its number. */
#include "sim/sweep/design.h"

#include "base/size.h"
#include "sim/settings.h"
#include "sim/sweep/latin.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static orr_status check_free_to_vary(const orr_design *design, const orr_values *set, size_t factor,
                                     orr_error *error) {
    size_t parameter = design->factors[factor].parameter;
    const char *name = design->model->parameters[parameter].name;
    if (set->of[parameter].given)
        return ORR_FAIL(error, ORR_INVALID, "`%s` is both set and varied; leave one out", name);
    for (size_t i = 0; i < factor; i++)
        if (design->factors[i].parameter == parameter)
            return ORR_FAIL(error, ORR_INVALID,
                            "`%s` is varied twice; give all its values in one list", name);
    if (design->subject.resumes && !design->model->parameters[parameter].live)
        return ORR_FAIL(error, ORR_INVALID, "`%s` is not live, so a checkpoint keeps its own",
                        name);
    return ORR_OK;
}

static orr_status take_factors(orr_design *design, const orr_design_desc *desc, orr_error *error) {
    orr_values set;
    ORR_TRY(orr_values_read(design->model, desc->subject.settings, desc->subject.setting_count,
                            &set, error));
    if (desc->factor_count > ORR_MAX_FACTORS)
        return ORR_FAIL(error, ORR_INVALID, "%zu varied parameters are past the limit of %d",
                        desc->factor_count, ORR_MAX_FACTORS);
    if (desc->samples > ORR_MAX_LEVELS)
        return ORR_FAIL(error, ORR_INVALID, "%" PRIu64 " samples are past the limit of %u",
                        desc->samples, ORR_MAX_LEVELS);
    if (desc->samples > 0 && desc->factor_count == 0)
        return ORR_FAIL(error, ORR_INVALID, "a Latin hypercube needs a parameter to vary");
    design->factor_count = desc->factor_count;
    for (size_t i = 0; i < desc->factor_count; i++) {
        orr_level_set *levels = &design->factors[i];
        ORR_TRY(orr_levels_read(&desc->factors[i], design->model, desc->samples, levels, error));
        ORR_TRY(check_free_to_vary(design, &set, i, error));
        design->shapes[i] = orr_shapes_world(&design->subject, levels->parameter);
    }
    return ORR_OK;
}

static orr_status count_runs(orr_design *design, orr_error *error) {
    if (design->subject.resumes && design->seeds > 1)
        return ORR_FAIL(error, ORR_INVALID,
                        "a checkpoint has its own seed. For other seeds, save its parts and load "
                        "those");
    uint64_t combinations = 1;
    for (size_t i = design->factor_count; i-- > 0;) {
        design->strides[i] = combinations;
        combinations = orr_times(combinations, design->factors[i].count);
    }
    design->runs = orr_times(design->samples > 0 ? design->samples : combinations, design->seeds);
    if (design->runs > ORR_MAX_SWEEP_RUNS)
        return ORR_FAIL(error, ORR_INVALID,
                        "the design is past the limit of %" PRIu64
                        " runs; take fewer values or seeds, or a Latin hypercube",
                        (uint64_t)ORR_MAX_SWEEP_RUNS);
    return ORR_OK;
}

static orr_status check_observation(const orr_design *design, const orr_observation *seen,
                                    orr_error *error) {
    if (seen->statistic >= design->model->statistic_count)
        return ORR_FAIL(error, ORR_INVALID, "%s has no statistic %u", design->model->name,
                        seen->statistic);
    const char *name = design->model->statistics[seen->statistic];
    if (seen->step < design->first_step || seen->step > design->last_step)
        return ORR_FAIL(error, ORR_INVALID,
                        "`%s` is observed at step %" PRIu64 ", and the runs go from step %" PRIu64
                        " to %" PRIu64 "; leave that out, or change the steps",
                        name, seen->step, design->first_step, design->last_step);
    if (!isfinite(seen->value))
        return ORR_FAIL(error, ORR_INVALID, "the observed `%s` at step %" PRIu64 " is not a number",
                        name, seen->step);
    return ORR_OK;
}

/* A total order, so that the sum of squares does not depend on the C library's sort. */
static int compare_observations(const void *first, const void *second) {
    const orr_observation *a = first, *b = second;
    if (a->step != b->step)
        return a->step < b->step ? -1 : 1;
    if (a->statistic != b->statistic)
        return a->statistic < b->statistic ? -1 : 1;
    return (a->value > b->value) - (a->value < b->value);
}

static orr_status take_observations(orr_design *design, const orr_design_desc *desc,
                                    orr_error *error) {
    size_t count = desc->observation_count;
    if (count == 0)
        return ORR_OK;
    if (count > ORR_MAX_OBSERVATIONS)
        return ORR_FAIL(error, ORR_LIMIT, "%zu observations are past the limit of %u", count,
                        ORR_MAX_OBSERVATIONS);
    for (size_t i = 0; i < count; i++)
        ORR_TRY(check_observation(design, &desc->observations[i], error));
    design->observations = malloc(count * sizeof *design->observations);
    if (!design->observations)
        return ORR_OUT_OF_MEMORY(error);
    memcpy(design->observations, desc->observations, count * sizeof *design->observations);
    qsort(design->observations, count, sizeof *design->observations, compare_observations);
    design->observation_count = count;
    return ORR_OK;
}

static orr_status set_up(orr_design *design, const orr_design_desc *desc, orr_error *error) {
    ORR_TRY(orr_subject_read(&desc->subject, &design->subject, error));
    design->model = design->subject.outline.model;
    design->first_step = design->subject.step;
    if (desc->steps > ORR_MAX_STEP - orr_min(design->first_step, ORR_MAX_STEP))
        return ORR_FAIL(error, ORR_LIMIT, "%" PRIu64 " steps would pass the limit of %" PRIu64,
                        desc->steps, (uint64_t)ORR_MAX_STEP);
    design->last_step = design->first_step + desc->steps;
    ORR_TRY(take_factors(design, desc, error));
    ORR_TRY(count_runs(design, error));
    if (desc->stop)
        ORR_TRY(orr_condition_read(desc->stop, design->model, &design->stop, error));
    return take_observations(design, desc, error);
}

orr_status orr_design_create(const orr_design_desc *desc, orr_design **design, orr_error *error) {
    if (!desc || !design || (desc->factor_count > 0 && !desc->factors) ||
        (desc->observation_count > 0 && !desc->observations) ||
        (desc->subject.setting_count > 0 && !desc->subject.settings))
        return ORR_FAIL(error, ORR_INVALID, "orr_design_create was given a NULL");
    *design = NULL;
    orr_design *made = malloc(sizeof *made);
    if (!made)
        return ORR_OUT_OF_MEMORY(error);
    *made = (orr_design){.shared = desc->subject,
                         .samples = desc->samples,
                         .sample_seed = desc->sample_seed,
                         .seeds = orr_max(desc->seeds, 1),
                         .every = desc->every};
    orr_status status = set_up(made, desc, error);
    if (status == ORR_OK)
        *design = made;
    else
        orr_design_free(made);
    return status;
}

void orr_design_free(orr_design *design) {
    if (!design)
        return;
    for (size_t i = 0; i < design->factor_count; i++)
        orr_levels_free(&design->factors[i]);
    orr_outline_free(&design->subject.outline);
    free(design->observations);
    free(design);
}

const orr_model *orr_design_model(const orr_design *design) {
    return design ? design->model : NULL;
}

uint64_t orr_design_runs(const orr_design *design) {
    return design ? design->runs : 0;
}

uint64_t orr_design_seed(const orr_design *design, uint64_t run) {
    return !design ? 0 : design->subject.resumes ? design->subject.seed : run % design->seeds + 1;
}

const char *orr_design_factor_name(const orr_design *design, size_t factor) {
    return design && factor < design->factor_count
               ? design->model->parameters[design->factors[factor].parameter].name
               : NULL;
}

static orr_latin axis_of(const orr_design *design, size_t factor) {
    return (orr_latin){design->samples, design->sample_seed, (uint32_t)factor};
}

static uint64_t level_of(const orr_design *design, uint64_t run, size_t factor) {
    uint64_t set = run / design->seeds, count = design->factors[factor].count;
    return design->samples > 0 ? orr_latin_level(axis_of(design, factor), set, count)
                               : set / design->strides[factor] % count;
}

const char *orr_design_value(const orr_design *design, uint64_t run, size_t factor,
                             orr_numeral *room) {
    if (!design || !room || run >= design->runs || factor >= design->factor_count)
        return NULL;
    const orr_level_set *levels = &design->factors[factor];
    if (levels->count > 0)
        return orr_level_text(levels, level_of(design, run, factor), room);
    *room = orr_ruler_print(levels->ruler, orr_latin_point(axis_of(design, factor),
                                                           run / design->seeds, levels->ruler));
    return room->text;
}

uint64_t orr_design_shape(const orr_design *design, uint64_t run) {
    uint64_t shape = 0, shapes = 1;
    for (size_t i = 0; i < design->factor_count; i++) {
        if (design->shapes[i]) {
            shape = shape * design->factors[i].count + level_of(design, run, i);
            shapes = orr_times(shapes, design->factors[i].count);
        }
    }
    /* Among more than can be numbered, two samples are hardly alike. */
    return shapes < UINT64_MAX ? shape : run / design->seeds;
}
