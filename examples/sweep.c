/* How far an epidemic spreads before it dies out, for four chances of infection and twenty seeds
 * each. The runs step together on the GPU. Link orrery::sim. */
#include <orrery/sweep.h>

#include <inttypes.h>
#include <stdio.h>

enum { SEEDS = 20, RECOVERED = 2 };

typedef struct summary {
    const orr_design *design;
    double recovered;
    uint64_t longest;
} summary;

/* Rows come in order, so each value's seeds follow one another. */
static void take_row(void *user, const orr_sweep_row *row) {
    summary *so_far = user;
    if (row->status != ORR_OK) {
        fprintf(stderr, "run %" PRIu64 ": %s\n", row->run, row->message);
    } else {
        so_far->recovered += row->statistics[RECOVERED];
        so_far->longest = row->step > so_far->longest ? row->step : so_far->longest;
    }
    if (row->seed == SEEDS) {
        orr_numeral room;
        printf("infection=%s: %.0f fell ill on average, and all was over by step %" PRIu64 "\n",
               orr_design_value(so_far->design, row->run, 0, &room), so_far->recovered / SEEDS,
               so_far->longest);
        *so_far = (summary){.design = so_far->design};
    }
}

static bool run_all(orr_context *ctx, const orr_design *design) {
    summary so_far = {.design = design};
    orr_sweep_desc all = {.count = orr_design_runs(design), .on_row = take_row, .user = &so_far};
    orr_sweep *sweep;
    bool sound =
        orr_sweep_create(ctx, design, &sweep) == ORR_OK && orr_sweep_start(sweep, &all) == ORR_OK;
    for (orr_sweep_progress at = {0}; sound && !at.finished;)
        sound = orr_sweep_pump(sweep, &at) == ORR_OK;
    if (!sound)
        fprintf(stderr, "%s\n", orr_message(ctx));
    orr_sweep_destroy(sweep);
    return sound;
}

int main(void) {
    orr_setting settings[] = {{"width", "64"}, {"height", "64"}, {"recovery", "0.3"}};
    orr_design_desc desc = {.subject = {.name = "sir", .settings = settings, .setting_count = 3},
                            .factors = &(orr_factor){.text = "infection=0.05:0.2:4"},
                            .factor_count = 1,
                            .seeds = SEEDS,
                            .steps = 1000,
                            .stop = "infected == 0"};
    orr_design *design;
    orr_context *ctx = NULL;
    orr_error error;
    bool ready = orr_design_create(&desc, &design, &error) == ORR_OK &&
                 orr_context_create(NULL, &ctx, &error) == ORR_OK;
    if (!ready)
        fprintf(stderr, "%s\n", error.message);
    bool done = ready && run_all(ctx, design);
    orr_context_destroy(ctx);
    orr_design_free(design);
    return !done;
}
