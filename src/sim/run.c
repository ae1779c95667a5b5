/* Pacing: cuts a run into batches that take the GPU a few tens of milliseconds, keeps two in
 * flight, and passes on their statistics as they come back. */
#include "sim/simulation.h"

#include "base/clock.h"
#include "base/size.h"

#include <string.h>

enum {
    MOST_STRIDES = 1 << 16, /* a batch */
    ROWS_A_BATCH = 6144,    /* of statistics */
};

static const double shortest_seconds = 0.02, longest_seconds = 0.08;

orr_status orr_check_idle(orr_sim *sim) {
    if (!sim)
        return ORR_INVALID;
    return sim->run.active ? ORR_FAIL(sim->error, ORR_INVALID,
                                      "a run is in progress: pump it until it is finished")
                           : ORR_OK;
}

orr_status orr_sim_start(orr_sim *sim, const orr_run_desc *desc) {
    ORR_TRY(orr_check_idle(sim));
    if (!desc || (desc->every != 0 && !desc->on_statistics))
        return ORR_FAIL(sim->error, ORR_INVALID, "orr_sim_start was given a NULL");
    ORR_TRY(orr_automaton_can_take(sim->automaton, desc->steps, desc->backward));
    ORR_TRY(orr_vector_reserve(sim->ctx, ORR_U64, desc->every != 0 ? ROWS_A_BATCH : 1,
                               &sim->populations));
    sim->batch_steps = orr_max(sim->batch_steps, orr_automaton_stride(sim->automaton));
    double now = orr_seconds();
    sim->run =
        (orr_run){.desc = *desc,
                  .active = true,
                  .first_step = orr_automaton_step_number(sim->automaton),
                  .started = now,
                  .last_finish = now,
                  .compile_seconds_before = orr_automaton_stepping(sim->automaton).compile_seconds};
    return ORR_OK;
}

void orr_sim_stop(orr_sim *sim) {
    if (sim)
        sim->run.desc.steps = sim->run.recorded;
}

void orr_run_abandon(orr_run *run) {
    for (; run->batch_count > 0; run->batch_count--)
        orr_read_release(run->batches[run->batch_count - 1].ticket);
    run->active = false;
}

/* Says whether the automaton is held up by a question to the GPU. */
static orr_status send_batch(orr_sim *sim, bool *held_up) {
    orr_run *run = &sim->run;
    uint64_t every = run->desc.every, left = run->desc.steps - run->recorded;
    uint64_t steps =
        orr_min(orr_min(left, sim->batch_steps), every ? orr_times(every, ROWS_A_BATCH) : left);
    orr_advance_desc advance = {.steps = steps,
                                .further = left - steps + orr_min(run->desc.further, ORR_MAX_STEP),
                                .backward = run->desc.backward,
                                .count_every = every,
                                .count_first = every ? every - run->recorded % every : 0,
                                .populations = orr_whole(sim->populations)};
    orr_batch batch = {.begun = orr_seconds()};
    orr_status status = orr_automaton_advance(sim->automaton, &advance, &batch.steps);
    batch.rows = every ? (run->recorded + batch.steps) / every - run->recorded / every : 0;
    run->recorded += batch.steps;
    *held_up = status == ORR_OK && batch.steps < steps;
    if (status != ORR_OK) {
        run->failure = *sim->error;
        orr_sim_stop(sim);
    }
    if (batch.steps > 0) {
        ORR_TRY(orr_read_begin((orr_view){sim->populations, 0, batch.rows}, &batch.ticket));
        run->batches[run->batch_count++] = batch;
    }
    return ORR_OK;
}

static void adapt_batch_size(orr_sim *sim, const orr_batch *batch) {
    double now = orr_seconds();
    double seconds =
        now - (batch->begun > sim->run.last_finish ? batch->begun : sim->run.last_finish);
    sim->run.last_finish = now;
    uint64_t stride = orr_automaton_stride(sim->automaton);
    if (seconds > longest_seconds)
        sim->batch_steps = orr_max(sim->batch_steps / 2, stride);
    else if (seconds < shortest_seconds && batch->steps >= sim->batch_steps / 2)
        sim->batch_steps = orr_min(sim->batch_steps * 2, MOST_STRIDES * stride);
}

static orr_status take_oldest_batch(orr_sim *sim) {
    orr_run *run = &sim->run;
    orr_batch batch = run->batches[0];
    uint64_t populations[ROWS_A_BATCH];
    ORR_TRY(orr_read_take(batch.ticket, populations, (size_t)batch.rows * sizeof *populations));
    orr_read_release(batch.ticket);
    memmove(run->batches, run->batches + 1, --run->batch_count * sizeof batch);
    adapt_batch_size(sim, &batch);
    for (uint64_t row = 0; row < batch.rows; row++) {
        uint64_t taken = (run->done / run->desc.every + row + 1) * run->desc.every;
        run->desc.on_statistics(
            run->desc.user, run->desc.backward ? run->first_step - taken : run->first_step + taken,
            (double[]){(double)populations[row]});
    }
    run->done += batch.steps;
    return ORR_OK;
}

static orr_status exchange(orr_sim *sim, orr_patience patience) {
    orr_run *run = &sim->run;
    bool held_up = false, ready = true;
    while (!held_up && run->recorded < run->desc.steps && run->batch_count < ORR_BATCHES_IN_FLIGHT)
        ORR_TRY(send_batch(sim, &held_up));
    if (patience == ORR_WAIT)
        ORR_TRY(run->batch_count > 0 ? orr_read_wait(run->batches[0].ticket)
                                     : orr_automaton_wait(sim->automaton));
    while (ready && run->batch_count > 0) {
        ORR_TRY(orr_read_poll(run->batches[0].ticket, &ready));
        if (ready)
            ORR_TRY(take_oldest_batch(sim));
    }
    return ORR_OK;
}

static orr_status finish(orr_sim *sim) {
    orr_run *run = &sim->run;
    double compiling =
        orr_automaton_stepping(sim->automaton).compile_seconds - run->compile_seconds_before;
    sim->timing.steps += run->done;
    sim->timing.seconds += orr_seconds() - run->started - compiling;
    sim->timing.compile_seconds += compiling;
    orr_run_abandon(run);
    if (run->failure.status != ORR_OK)
        *sim->error = run->failure;
    return run->failure.status;
}

orr_status orr_sim_pump(orr_sim *sim, orr_patience patience, orr_progress *progress) {
    if (!sim || !progress)
        return ORR_FAIL(sim ? sim->error : NULL, ORR_INVALID, "orr_sim_pump was given a NULL");
    orr_run *run = &sim->run;
    orr_status status = ORR_OK;
    if (run->active && exchange(sim, patience) != ORR_OK) {
        run->failure = *sim->error;
        status = finish(sim);
    } else if (run->active && run->done == run->desc.steps) {
        status = finish(sim);
    }
    *progress = (orr_progress){.done = run->done, .finished = !run->active};
    return status;
}

orr_timing orr_sim_timing(const orr_sim *sim) {
    return sim ? sim->timing : (orr_timing){0};
}
