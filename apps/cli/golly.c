#include "golly.h"

#include "device.h"
#include "terminal.h"

#include "base/clock.h"
#include "base/size.h"
#include "base/text.h"
#include "io/native/program.h"

#include <orrery/files.h>
#include <orrery/pattern.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 2048, GENERATIONS = 1000 };

typedef struct scratch {
    char pattern[1024], log[1024];
} scratch;

static scratch name_scratch(void) {
    const char *folder = getenv("TMPDIR") ? getenv("TMPDIR")
                         : getenv("TEMP") ? getenv("TEMP")
                                          : "/tmp";
    uint64_t moment = (uint64_t)(orr_seconds() * 1e9);
    scratch names;
    snprintf(names.pattern, sizeof names.pattern, "%s/orrery-%" PRIx64 ".rle", folder, moment);
    snprintf(names.log, sizeof names.log, "%s/orrery-%" PRIx64 ".log", folder, moment);
    return names;
}

static orr_status make_soup(orr_context *cpu, orr_grid *soup) {
    orr_automaton_desc desc = {.size = {SIDE, SIDE}};
    orr_automaton *life;
    ORR_TRY(orr_rule_parse("B3/S23", 2, &desc.rule, NULL, NULL));
    ORR_TRY(orr_automaton_create(cpu, &desc, &life));
    orr_status status = orr_automaton_scatter(life, 0, 1, 0.3);
    if (status == ORR_OK)
        status = orr_automaton_read(life, 0, (orr_box){.size = {SIDE, SIDE, 1}}, 1, soup);
    orr_automaton_destroy(life);
    return status;
}

static orr_status save_soup(orr_context *cpu, const char *path, orr_error *error) {
    orr_grid soup;
    orr_output *file = NULL;
    ORR_TRY(cli_from(cpu, make_soup(cpu, &soup), error));
    orr_status status = orr_output_open(path, &file, error);
    if (status == ORR_OK)
        status = orr_rle_write(&(orr_rle_desc){.cells = &soup, .rule = "B3/S23"},
                               orr_output_sink(file), error);
    orr_grid_free(&soup);
    if (status == ORR_OK)
        return orr_output_commit(file, error);
    orr_output_discard(file);
    return status;
}

/* Keeps the shortest time. */
static orr_status time_bgolly(const scratch *names, unsigned generations, double *seconds,
                              orr_error *error) {
    char count[16];
    snprintf(count, sizeof count, "%u", generations);
    const char *arguments[] = {
        "bgolly",       "-a", "QuickLife", "-m", count, "-i", generations ? count : "1",
        names->pattern, NULL};
    double started = orr_seconds();
    ORR_TRY(orr_program_run(arguments, names->log, error));
    double taken = orr_seconds() - started;
    *seconds = *seconds == 0 || taken < *seconds ? taken : *seconds;
    return ORR_OK;
}

/* The log ends with a line such as "1,000: 183,406". */
static orr_status check_population(const scratch *names, uint64_t ours, orr_error *error) {
    orr_bytes log;
    ORR_TRY(orr_file_read(names->log, 1 << 20, &log, error));
    uint64_t population = 0;
    for (size_t i = 0; i < log.size; i++)
        population = log.data[i] == ':'                ? 0
                     : orr_is_digit((char)log.data[i]) ? 10 * population + (log.data[i] - '0')
                                                       : population;
    free(log.data);
    if (population != ours)
        return ORR_FAIL(error, ORR_GPU, "bgolly counts %" PRIu64 " cells, and Orrery %" PRIu64,
                        population, ours);
    return ORR_OK;
}

static orr_status race_both(orr_context *cpu, const scratch *names, cli_golly *golly,
                            orr_error *error) {
    orr_bytes file;
    ORR_TRY(save_soup(cpu, names->pattern, error));
    ORR_TRY(orr_file_read(names->pattern, UINT64_MAX, &file, error));
    golly->torus.subject.file = golly->plane.subject.file = (orr_span){file.data, file.size};
    orr_status status = cli_race_run(&golly->torus, cpu, error);
    if (status == ORR_OK)
        status = cli_race_run(&golly->plane, cpu, error);
    free(file.data);
    ORR_TRY(status);

    double reading = 0, whole = 0;
    if (time_bgolly(names, 0, &reading, error) != ORR_OK) {
        cli_note("no figure for Golly: %s", error->message);
        return ORR_OK;
    }
    for (uint64_t rep = 0; rep < golly->plane.reps; rep++) {
        ORR_TRY(time_bgolly(names, 0, &reading, error));
        ORR_TRY(time_bgolly(names, GENERATIONS, &whole, error));
    }
    golly->seconds = whole - reading;
    return check_population(names, golly->plane.census.population, error);
}

orr_status cli_golly_race(orr_context *cpu, uint64_t reps, cli_golly *golly, orr_error *error) {
    static const orr_setting sides[] = {{"width", "2048"}, {"height", "2048"}};
    *golly = (cli_golly){.plane = {.title = "CPU: 2048^2 soup, unbounded",
                                   .subject.name = "the soup",
                                   .steps = GENERATIONS,
                                   .reps = reps,
                                   .runners = {{.stepper = ORR_STEPPER_TUNED}},
                                   .runner_count = 1}};
    golly->torus = golly->plane;
    golly->torus.title = "CPU: 2048^2 soup, torus";
    golly->torus.subject.settings = sides;
    golly->torus.subject.setting_count = ORR_COUNT(sides);
    scratch names = name_scratch();
    orr_status status = race_both(cpu, &names, golly, error);
    remove(names.pattern);
    remove(names.log);
    return status;
}
