#include "automata/compare.h"

#include <orrery/read.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

orr_rule rule_of(const char *text, uint32_t dimensions) {
    orr_rule rule;
    orr_error error;
    if (orr_rule_parse(text, dimensions, &rule, NULL, &error) != ORR_OK)
        fail_msg("%s", error.message);
    return rule;
}

orr_automaton *automaton_of(orr_automaton_desc desc) {
    orr_automaton *automaton = NULL;
    assert_ok(orr_automaton_create(ctx, &desc, &automaton));
    return automaton;
}

orr_census census_of(orr_automaton *automaton) {
    orr_census census = {0};
    assert_ok(orr_automaton_survey(automaton, &census));
    return census;
}

void advance_fully(orr_automaton *automaton, uint64_t steps, bool backward) {
    for (uint64_t recorded = 0; steps > 0; steps -= recorded) {
        assert_ok(orr_automaton_wait(automaton));
        assert_ok(orr_automaton_advance(
            automaton, &(orr_advance_desc){.steps = steps, .backward = backward}, &recorded));
    }
}

/* Fills `populations`, a row of replicas for each count. */
static void advance_counting(orr_automaton *automaton, uint64_t steps, uint64_t every,
                             uint64_t *populations) {
    uint32_t replicas = orr_automaton_describe(automaton)->replicas;
    orr_array *counts;
    assert_ok(orr_vector_create(ctx, ORR_U64, (steps + 1) * replicas, &counts));
    for (uint64_t done = 0, recorded = 0; done < steps; done += recorded) {
        assert_ok(orr_automaton_wait(automaton));
        orr_advance_desc advance = {.steps = steps - done,
                                    .count_every = every,
                                    .count_first = every - done % every,
                                    .populations = orr_whole(counts)};
        assert_ok(orr_automaton_advance(automaton, &advance, &recorded));
        uint64_t made = ((done + recorded) / every - done / every) * replicas;
        assert_ok(orr_read_now((orr_view){counts, 0, made}, populations + done / every * replicas,
                               made * 8));
    }
    orr_array_destroy(counts);
}

static void expect(bool holds, const char *what, const orr_automaton_desc *desc, uint32_t replica) {
    if (!holds)
        fail_msg("%s differs: %s%s, %u x %u x %u, edges %d %d %d, stepper %d, tile %u,%u,%u,%u, "
                 "replica %u",
                 what, orr_rule_format(&desc->rule, NULL).text,
                 desc->reversible ? " reversible" : "", desc->size[0], desc->size[1], desc->size[2],
                 desc->edges[0], desc->edges[1], desc->edges[2], desc->stepper, desc->tile.words,
                 desc->tile.generations, desc->tile.rows, desc->tile.band, replica);
}

static void compare_cells(orr_automaton *automaton, uint32_t replica, const reference *world,
                          const orr_census *census) {
    const orr_automaton_desc *desc = &world->desc;
    orr_grid wanted = reference_grid(world), got;
    orr_box whole = {.size = {desc->size[0], desc->size[1], desc->size[2]}};
    assert_ok(orr_automaton_read(automaton, replica, whole, wanted.planes, &got));
    expect(memcmp(got.words, wanted.words, 4 * orr_grid_plane_words(&got) * got.planes) == 0,
           "a cell", desc, replica);
    expect(census->population == reference_population(world), "the census", desc, replica);
    expect(census->hash == reference_hash(&wanted, whole.low, desc->size), "the hash", desc,
           replica);
    orr_grid_free(&wanted);
    orr_grid_free(&got);
}

static reference start_randomly(orr_automaton *automaton, uint32_t replica, uint64_t *seed) {
    reference world = reference_create(orr_automaton_describe(automaton));
    uint32_t percent = 10 + random_below(seed, 60);
    for (size_t i = 0; i < world.count; i++)
        world.cells[i] =
            (uint8_t)(random_below(seed, 100) < percent ? 1
                      : random_below(seed, 8) == 0      ? random_below(seed, world.desc.rule.states)
                                                        : 0);
    orr_grid grid = reference_grid(&world);
    assert_ok(orr_automaton_load(automaton, replica, &grid, NULL));
    orr_grid_free(&grid);
    return world;
}

void compare_with_reference(orr_automaton_desc desc, uint64_t steps, uint64_t every,
                            uint64_t *seed) {
    orr_automaton *automaton;
    assert_ok(orr_automaton_create(ctx, &desc, &automaton));
    desc = *orr_automaton_describe(automaton);
    reference *worlds = calloc(desc.replicas, sizeof *worlds);
    orr_census *before = calloc(desc.replicas, sizeof *before),
               *after = calloc(desc.replicas, sizeof *after);
    uint64_t *populations = calloc((steps + 1) * desc.replicas, sizeof *populations);
    for (uint32_t replica = 0; replica < desc.replicas; replica++)
        worlds[replica] = start_randomly(automaton, replica, seed);
    assert_ok(orr_automaton_survey(automaton, before));

    if (every)
        advance_counting(automaton, steps, every, populations);
    else
        assert_ok(orr_automaton_step(automaton, steps));
    assert_ok(orr_automaton_survey(automaton, after));
    for (uint32_t replica = 0; replica < desc.replicas; replica++) {
        for (uint64_t step = 1; step <= steps; step++) {
            reference_step(&worlds[replica]);
            if (every && step % every == 0)
                expect(populations[(step / every - 1) * desc.replicas + replica] ==
                           reference_population(&worlds[replica]),
                       "a population", &desc, replica);
        }
        compare_cells(automaton, replica, &worlds[replica], &after[replica]);
        reference_free(&worlds[replica]);
    }

    if (desc.reversible) {
        advance_fully(automaton, steps, true);
        assert_ok(orr_automaton_survey(automaton, after));
        for (uint32_t replica = 0; replica < desc.replicas; replica++)
            expect(after[replica].hash == before[replica].hash && after[replica].step == 0,
                   "the way back", &desc, replica);
    }
    free(worlds);
    free(before);
    free(after);
    free(populations);
    orr_automaton_destroy(automaton);
}
