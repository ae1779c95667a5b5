/* The R-pentomino on the unbounded plane, until it settles. Link orrery::automata. */
#include <orrery/automaton.h>

#include <inttypes.h>
#include <stdio.h>

static bool follow(orr_automaton *life) {
    uint32_t rows[] = {6, 3, 2}; /* cell x is bit x */
    orr_grid pentomino = {.width = 3, .height = 3, .depth = 1, .planes = 1, .words = rows};
    orr_census census;
    if (orr_automaton_load(life, 0, &pentomino, NULL) != ORR_OK ||
        orr_automaton_step(life, 1103) != ORR_OK || orr_automaton_survey(life, &census) != ORR_OK)
        return false;
    printf("Generation %" PRIu64 ": %" PRIu64 " cells within %" PRIu64 " x %" PRIu64 "\n",
           census.step, census.population, census.live.size[0], census.live.size[1]);
    return true;
}

int main(void) {
    orr_automaton_desc desc = {.edges = {ORR_EDGE_UNBOUNDED, ORR_EDGE_UNBOUNDED}};
    orr_context *ctx;
    orr_error error;
    if (orr_rule_parse("B3/S23", 2, &desc.rule, NULL, &error) != ORR_OK ||
        orr_context_create(NULL, &ctx, &error) != ORR_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    orr_automaton *life;
    bool done = orr_automaton_create(ctx, &desc, &life) == ORR_OK && follow(life);
    if (!done)
        fprintf(stderr, "%s\n", orr_message(ctx));
    orr_automaton_destroy(life);
    orr_context_destroy(ctx);
    return !done;
}
