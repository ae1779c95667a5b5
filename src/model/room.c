/* Makes room for a world, and more as its populations grow.
 *
 * A species has room for the most births that one step could bring, so a step never has to be taken
 * back: the GPU halts between two, as soon as a count has passed the limit that was planned on. */
#include "model/engine.h"

#include "base/size.h"

#include <inttypes.h>

/* Each parent is taken to bear a full litter in every pass that lets it. */
static void add_births(const orr_world *world, uint64_t *agents) {
    const orr_schedule *schedule = &world->schedule;
    for (uint32_t i = schedule->step; i < schedule->count; i++) {
        if (schedule->operations[i].kind != ORR_DO_PASS)
            continue;
        const orr_pass *pass = &world->blueprint->passes[schedule->operations[i].subject];
        uint64_t parents = pass->uses.spawns ? agents[pass->species] : 0;
        for (uint32_t child = 0; child < ORR_MAX_SPECIES; child++)
            if (orr_has(pass->uses.spawns, child))
                agents[child] = orr_min(
                    agents[child] + parents * world->blueprint->breeds[child].litter, UINT32_MAX);
    }
}

/* A layout with more banks may be more than a kernel can bind. That must show now, while the old
 * one is still there, and not in the middle of a step. */
static orr_status move_to(orr_world *world, orr_layout *layout) {
    orr_layout *old = world->layout;
    world->layout = layout;
    orr_status status = orr_renew_kernels(world);
    if (status == ORR_OK)
        status = orr_rehearse(world);
    if (status == ORR_OK && old)
        status = orr_move_state(world, old);
    orr_layout_destroy(status == ORR_OK ? old : layout);
    if (status == ORR_OK)
        return ORR_OK;
    world->layout = old;
    if (old)
        ORR_TRY(orr_renew_kernels(world));
    return status;
}

/* Plans on each growing species being `eighths` larger than it is; without `births`, on no step. */
static orr_status try_room(orr_world *world, uint64_t eighths, bool births) {
    const orr_anatomy *anatomy = orr_anatomy_of(world);
    orr_demand demand = {.replicas = world->replicas, .cells = world->cells, .tiles = world->tiles};
    uint64_t limits[ORR_MAX_SPECIES] = {0};
    for (uint32_t i = 0; i < anatomy->species_count; i++) {
        const orr_herd *herd = &world->herds[i];
        uint64_t headroom = orr_has(world->traits.born, i) ? (herd->most + 256) * eighths / 8 : 0;
        limits[i] = demand.agents[i] = orr_max(herd->most + headroom, eighths ? herd->limit : 0);
        demand.bins[i] = herd->bins;
    }
    if (births)
        add_births(world, demand.agents);
    for (uint32_t i = 0; i < anatomy->species_count; i++)
        if (demand.agents[i] > ORR_MAX_AGENTS)
            return ORR_FAIL(world->error, ORR_LIMIT, "`%s` could pass the limit of %u agents",
                            anatomy->species[i].name, ORR_MAX_AGENTS);

    orr_layout *layout;
    ORR_TRY(orr_layout_create(world->ctx, world->blueprint, &world->traits, &demand, &layout));
    ORR_TRY(move_to(world, layout));
    world->cramped = !births;
    for (uint32_t i = 0; i < anatomy->species_count; i++)
        world->frame.census[i] = (uint32_t)(world->herds[i].limit = limits[i]);
    return ORR_OK;
}

static bool lacks_memory(orr_status status) {
    return status == ORR_LIMIT || status == ORR_NO_MEMORY;
}

static orr_status check_ids(orr_world *world) {
    for (uint32_t i = 0; i < ORR_MAX_SPECIES; i++)
        if (orr_has(world->traits.born, i) && world->herds[i].next_id > ORR_LAST_SAFE_ID)
            return ORR_FAIL(world->error, ORR_LIMIT,
                            "at step %" PRIu64 ", `%s` has had the limit of %u ids. Save it, and "
                            "load it without its id column",
                            world->cursor.step, orr_anatomy_of(world)->species[i].name,
                            ORR_LAST_SAFE_ID);
    return ORR_OK;
}

static void name_populations(orr_world *world) {
    orr_error_prepend(world->error, "leave no room for another step's births: ");
    for (uint32_t i = orr_anatomy_of(world)->species_count, later = 0; i-- > 0;)
        if (orr_has(world->traits.born, i))
            orr_error_prepend(world->error, "%" PRIu64 " %s%s", world->herds[i].most,
                              orr_anatomy_of(world)->species[i].name, later++ ? " and " : " ");
    orr_error_prepend(world->error, "at step %" PRIu64 ", ", world->cursor.step);
}

orr_status orr_make_room(orr_world *world, bool to_step) {
    if (to_step)
        ORR_TRY(check_ids(world));
    orr_status status = try_room(world, 4, true);
    if (world->traits.born && lacks_memory(status))
        status = try_room(world, 1, true);
    if (world->traits.born && lacks_memory(status))
        status = try_room(world, 0, true);
    /* A world that cannot step can still be looked at. */
    if (world->traits.born && lacks_memory(status) && !to_step)
        status = try_room(world, 0, false);
    if (to_step && lacks_memory(status))
        name_populations(world);
    ORR_TRY(status);
    for (uint32_t i = 0; i < ORR_MAX_SPECIES; i++)
        world->cramped |=
            orr_has(world->traits.born, i) && world->herds[i].next_id > ORR_LAST_SAFE_ID;
    return ORR_OK;
}
