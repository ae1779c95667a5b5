/* Prints the hash of the run that harness.py names. */
#include <orrery/sim.h>

#include <inttypes.h>
#include <stdio.h>

static bool run(orr_sim *sim) {
    if (orr_sim_start(sim, &(orr_run_desc){.steps = 20}) != ORR_OK)
        return false;
    for (orr_progress at = {0}; !at.finished;)
        if (orr_sim_pump(sim, ORR_WAIT, &at) != ORR_OK)
            return false;
    orr_reading reading;
    return orr_sim_survey(sim, ORR_WAIT, &reading) == ORR_OK &&
           printf("%016" PRIx64 "\n", reading.hash) > 0;
}

int main(void) {
    orr_context *ctx;
    orr_error error;
    if (orr_context_create(NULL, &ctx, &error) != ORR_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    orr_setting size[] = {{"width", "67"}, {"height", "31"}};
    orr_sim_desc desc = {.name = "forest-fire", .settings = size, .setting_count = 2, .seed = 7};
    orr_sim *sim = NULL;
    bool done = orr_sim_create(ctx, &desc, &sim) == ORR_OK && run(sim);
    if (!done)
        fprintf(stderr, "%s\n", orr_message(ctx));
    orr_sim_destroy(sim);
    orr_context_destroy(ctx);
    return !done;
}
