/* Copies what lasts from one step to the next, and is not in the books. All replicas go in one
 * dispatch, since a thousand small copies would take longer than their runs. */
#include "model/engine.h"

#include "base/size.h"

extern const char orr_wgsl_replicate[];

enum { MOST_LASTING = 2 * ORR_MAX_SPECIES + 2 * ORR_MAX_FIELDS };

static size_t list_lasting(const orr_world *world, int regions[MOST_LASTING]) {
    const orr_layout *layout = world->layout;
    int *end = regions;
    for (uint32_t i = 0; i < orr_anatomy_of(world)->species_count; i++) {
        if (layout->species[i].own.quads != ORR_NONE)
            *end++ = layout->species[i].own.quads;
        *end++ = layout->species[i].own.words;
    }
    for (uint32_t i = 0; i < orr_anatomy_of(world)->field_count; i++) {
        if (layout->fields[i].lane == 0)
            *end++ = layout->fields[i].cells;
        if (layout->fields[i].flags != ORR_NONE)
            *end++ = layout->fields[i].flags;
    }
    return (size_t)(end - regions);
}

static uint64_t words_a_replica(const orr_layout *layout, int region) {
    const orr_region *its = &layout->regions[region];
    return its->replica_stride * orr_words_an_element(its->kind);
}

/* The views are the first replica's. */
static orr_status copy_to_each(orr_world *world, orr_view target, uint64_t target_stride,
                               orr_view source, uint64_t source_stride) {
    source.count = target.count = orr_min(source.count, target.count);
    if (world->replicas == 1)
        return orr_copy(target, source);
    uint32_t params[] = {(uint32_t)source.count,  world->replicas,        (uint32_t)source.first,
                         (uint32_t)source_stride, (uint32_t)target.first, (uint32_t)target_stride};
    return orr_launch(world->ctx,
                      &(orr_kernel_desc){.name = "replicate",
                                         .source = orr_wgsl_replicate,
                                         .includes = {orr_wgsl_threads}},
                      source.count * world->replicas,
                      &(orr_dispatch_desc){.bindings = {{"source_words", orr_whole(source.array)},
                                                        {"target_words", orr_whole(target.array)}},
                                           .params = params,
                                           .params_size = sizeof params});
}

orr_status orr_move_state(orr_world *world, const orr_layout *from) {
    const orr_layout *to = world->layout;
    uint32_t flips = world->cursor.flips;
    int regions[MOST_LASTING];
    for (size_t i = 0, count = list_lasting(world, regions); i < count; i++) {
        int region = regions[i];
        for (uint32_t plane = 0; plane < to->regions[region].planes; plane++)
            ORR_TRY(copy_to_each(
                world, orr_plane_view(to, region, flips, 0, plane), words_a_replica(to, region),
                orr_plane_view(from, region, flips, 0, plane), words_a_replica(from, region)));
    }
    return ORR_OK;
}

/* A kernel cannot both read and write a bank through two bindings, so it goes by way of a copy. */
static orr_status spread_region(orr_world *world, int region) {
    orr_view first = orr_region_view(world->layout, region, world->cursor.flips);
    orr_array *copy;
    first.count = words_a_replica(world->layout, region);
    ORR_TRY(orr_vector_create(world->ctx, ORR_U32, first.count, &copy));
    orr_status status = orr_copy(orr_whole(copy), first);
    if (status == ORR_OK)
        status = copy_to_each(world, first, first.count, orr_whole(copy), 0);
    orr_array_destroy(copy);
    return status;
}

orr_status orr_spread_state(orr_world *world) {
    int regions[MOST_LASTING];
    size_t count = world->replicas > 1 ? list_lasting(world, regions) : 0;
    for (size_t i = 0; i < count; i++)
        ORR_TRY(spread_region(world, regions[i]));
    return ORR_OK;
}
