/* orrery run: steps a simulation, and writes what is asked for. */
#include "device.h"
#include "outputs.h"
#include "subject.h"
#include "terminal.h"

#include "base/size.h"

#include <inttypes.h>
#include <stdio.h>

enum { USUAL_STEPS = 100 };

typedef struct job {
    orr_context *ctx;
    orr_sim *sim;
    cli_subject subject;
    cli_outputs outputs;
    uint64_t steps, every;
    bool backward;
    int interruptions_answered;
} job;

static const cli_option options[] = {
    {"steps", "N", "further steps to take (100; with --reverse, all)"},
    {"every", "N", "steps from one row of statistics, or frame, to the next (1)"},
    {"reverse", NULL, "run a reversible checkpoint backwards"},
    {0},
};

static bool must_stop(const job *run) {
    return cli_interruptions() > run->interruptions_answered ||
           run->outputs.failure.status != ORR_OK;
}

static void on_statistics(void *user, uint64_t step, const double *values) {
    job *run = user;
    cli_outputs_add_row(&run->outputs, orr_sim_model(run->sim), step, values);
}

/* Takes the next stretch of a run of which `*done` steps are done. */
static orr_status take(job *run, orr_sim *sim, orr_run_desc stretch, cli_progress *progress,
                       uint64_t *done) {
    stretch.further = run->steps - *done - stretch.steps;
    stretch.backward = run->backward;
    orr_status status = orr_sim_start(sim, &stretch);
    orr_progress at = {0};
    while (status == ORR_OK && !at.finished) {
        cli_progress_show(progress, *done + at.done);
        if (must_stop(run))
            orr_sim_stop(sim);
        status = orr_sim_pump(sim, ORR_WAIT, &at);
    }
    *done += at.done;
    return status;
}

/* A video of an unbounded world needs a frame that holds the whole run. Runs repeat, so a first one
 * without drawing finds it. Ctrl-C there decides where the real run ends. */
static orr_status scout_frame(job *run) {
    cli_progress progress = {.label = "framing", .total = run->steps};
    orr_box *frame = &run->outputs.video_look.frame;
    uint64_t done = 0;
    orr_status status = orr_sim_frame(run->sim, frame);
    while (status == ORR_OK && run->steps - done >= run->every && !must_stop(run)) {
        orr_box live;
        status = take(run, run->sim, (orr_run_desc){.steps = run->every}, &progress, &done);
        if (status == ORR_OK)
            status = orr_sim_frame(run->sim, &live);
        if (status == ORR_OK && live.size[1] > 0)
            *frame = orr_box_union(*frame, live);
    }
    cli_progress_end(&progress);
    frame->size[0] = orr_max(frame->size[0], 1);
    if (must_stop(run)) {
        cli_note("interrupted; drawing the %" PRIu64 " steps so far. Ctrl-C again ends sooner",
                 done);
        run->steps = done;
        run->interruptions_answered = 1;
    }
    /* The real run will meet the same limit, and deal with it. */
    if (status != ORR_LIMIT && status != ORR_NO_MEMORY)
        ORR_TRY(status);
    orr_sim_destroy(run->sim);
    return orr_sim_create(run->ctx, &run->subject.desc, &run->sim);
}

static orr_status prepare(job *run, orr_error *error) {
    orr_automaton *automaton = orr_sim_automaton(run->sim);
    orr_automaton_desc world = *orr_automaton_describe(automaton);
    ORR_TRY(
        cli_from(run->ctx, orr_automaton_can_take(automaton, run->steps, run->backward), error));
    if (world.rule.dimensions == 1 && cli_outputs_show_history(&run->outputs)) {
        ORR_TRY(cli_from(run->ctx, orr_automaton_keep_history(automaton, run->steps + 1), error));
        if (run->outputs.look.projection == ORR_SHOW_USUAL)
            run->outputs.video_look.frame = (orr_box){.size = {world.size[0], run->steps + 1, 1}};
    }
    ORR_TRY(cli_outputs_open(&run->outputs, run->ctx, run->sim, error));
    cli_catch_interruptions();
    if (cli_outputs_have(&run->outputs, CLI_VIDEO) && (world.size[0] == 0 || world.size[1] == 0))
        return cli_from(run->ctx, scout_frame(run), error);
    return ORR_OK;
}

static orr_status take_all_steps(job *run) {
    bool counted = cli_outputs_have(&run->outputs, CLI_STATISTICS);
    bool filmed = cli_outputs_have(&run->outputs, CLI_VIDEO);
    if (counted) {
        orr_census start;
        ORR_TRY(orr_automaton_survey(orr_sim_automaton(run->sim), &start));
        on_statistics(run, start.step, (double[]){(double)start.population});
    }
    cli_outputs_add_frame(&run->outputs, run->ctx, run->sim);

    cli_progress progress = {.label = "running", .total = run->steps};
    orr_status status = ORR_OK;
    for (uint64_t done = 0; status == ORR_OK && done < run->steps && !must_stop(run);) {
        uint64_t before = done, left = run->steps - done;
        status = take(run, run->sim,
                      (orr_run_desc){.steps = filmed ? orr_min(run->every, left) : left,
                                     .every = counted ? run->every : 0,
                                     .on_statistics = on_statistics,
                                     .user = run},
                      &progress, &done);
        if (done - before == run->every)
            cli_outputs_add_frame(&run->outputs, run->ctx, run->sim);
    }
    cli_progress_end(&progress);
    return status;
}

static orr_status report(job *run, const orr_census *census, bool json, orr_error *error) {
    orr_timing timing = orr_sim_timing(run->sim);
    double speed = timing.seconds > 0 ? (double)timing.steps / timing.seconds : 0;
    const char *adapter = orr_context_adapter(run->ctx)->name;
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, census->hash);
    if (json)
        return cli_print_json(
            json_pack(
                "{sI ss s{sI} ss sf sf ss sI sb}", "step", (json_int_t)census->step, "hash", hash,
                "stats", "population", (json_int_t)census->population, "adapter", adapter,
                "steps_per_second", speed, "compile_seconds", timing.compile_seconds, "rule",
                orr_rule_format(&orr_automaton_describe(orr_sim_automaton(run->sim))->rule, NULL)
                    .text,
                "gpu_bytes", (json_int_t)orr_context_memory(run->ctx).peak, "interrupted",
                cli_interruptions() > 0),
            error);
    printf("step %" PRIu64 ", population %" PRIu64 ", hash %s\n", census->step, census->population,
           hash);
    fflush(stdout);
    if (timing.steps > 0)
        cli_note("%.0f steps a second on %s", speed, adapter);
    return ORR_OK;
}

static orr_status simulate(job *run, bool json, orr_error *error) {
    orr_error halt = {0};
    orr_status status = cli_from(run->ctx, take_all_steps(run), &halt);
    if (status != ORR_OK && status != ORR_LIMIT && status != ORR_NO_MEMORY)
        return cli_from(run->ctx, status, error);
    orr_census census;
    ORR_TRY(cli_from(run->ctx, orr_automaton_survey(orr_sim_automaton(run->sim), &census), error));
    if (cli_interruptions() > 0)
        cli_note("interrupted at step %" PRIu64, census.step);

    char name[64];
    const cli_output *checkpoint =
        status == ORR_OK
            ? NULL
            : cli_outputs_ensure_checkpoint(&run->outputs, census.step, name, sizeof name);
    orr_status written = cli_outputs_finish(&run->outputs, run->ctx, run->sim, error);
    if (checkpoint && checkpoint->published)
        orr_error_append(&halt, ". The checkpoint %s goes on from there, given more memory",
                         checkpoint->path);
    if (checkpoint && written != ORR_OK)
        cli_note("%s", halt.message);
    ORR_TRY(written);
    ORR_TRY(report(run, &census, json, error));
    if (checkpoint)
        *error = halt;
    return status;
}

static orr_status start(job *run, const cli_arguments *arguments, orr_error *error) {
    orr_context_desc device;
    ORR_TRY(cli_whole(arguments, "steps", 0, ORR_MAX_STEP, &run->steps, error));
    ORR_TRY(cli_whole(arguments, "every", 1, ORR_MAX_STEP, &run->every, error));
    ORR_TRY(cli_context_desc(arguments, &device, error));
    ORR_TRY(cli_outputs_read(arguments, &run->outputs, error));
    ORR_TRY(cli_subject_read(arguments, &run->subject, error));
    ORR_TRY(cli_open(&device, &run->ctx, error));
    ORR_TRY(cli_from(run->ctx, orr_sim_create(run->ctx, &run->subject.desc, &run->sim), error));
    if (run->backward && !cli_text(arguments, "steps"))
        run->steps = orr_automaton_step_number(orr_sim_automaton(run->sim));
    return prepare(run, error);
}

static orr_status run_command(const cli_arguments *arguments, orr_error *error) {
    job run = {.steps = USUAL_STEPS, .every = 1, .backward = cli_count(arguments, "reverse") > 0};
    orr_status status = start(&run, arguments, error);
    cli_subject_free(&run.subject);
    if (status == ORR_OK)
        status = simulate(&run, cli_count(arguments, "json") > 0, error);
    cli_outputs_discard(&run.outputs);
    orr_sim_destroy(run.sim);
    orr_context_destroy(run.ctx);
    return status;
}

const cli_command cli_run = {
    .name = "run",
    .operands = "WHAT",
    .summary =
        "Run a model, a pattern file or a checkpoint.\n"
        "WHAT is a name from orrery list; an RLE, .cells, Life 1.05 or 1.06, macrocell, PNG\n"
        "or NPY file; or a .npz checkpoint. Ctrl-C writes the outputs at the step reached.",
    .example = "orrery run gun.rle --steps 1000 --out gun.gif",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = {options, cli_subject_options, cli_output_options, cli_common_options},
    .run = run_command,
};
