/* Takes a range of runs through a window: forms cohorts of those in it that can step together, and
 * gives out rows from its front.
 *
 * A cohort fails as a whole. Its members then try again in halves, down to the run that is at
 * fault, which fails just as it does alone. */
#include "sim/sweep/cohort.h"

#include "base/clock.h"
#include "base/size.h"
#include "core/core.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDEST_WINDOW = 1 << 14,
    SERIES_BYTES =
        96 << 20,       /* of all runs in the window; their buffers may have as much to spare */
    GROWTH_ALLOWED = 8, /* times the memory that a cohort may begin with */
};

static const double pump_seconds = 0.1;

/* A cohort past these is no faster, and is longer in giving its rows. */
typedef struct allowance {
    uint32_t replicas;
    uint64_t bytes;
} allowance;

struct orr_sweep {
    orr_context *ctx;
    orr_error *error;
    const orr_design *design;
    allowance allowed;
    uint64_t share;

    orr_sweep_desc range;
    bool active;
    uint64_t done, admitted; /* runs of the range */
    double worked;
    orr_outcome *window; /* a ring of the runs between those two */
    size_t width;

    orr_cohort cohort;
    uint64_t memory_before; /* in use, when it began */
    struct {
        uint64_t shape;
        uint32_t most; /* 0: none has been too large */
    } fitting;
};

static allowance allowance_of(const orr_context *ctx) {
    orr_adapter_kind kind = orr_context_adapter(ctx)->kind;
    return kind == ORR_ADAPTER_DISCRETE ? (allowance){ORR_LARGEST_COHORT, 1 << 30}
           : kind == ORR_ADAPTER_CPU    ? (allowance){64, 32 << 20}
                                        : (allowance){ORR_LARGEST_COHORT / 4, 128 << 20};
}

static size_t width_for(const orr_design *design) {
    uint64_t rows =
        design->every ? (design->last_step - design->first_step) / design->every + 1 : 0;
    uint64_t bytes = orr_times(rows, design->model->statistic_count * sizeof(double));
    uint64_t fitting = orr_min(SERIES_BYTES / orr_max(bytes, 1), WIDEST_WINDOW);
    return (size_t)orr_max(orr_min(fitting, design->runs), 1);
}

/* Holds several runs to so many bytes. Gives the context's own limit, which is all that a lone run
 * has. */
static uint64_t limit_memory(const orr_sweep *sweep, uint32_t runs, uint64_t bytes) {
    uint64_t own = orr_memory_limit(sweep->ctx), wanted = sweep->memory_before + bytes;
    if (runs > 1 && (own == 0 || wanted < own))
        orr_set_memory_limit(sweep->ctx, wanted);
    return own;
}

/* ---- Making one ---- */

/* Gives the memory that the runs take together. */
static orr_status try_out(orr_sweep *sweep, uint64_t run, uint32_t count, bool with_notes,
                          uint64_t *bytes) {
    orr_outcome outcome = {.run = run}, *twice[] = {&outcome, &outcome};
    orr_sim *sim = NULL;
    sweep->memory_before = orr_context_memory(sweep->ctx).in_use;
    uint64_t limit = limit_memory(sweep, count, sweep->allowed.bytes);
    orr_status status =
        orr_cohort_simulate(sweep->ctx, sweep->design, twice, count, with_notes, &sim);
    orr_set_memory_limit(sweep->ctx, limit);
    *bytes = orr_context_memory(sweep->ctx).in_use - sweep->memory_before;
    orr_sim_destroy(sim);
    return status;
}

/* A fault that the first run, the last, and the shared settings alone all meet is every run's. Two
 * replicas are tried first, as those have the kernels that the sweep will need. */
static orr_status find_common_fault(orr_sweep *sweep) {
    uint64_t runs = sweep->design->runs, bytes;
    sweep->share = 1;
    if (try_out(sweep, 0, (uint32_t)orr_min(sweep->width, 2), true, &bytes) == ORR_OK) {
        uint64_t fitting = 2 * sweep->allowed.bytes / orr_max(bytes, 1);
        sweep->share = orr_max(orr_min(orr_min(fitting, sweep->allowed.replicas), sweep->width), 1);
        return ORR_OK;
    }
    orr_status status = try_out(sweep, 0, 1, false, &bytes);
    if (status == ORR_OK)
        return ORR_OK;
    orr_error first = *sweep->error;
    for (uint32_t count = 0; count <= 1; count++)
        if (try_out(sweep, runs - 1, count, false, &bytes) == ORR_OK ||
            strcmp(sweep->error->message, first.message) != 0)
            return ORR_OK;
    return status;
}

orr_status orr_sweep_create(orr_context *ctx, const orr_design *design, orr_sweep **sweep) {
    if (!ctx || !design || !sweep)
        return ORR_FAIL(orr_error_of(ctx), ORR_INVALID, "orr_sweep_create was given a NULL");
    *sweep = NULL;
    orr_sweep *made = malloc(sizeof *made);
    if (!made)
        return ORR_OUT_OF_MEMORY(orr_error_of(ctx));
    *made = (orr_sweep){.ctx = ctx,
                        .error = orr_error_of(ctx),
                        .design = design,
                        .allowed = allowance_of(ctx),
                        .width = width_for(design),
                        .cohort = {.design = design, .spacing = orr_outcome_spacing(design)}};
    made->window = calloc(made->width, sizeof *made->window);
    orr_status status = made->window ? find_common_fault(made) : ORR_OUT_OF_MEMORY(made->error);
    if (status == ORR_OK)
        *sweep = made;
    else
        orr_sweep_destroy(made);
    return status;
}

static orr_outcome *outcome_at(const orr_sweep *sweep, uint64_t index) {
    return &sweep->window[index % sweep->width];
}

static void drop_work(orr_sweep *sweep) {
    orr_cohort_disband(&sweep->cohort);
    for (; sweep->admitted > sweep->done; sweep->admitted--)
        orr_outcome_clear(outcome_at(sweep, sweep->admitted - 1));
}

void orr_sweep_destroy(orr_sweep *sweep) {
    if (!sweep)
        return;
    drop_work(sweep);
    free(sweep->window);
    free(sweep);
}

uint64_t orr_sweep_share(const orr_sweep *sweep) {
    return sweep ? sweep->share : 0;
}

/* ---- Cohorts ---- */

static void admit(orr_sweep *sweep) {
    uint32_t asked = sweep->range.most_replicas;
    uint32_t most = asked ? (uint32_t)orr_min(asked, ORR_LARGEST_COHORT) : sweep->allowed.replicas;
    for (; sweep->admitted < orr_min(sweep->range.count, sweep->done + sweep->width);
         sweep->admitted++) {
        uint64_t run = sweep->range.first + sweep->admitted;
        *outcome_at(sweep, sweep->admitted) = (orr_outcome){
            .run = run, .shape = orr_design_shape(sweep->design, run), .most_company = most};
    }
}

/* Around the run whose rows are next. */
static void gather(orr_sweep *sweep) {
    orr_cohort *cohort = &sweep->cohort;
    const orr_outcome *first = outcome_at(sweep, sweep->done);
    uint64_t most = first->most_company;
    if (sweep->fitting.most != 0 && sweep->fitting.shape == first->shape)
        most = orr_min(most, sweep->fitting.most);
    for (uint64_t i = sweep->done; i < sweep->admitted && cohort->count < most; i++) {
        orr_outcome *other = outcome_at(sweep, i);
        if (other->shape == first->shape && other->stage == first->stage &&
            other->most_company == first->most_company)
            cohort->members[cohort->count++] = other;
    }
}

static void try_again_in(orr_cohort *cohort, uint32_t most_company) {
    for (uint32_t i = 0; i < cohort->count; i++) {
        orr_outcome *member = cohort->members[i];
        if (!member || member->stage != cohort->stage)
            continue;
        member->most_company = most_company;
        if (member->stage == ORR_GOING)
            orr_outcome_clear(member);
    }
}

static orr_status recover(orr_sweep *sweep, orr_status status) {
    orr_cohort *cohort = &sweep->cohort;
    uint32_t half = (cohort->count + 1) / 2;
    if (status == ORR_GPU)
        return status;
    if (cohort->count > 1 && !cohort->sim && (status == ORR_LIMIT || status == ORR_NO_MEMORY)) {
        sweep->fitting.shape = cohort->members[0]->shape;
        sweep->fitting.most = half;
    } else if (cohort->count > 1) {
        try_again_in(cohort, half);
    } else if (orr_cohort_left(cohort) > 0) {
        sweep->error->status = status;
        orr_outcome_fail(cohort->members[0], sweep->error);
    }
    orr_cohort_disband(cohort);
    return ORR_OK;
}

static orr_status work(orr_sweep *sweep) {
    orr_cohort *cohort = &sweep->cohort;
    bool begins = !cohort->sim;
    if (begins) {
        admit(sweep);
        gather(sweep);
        sweep->memory_before = orr_context_memory(sweep->ctx).in_use;
    }
    uint64_t limit =
        limit_memory(sweep, cohort->count, sweep->allowed.bytes * (begins ? 1 : GROWTH_ALLOWED));
    orr_status status = begins ? orr_cohort_begin(cohort, sweep->ctx) : orr_cohort_work(cohort);
    orr_set_memory_limit(sweep->ctx, limit);
    if (status != ORR_OK)
        return recover(sweep, status);
    uint32_t left = orr_cohort_left(cohort);
    bool straggles = orr_cohort_straggles(cohort);
    if (straggles)
        try_again_in(cohort, left);
    if (straggles || left == 0)
        orr_cohort_disband(cohort);
    return ORR_OK;
}

/* ---- Ranges ---- */

orr_status orr_sweep_start(orr_sweep *sweep, const orr_sweep_desc *desc) {
    if (!sweep || !desc || !desc->on_row)
        return ORR_FAIL(sweep ? sweep->error : NULL, ORR_INVALID,
                        "orr_sweep_start was given a NULL");
    if (sweep->active)
        return ORR_FAIL(sweep->error, ORR_INVALID,
                        "a range is in progress: pump it until it is finished");
    uint64_t runs = sweep->design->runs;
    if (desc->first > runs || desc->count > runs - desc->first)
        return ORR_FAIL(sweep->error, ORR_INVALID,
                        "%" PRIu64 " runs from run %" PRIu64 " are past the design's %" PRIu64,
                        desc->count, desc->first, runs);
    drop_work(sweep);
    sweep->range = *desc;
    sweep->active = desc->count > 0;
    sweep->done = sweep->admitted = 0;
    sweep->worked = 0;
    return ORR_OK;
}

void orr_sweep_stop(orr_sweep *sweep) {
    if (sweep)
        sweep->active = false;
}

/* In a window of one, no run is ever tried again, so its rows need not wait for its end. */
static bool has_rows(const orr_sweep *sweep) {
    return sweep->done < sweep->admitted &&
           (sweep->width == 1 || outcome_at(sweep, sweep->done)->stage == ORR_ENDED);
}

/* Of the run at the front. Gives whether they were its last. */
static orr_status give_rows(orr_sweep *sweep, bool *ended) {
    orr_outcome *front = outcome_at(sweep, sweep->done);
    orr_sweep_row row = {0};
    double room[ORR_MAX_STATISTICS];
    ORR_TRY(orr_text_check(&front->series, sweep->error));
    ORR_TRY(orr_text_check(&front->message, sweep->error));
    while (sweep->active && !row.last && orr_outcome_next_row(front, sweep->design, room, &row))
        sweep->range.on_row(sweep->range.user, &row);
    *ended = row.last;
    if (row.last) {
        orr_outcome_clear(front);
        if (++sweep->done == sweep->range.count)
            sweep->active = false;
    }
    return ORR_OK;
}

/* A run that has stopped counts as half done until it is replayed. */
static double measure_work(const orr_sweep *sweep) {
    const orr_design *design = sweep->design;
    const orr_cohort *cohort = &sweep->cohort;
    double worked = (double)sweep->done;
    for (uint64_t i = sweep->done; i < sweep->admitted; i++) {
        orr_run_stage stage = outcome_at(sweep, i)->stage;
        worked += stage == ORR_ENDED ? 1 : stage == ORR_STOPPED ? 0.5 : 0;
    }
    for (uint32_t i = 0; i < cohort->count; i++) {
        const orr_outcome *member = cohort->members[i];
        if (!member || member->stage != cohort->stage)
            continue;
        uint64_t steps = (member->stopped ? member->step : design->last_step) - design->first_step;
        worked += (member->stopped ? 0.5 : 1) * (double)(cohort->reached - design->first_step) /
                  (double)orr_max(steps, 1);
    }
    return worked;
}

static orr_status pump(orr_sweep *sweep) {
    double deadline = orr_seconds() + pump_seconds;
    while (sweep->active && orr_seconds() < deadline) {
        bool ended = false;
        if (has_rows(sweep))
            ORR_TRY(give_rows(sweep, &ended));
        if (sweep->active && !ended)
            ORR_TRY(work(sweep));
    }
    return ORR_OK;
}

orr_status orr_sweep_pump(orr_sweep *sweep, orr_sweep_progress *progress) {
    if (!sweep || !progress)
        return ORR_FAIL(sweep ? sweep->error : NULL, ORR_INVALID,
                        "orr_sweep_pump was given a NULL");
    orr_status status = pump(sweep);
    sweep->active &= status == ORR_OK;
    double worked = measure_work(sweep);
    sweep->worked = worked > sweep->worked ? worked : sweep->worked;
    if (!sweep->active)
        drop_work(sweep);
    *progress = (orr_sweep_progress){sweep->done, sweep->worked, !sweep->active};
    return status;
}
