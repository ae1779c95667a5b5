/* Draws a world from the memory that it runs in. */
#include "model/engine.h"

#include "base/size.h"
#include "model/viewer.h"

#include <string.h>

/* Cells that one submission's lines of sight may look at, and that one does at most. */
enum { SAMPLES_A_SUBMISSION = 1 << 28, MOST_SAMPLES = 512 };

static orr_status prepare_colours(orr_world *world) {
    /* A colour may read statistics, which a world just resumed or changed has yet to take. */
    if (world->traits.reads_statistics && world->cursor.operation < world->schedule.step)
        ORR_TRY(orr_record_survey(world, world->most_rows));
    memcpy(world->frame.step, &world->cursor.step, sizeof world->frame.step);
    return ORR_OK;
}

static orr_status draw(orr_world *world, const orr_scene *scene, orr_array *pixels) {
    const orr_anatomy *anatomy = orr_anatomy_of(world);
    uint64_t count = (uint64_t)scene->width * scene->height;
    ORR_TRY(orr_world_launch_picture(world, ORR_KERNEL_DRAW_GROUND, 0, count, pixels));
    for (uint32_t i = 0; i < anatomy->species_count; i++)
        if (anatomy->species[i].has_position)
            ORR_TRY(orr_world_launch_picture(world, ORR_KERNEL_DRAW_AGENTS, i,
                                             world->layout->demand.agents[i], pixels));
    return orr_world_launch_picture(world, ORR_KERNEL_DRAW_FINISH, 0, count, pixels);
}

orr_status orr_world_draw(orr_world *world, const orr_scene *scene, orr_array *pixels) {
    ORR_TRY(orr_check_at_rest(world, scene ? scene->replica : 0));
    if (!scene || !pixels)
        return ORR_FAIL(world->error, ORR_INVALID, "orr_world_draw was given a NULL");
    ORR_TRY(orr_check_view(world->ctx, "the picture",
                           (orr_view){pixels, 0, (uint64_t)scene->width * scene->height}, ORR_U32));
    if (scene->one_layer && scene->layer >= world->sides[2])
        return ORR_FAIL(world->error, ORR_INVALID, "there is no layer %u; the last is %u",
                        scene->layer, world->sides[2] - 1);
    ORR_TRY(prepare_colours(world));

    orr_frame *frame = &world->frame;
    frame->pixels[0] = scene->width;
    frame->pixels[1] = scene->height;
    frame->layer = scene->one_layer ? (int32_t)scene->layer : -1;
    frame->first_replica = scene->replica;
    orr_status status = draw(world, scene, pixels);
    frame->first_replica = 0;
    return status;
}

static orr_status compose(orr_world *world, bool solid, uint64_t count, orr_array *pixels) {
    const uint32_t *sides = world->sides;
    uint64_t samples = solid && orr_anatomy_of(world)->field_count > 0
                           ? orr_min((uint64_t)sides[0] + sides[1] + sides[2], MOST_SAMPLES)
                           : 1;
    for (uint64_t first = 0; first < count; first = world->frame.end) {
        if (first > 0)
            ORR_TRY(orr_submit_if_ours(world->ctx));
        world->frame.first = (uint32_t)first;
        world->frame.end = (uint32_t)orr_min(first + SAMPLES_A_SUBMISSION / samples, count);
        ORR_TRY(orr_world_launch_picture(world, ORR_KERNEL_VIEW_COMPOSE, 0,
                                         world->frame.end - first, pixels));
    }
    return ORR_OK;
}

orr_status orr_world_render(orr_world *world, const orr_outlook *outlook, orr_array *pixels) {
    uint32_t operation = world->cursor.operation;
    if (operation < world->schedule.opening || operation > world->schedule.step)
        return ORR_OK;
    ORR_TRY(prepare_colours(world));
    orr_stage stage = {.solid = outlook->solid, .upright = true};
    memcpy(stage.size, world->sides, sizeof stage.size);
    world->frame.optics = orr_optics_of(&outlook->camera, &stage);
    world->frame.layer = outlook->solid ? -1 : (int32_t)outlook->layer;
    world->frame.hidden_fields = outlook->hidden_fields;

    const orr_anatomy *anatomy = orr_anatomy_of(world);
    uint64_t count = (uint64_t)outlook->camera.width * outlook->camera.height;
    ORR_TRY(orr_world_launch_picture(world, ORR_KERNEL_VIEW_WIPE, 0, count, pixels));
    for (uint32_t i = 0; i < anatomy->species_count; i++)
        if (anatomy->species[i].has_position && !orr_has(outlook->hidden_species, i))
            ORR_TRY(orr_world_launch_picture(world, ORR_KERNEL_VIEW_DOTS, i,
                                             world->layout->demand.agents[i], pixels));
    return compose(world, outlook->solid, count, pixels);
}
