/* world.h: a model's agents and fields on the GPU, and the passes that step them.
 *
 *   orr_replica run = {.seed = 1, .values = values};
 *   orr_world_create(ctx, &(orr_world_desc){blueprint, &run, 1}, &world);
 *   orr_world_run(world, 1000, &report);       // report.hashes[0], report.statistics[0], ...
 *
 * Steps are recorded ahead of the GPU, in legs. One that would outgrow its memory, or meet more
 * neighbours than the host allowed time for, halts there. Taking that leg mends the cause and
 * rewinds the recording, so a caller simply advances until the step that it wants is reached.
 *
 * The context and the blueprint must outlive the world, and messages are left on the context.
 * sim.h adds settings by name, files, pacing and checkpoints. */
#ifndef ORRERY_WORLD_H
#define ORRERY_WORLD_H

#include <orrery/array.h>
#include <orrery/blueprint.h>
#include <orrery/grid.h>

ORR_BEGIN_DECLARATIONS

typedef struct orr_world orr_world;

/* A given state keeps its hash within a version. docs/model-format.md defines it. */
#define ORR_WORLD_HASH_VERSION 1

/* One species in host memory. A column holds each agent's 32 bits, as its type says. */
typedef struct orr_agents {
    uint32_t count;
    uint32_t next_id; /* of the next to be born; past every id */
    uint32_t *ids;    /* rising */
    uint32_t *columns[ORR_MAX_COLUMNS];
} orr_agents;

/* Frees the ids and each column, which are from malloc or NULL. */
void orr_agents_free(orr_agents *agents);

/* A value for each parameter, in order: of a choice its index, and of a flag 0 or 1. */
typedef struct orr_replica {
    uint64_t seed;
    const double *values;
} orr_replica;

/* Is it a side of the world or the count of a species, in which replicas must agree? */
bool orr_is_a_size(const orr_anatomy *anatomy, size_t parameter);

typedef struct orr_world_desc {
    const orr_blueprint *blueprint;
    /* Runs that step together, each exactly as it would alone. They agree in the world's size and
     * in each species' count. */
    const orr_replica *replicas;
    uint32_t replica_count;
    /* What every replica starts from, in place of what the `init` passes would give. Each may be
     * NULL, and so may any column. A field has a word for each cell, in C order. Given agents are
     * as many as they are, whatever their parameter says. */
    const orr_agents *agents[ORR_MAX_SPECIES];
    const uint32_t *fields[ORR_MAX_FIELDS];
    bool resumes; /* all of the state is given, as it was at `step`, and no `init` pass runs */
    uint64_t step;
    bool plain; /* no skipped tiles, no rearranged memory: slower, with the same result */
} orr_world_desc;

/* Compiles the model, so its WGSL's faults come from here, as ORR_BAD_DATA with file and line. */
orr_status orr_world_create(orr_context *ctx, const orr_world_desc *desc, orr_world **world);
/* Also releases its legs. Accepts NULL. */
void orr_world_destroy(orr_world *world);

/* The last step that the GPU is known to have finished, and the one that the recording will have
 * reached when all that is begun is whole. Taking a leg that halted moves the second back. */
uint64_t orr_world_step_number(const orr_world *world);
uint64_t orr_world_recorded_step(const orr_world *world);
/* Is no leg out, and no step half taken? A new world is not at rest until it has been advanced,
 * if only to the step that it is at. */
bool orr_world_at_rest(const orr_world *world);

double orr_world_compile_seconds(const orr_world *world);

/* Changes a live parameter from the next step on. The world must be at rest. */
orr_status orr_world_set(orr_world *world, uint32_t replica, uint32_t parameter, double value);

/* Gives the strips' cells a field's 32 bits, passing over those outside the world. The world must
 * be at rest, and goes on as one resumed from that state would. */
orr_status orr_world_fill(orr_world *world, uint32_t replica, uint32_t field, orr_strips strips,
                          uint32_t bits);

/* ---- Stepping ---- */

typedef struct orr_leg orr_leg;

typedef struct orr_leg_desc {
    uint64_t until; /* the step to reach; no earlier than orr_world_recorded_step */
    /* If not 0, each step s after `origin` with (s - origin) % every == 0 gives a row. */
    uint64_t every, origin;
    bool survey; /* on reaching `until`, take its statistics and hash */
} orr_leg_desc;

/* Records and submits, without waiting. It may stop short of `until`, to keep a leg brief.
 * ORR_LIMIT or ORR_NO_MEMORY means that a population can grow no more. The world is then whole at
 * the step reached, where it can still be surveyed and read; legs that are still out come back
 * empty. */
orr_status orr_world_advance(orr_world *world, const orr_leg_desc *desc, orr_leg **leg);
orr_status orr_leg_poll(orr_leg *leg, bool *ready);
orr_status orr_leg_wait(orr_leg *leg);

/* Valid until the next leg is taken. Statistics are ordered by row, then replica. */
typedef struct orr_report {
    uint64_t step;
    uint64_t first_row_step, row_count;
    const double *rows;
    bool surveyed; /* else the next two are NULL */
    const double *statistics;
    const uint64_t *hashes;
} orr_report;

/* Takes and releases the oldest leg, once ready. ORR_INVALID is a `require` that does not hold. */
orr_status orr_leg_take(orr_leg *leg, orr_report *report);

/* Advances, waits and takes until step `until` is reached and surveyed. No leg may be out. */
orr_status orr_world_run(orr_world *world, uint64_t until, orr_report *report);

/* ---- Glancing at the last step recorded, while legs may be out. If one of them halts, what is
 * seen may be of an earlier step, or of part of one. ---- */

/* ORR_U32 bits where they lie: `count` words, `stride` apart. Valid until the next advance. */
typedef struct orr_lane {
    orr_array *array;
    uint64_t first, count;
    uint32_t stride;
} orr_lane;

/* In C order. */
orr_status orr_world_field_lane(orr_world *world, uint32_t replica, uint32_t field, orr_lane *lane);
/* One past the last column are the ids. The agents are in the same order in each column, which need
 * not be that of their ids. For a species with births or deaths it waits, to count them. */
orr_status orr_world_column_lane(orr_world *world, uint32_t replica, uint32_t species,
                                 uint32_t column, orr_lane *lane);

/* ---- Looking. The world must be at rest. ---- */

/* These two wait. The caller frees the agents; `words` has room for each cell. */
orr_status orr_world_read_agents(orr_world *world, uint32_t replica, uint32_t species,
                                 orr_agents *agents);
orr_status orr_world_read_field(orr_world *world, uint32_t replica, uint32_t field,
                                uint32_t *words);

/* A field where it lies: ORR_U32 bits in C order, `stride` apart. Valid until the next advance. */
orr_status orr_world_field(orr_world *world, uint32_t replica, uint32_t field, orr_view *words,
                           uint32_t *stride);

typedef struct orr_scene {
    uint32_t replica;
    uint32_t width, height; /* pixels, which the whole world is stretched to fill */
    /* A 3D world is seen from above a corner, unless one layer of it is asked for. */
    bool one_layer;
    uint32_t layer;
} orr_scene;

/* Records the fields' and agents' colours into ORR_U32 pixels: R, G, B and 255 from the low byte.
 */
orr_status orr_world_draw(orr_world *world, const orr_scene *scene, orr_array *pixels);

ORR_END_DECLARATIONS
#endif
