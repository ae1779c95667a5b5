#include "primitives.h"

#include "device.h"
#include "peer.h"
#include "race.h"
#include "terminal.h"
#include "trials.h"

#include "base/clock.h"
#include "base/number.h"
#include "base/size.h"
#include "base/text.h"

#include <orrery/read.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { FEWER_BITS_ON_CPU = 6 };
static const double shortest_batch = 0.1;

typedef struct outcome {
    uint32_t bits;
    double seconds, spread, first_call_seconds, peer_seconds;
    uint64_t scratch_bytes;
    bool right;
} outcome;

static orr_status time_batch(const cli_trial *trial, const cli_trial_data *data, uint64_t calls,
                             double *seconds) {
    uint32_t word;
    double started = orr_seconds();
    for (uint64_t call = 0; call < calls; call++)
        ORR_TRY(trial->record(data));
    ORR_TRY(orr_read_now(data->total, &word, sizeof word));
    *seconds = orr_seconds() - started;
    return ORR_OK;
}

static orr_status time_ours(const cli_trial *trial, const cli_trial_data *data, uint64_t reps,
                            outcome *found) {
    double seconds[CLI_MOST_REPS] = {0};
    uint64_t calls = 1, before = orr_context_memory(data->ctx).in_use;
    ORR_TRY(time_batch(trial, data, 0, &seconds[0]));
    ORR_TRY(time_batch(trial, data, 1, &found->first_call_seconds));
    found->scratch_bytes = orr_context_memory(data->ctx).in_use - before;
    for (;; calls *= 2) {
        ORR_TRY(time_batch(trial, data, calls, &seconds[0]));
        if (seconds[0] >= shortest_batch)
            break;
    }
    for (uint64_t rep = 0; rep < reps; rep++)
        ORR_TRY(time_batch(trial, data, calls, &seconds[rep]));
    double median = cli_median(seconds, reps);
    found->seconds = median / (double)calls;
    found->spread = (seconds[reps - 1] - seconds[0]) / median;
    found->right = true;
    return trial->check(data, &found->right);
}

static orr_status time_peer(const cli_trial *trial, uint64_t reps, outcome *found,
                            orr_error *error) {
    char count[24], times[24];
    snprintf(count, sizeof count, "%" PRIu64, (uint64_t)1 << found->bits);
    snprintf(times, sizeof times, "%" PRIu64, reps);
    cli_peer_answer answer;
    ORR_TRY(cli_peer_run((const char *[]){"orrery-cub", trial->peer, count, times, NULL}, &answer,
                         error));
    double microseconds;
    if (!orr_parse_real(answer.last_line, &microseconds))
        return ORR_FAIL(error, ORR_IO, "orrery-cub printed `%s`, not a time", answer.last_line);
    found->peer_seconds = microseconds / 1e6;
    return ORR_OK;
}

static void show(const cli_trial *trial, const outcome *found, json_t *rows) {
    if (rows) {
        json_array_append_new(
            rows, json_pack("{ss sI sf sf sI so*}", "work", trial->title, "count",
                            (json_int_t)1 << found->bits, "seconds", found->seconds,
                            "first_call_seconds", found->first_call_seconds, "scratch_bytes",
                            (json_int_t)found->scratch_bytes, "peer_seconds",
                            found->peer_seconds > 0 ? json_real(found->peer_seconds) : NULL));
        return;
    }
    printf("%-28s2^%-4u%10.1f%7.1f%%%10.2f s%12s", trial->title, found->bits, 1e6 * found->seconds,
           100 * found->spread, found->first_call_seconds, orr_in_bytes(found->scratch_bytes).text);
    if (found->peer_seconds > 0)
        printf("%10.1f%7.2f", 1e6 * found->peer_seconds, found->seconds / found->peer_seconds);
    putchar('\n');
    fflush(stdout);
}

static orr_status run_trial(orr_context *ctx, const cli_trial *trial, uint64_t reps, outcome *found,
                            orr_error *error) {
    cli_trial_data data;
    orr_status status = cli_trial_prepare(ctx, trial, (uint64_t)1 << found->bits, &data);
    if (status == ORR_OK)
        status = time_ours(trial, &data, reps, found);
    cli_from(ctx, status, error);
    cli_trial_free(&data);
    if (status == ORR_OK && !found->right)
        return ORR_FAIL(error, ORR_GPU, "%s gave a wrong result", trial->title);
    return status;
}

orr_status cli_bench_primitives(orr_context *ctx, uint64_t reps, const char *only, json_t *result,
                                orr_error *error) {
    bool on_cpu = orr_context_adapter(ctx)->kind == ORR_ADAPTER_CPU, has_peer = !on_cpu;
    json_t *rows = result ? json_array() : NULL;
    json_object_set_new(result, "rows", rows);
    if (!result)
        printf("%-28s%-6s%10s%8s%12s%12s%10s%7s\n", "Work", "Count", "us a call", "Spread",
               "First call", "Scratch", "CUDA, us", "Ratio");
    bool any = false;
    for (const cli_trial *trial = cli_trials; trial->title; trial++) {
        if (only && strcmp(only, trial->peer) != 0)
            continue;
        any = true;
        outcome found = {.bits = on_cpu ? trial->bits - FEWER_BITS_ON_CPU : trial->bits};
        orr_status status = run_trial(ctx, trial, reps, &found, error);
        if (status == ORR_LIMIT || status == ORR_NO_MEMORY) {
            cli_note("%s of 2^%u is left out: %s", trial->title, found.bits, error->message);
            continue;
        }
        ORR_TRY(status);
        if (has_peer && time_peer(trial, reps, &found, error) != ORR_OK) {
            cli_note("no figures for CUDA: %s", error->message);
            has_peer = false;
        }
        show(trial, &found, rows);
    }
    return any ? ORR_OK
               : ORR_FAIL(
                     error, ORR_INVALID,
                     "--only %.100s: it must be copy, reduce, scan, select, keys, pairs or keys64",
                     only);
}
