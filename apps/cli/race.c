#include "race.h"

#include "device.h"
#include "subject.h"

#include "base/size.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* A wait can add milliseconds, which a shorter batch would not hide. */
static const double shortest_batch = 0.15;

enum { STEP_UNIT = 48 }; /* fills the dispatches of every usual tile */

static void ignore_statistics(void *user, uint64_t step, const double *values) {
    (void)user;
    (void)step;
    (void)values;
}

static orr_status take(orr_sim *sim, uint64_t steps, uint64_t further, uint64_t every) {
    ORR_TRY(orr_sim_start(sim, &(orr_run_desc){.steps = steps,
                                               .further = further,
                                               .every = every,
                                               .on_statistics = ignore_statistics}));
    for (orr_progress at = {0}; !at.finished;)
        ORR_TRY(orr_sim_pump(sim, ORR_WAIT, &at));
    return ORR_OK;
}

static orr_status time_sim(cli_race *race, cli_runner *runner, orr_sim *sim, double *seconds,
                           orr_census *census) {
    orr_automaton *automaton = orr_sim_automaton(sim);
    ORR_TRY(take(sim, race->warmup, race->steps, race->every));
    /* Waits for the start too, if there was no warm-up. */
    ORR_TRY(orr_automaton_survey(automaton, census));
    double before = orr_sim_timing(sim).seconds;
    ORR_TRY(take(sim, race->steps, 0, race->every));
    orr_timing timing = orr_sim_timing(sim);
    *seconds = timing.seconds - before;
    if (timing.compile_seconds > runner->compile_seconds)
        runner->compile_seconds = timing.compile_seconds;
    runner->stepping = orr_automaton_stepping(automaton);
    const uint32_t *size = orr_automaton_describe(automaton)->size;
    race->cells = (double)size[0] * size[1] * size[2];
    return orr_automaton_survey(automaton, census);
}

static orr_status time_once(cli_race *race, cli_runner *runner, orr_context *ctx, double *seconds,
                            orr_census *census) {
    orr_sim_desc desc = race->subject;
    desc.stepper = runner->stepper;
    desc.tile = runner->tile;
    orr_sim *sim;
    ORR_TRY(orr_sim_create(ctx, &desc, &sim));
    orr_status status = time_sim(race, runner, sim, seconds, census);
    runner->gpu_bytes = orr_context_memory(ctx).in_use;
    orr_sim_destroy(sim);
    return status;
}

static orr_status choose_steps(cli_race *race, orr_context *ctx) {
    for (race->steps = STEP_UNIT;;) {
        double seconds;
        ORR_TRY(time_once(race, &race->runners[0], ctx, &seconds, &race->census));
        if (seconds >= shortest_batch)
            return ORR_OK;
        double factor = seconds * 4 < shortest_batch ? 4 : 1.2 * shortest_batch / seconds;
        race->steps = orr_round_up((uint64_t)((double)race->steps * factor), STEP_UNIT);
    }
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double cli_median(double *values, uint64_t count) {
    qsort(values, (size_t)count, sizeof *values, ascending);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

orr_status cli_race_run(cli_race *race, orr_context *ctx, orr_error *error) {
    if (race->steps == 0)
        ORR_TRY(cli_from(ctx, choose_steps(race, ctx), error));
    for (uint64_t turn = 0; turn < race->reps * race->runner_count; turn++) {
        cli_runner *runner = &race->runners[turn % race->runner_count];
        orr_census census = {0};
        ORR_TRY(cli_from(
            ctx, time_once(race, runner, ctx, &runner->seconds[turn / race->runner_count], &census),
            error));
        if (turn > 0 && census.hash != race->census.hash)
            return ORR_FAIL(error, ORR_GPU,
                            "%s: the %s kernel gave hash %016" PRIx64
                            ", and the first run %016" PRIx64,
                            race->title, cli_stepper_name(runner->stepping.stepper), census.hash,
                            race->census.hash);
        race->census = census;
    }
    for (size_t i = 0; i < race->runner_count; i++)
        race->runners[i].median = cli_median(race->runners[i].seconds, race->reps);
    return ORR_OK;
}

void cli_race_print_header(void) {
    printf("%-38s%-9s%-13s%6s%12s%8s%10s%10s\n", "Work", "Kernel", "Tile", "Lanes", "us a step",
           "Spread", "Cells/s", "Compile");
}

void cli_race_print(const cli_race *race) {
    for (size_t i = 0; i < race->runner_count; i++) {
        const cli_runner *runner = &race->runners[i];
        orr_tile tile = runner->stepping.tile;
        double median = runner->median;
        char shape[64], rate[16] = "-";
        snprintf(shape, sizeof shape, "%u,%u,%u,%u", tile.words, tile.generations, tile.rows,
                 tile.band);
        if (race->cells > 0)
            snprintf(rate, sizeof rate, "%.2e", race->cells * (double)race->steps / median);
        printf("%-37s %-9s%-13s%6u%12.2f%7.1f%%%10s%8.2f s\n", i == 0 ? race->title : "",
               cli_stepper_name(runner->stepping.stepper), shape, runner->stepping.lanes,
               1e6 * median / (double)race->steps,
               100 * (runner->seconds[race->reps - 1] - runner->seconds[0]) / median, rate,
               runner->compile_seconds);
    }
    fflush(stdout);
}

json_t *cli_race_json(const cli_race *race) {
    json_t *kernels = json_array();
    for (size_t i = 0; i < race->runner_count; i++) {
        const cli_runner *runner = &race->runners[i];
        orr_tile tile = runner->stepping.tile;
        double speed = (double)race->steps / runner->median;
        json_array_append_new(kernels,
                              json_pack("{ss s[iiii] si sf sf sf sf sf sI sI}", "kernel",
                                        cli_stepper_name(runner->stepping.stepper), "tile",
                                        (int)tile.words, (int)tile.generations, (int)tile.rows,
                                        (int)tile.band, "lanes", (int)runner->stepping.lanes,
                                        "steps_per_second", speed, "cells_per_second",
                                        speed * race->cells, "shortest_seconds", runner->seconds[0],
                                        "longest_seconds", runner->seconds[race->reps - 1],
                                        "compile_seconds", runner->compile_seconds, "dispatches",
                                        (json_int_t)runner->stepping.dispatches, "gpu_bytes",
                                        (json_int_t)runner->gpu_bytes));
    }
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, race->census.hash);
    return json_pack("{so? sI sI ss sf so}", "work", json_string(race->title), "steps",
                     (json_int_t)race->steps, "step", (json_int_t)race->census.step, "hash", hash,
                     "steps_per_second", (double)race->steps / race->runners[0].median, "kernels",
                     kernels);
}
