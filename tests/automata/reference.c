#include "automata/reference.h"

#include "support/testing.h"

#include <orrery/random.h>

#include <stdlib.h>

reference reference_create(const orr_automaton_desc *desc) {
    size_t count = (size_t)desc->size[0] * desc->size[1] * desc->size[2];
    return (reference){*desc, count, calloc(count, 1), calloc(count, 1)};
}

void reference_free(reference *world) {
    free(world->cells);
    free(world->earlier);
}

static bool alive_at(const reference *world, const int at[3]) {
    size_t index = 0;
    for (int axis = 2; axis >= 0; axis--) {
        int size = (int)world->desc.size[axis];
        if (world->desc.edges[axis] == ORR_EDGE_DEAD && (at[axis] < 0 || at[axis] >= size))
            return false;
        index = index * (size_t)size + (size_t)((at[axis] + size) % size);
    }
    return world->cells[index] == 1;
}

static bool favoured(const reference *world, int x, int y, int z) {
    const orr_rule *rule = &world->desc.rule;
    int reach_y = rule->dimensions >= 2, reach_z = rule->dimensions == 3;
    uint32_t block = 0, bit = 0, total = 0;
    for (int dz = -reach_z; dz <= reach_z; dz++)
        for (int dy = -reach_y; dy <= reach_y; dy++)
            for (int dx = -1; dx <= 1; dx++) {
                uint32_t alive = alive_at(world, (int[]){x + dx, y + dy, z + dz});
                block |= alive << (rule->dimensions == 1 ? (uint32_t)(1 - dx) : bit++);
                total += alive;
            }
    if (rule->family != ORR_RULE_TOTALISTIC)
        return rule->table[block / 32] >> block % 32 & 1;
    return (alive_at(world, (int[]){x, y, z}) ? rule->survival >> (total - 1)
                                              : rule->birth >> total) &
           1;
}

void reference_step(reference *world) {
    const uint32_t *size = world->desc.size;
    uint8_t *next = world->earlier;
    for (size_t i = 0; i < world->count; i++) {
        bool lives = favoured(world, (int)(i % size[0]), (int)(i / size[0] % size[1]),
                              (int)(i / size[0] / size[1]));
        uint32_t state = world->cells[i];
        if (world->desc.reversible)
            next[i] ^= lives;
        else if (state <= 1 && lives)
            next[i] = 1;
        else
            next[i] = (uint8_t)(state == 0 ? 0 : (state + 1) % world->desc.rule.states);
    }
    world->earlier = world->cells;
    world->cells = next;
}

uint64_t reference_population(const reference *world) {
    uint64_t population = 0;
    for (size_t i = 0; i < world->count; i++)
        population += world->cells[i] != 0;
    return population;
}

orr_grid reference_grid(const reference *world) {
    const uint32_t *size = world->desc.size;
    uint32_t planes = 1 + world->desc.reversible;
    while (1u << planes < world->desc.rule.states)
        planes++;
    orr_grid grid;
    assert_int_equal(orr_grid_create(size[0], size[1], size[2], planes, UINT64_MAX, &grid, NULL),
                     ORR_OK);
    for (size_t i = 0; i < world->count; i++)
        orr_grid_set(
            &grid, (uint32_t)(i % size[0]), (uint32_t)(i / size[0] % size[1]),
            (uint32_t)(i / size[0] / size[1]),
            (uint8_t)(world->cells[i] + (world->desc.reversible ? 2 * world->earlier[i] : 0)));
    return grid;
}

uint64_t reference_hash(const orr_grid *grid, const int64_t corner[3], const uint32_t size[3]) {
    uint32_t halves[2];
    for (uint32_t draw = 0; draw < 2; draw++) {
        halves[draw] = orr_random_u32((orr_random_key){0, size[2], size[1]}, size[0], draw);
        const uint32_t *word = grid->words;
        for (uint64_t plane = 0; plane < grid->planes; plane++)
            for (int64_t z = corner[2]; z < corner[2] + grid->depth; z++)
                for (int64_t y = corner[1]; y < corner[1] + grid->height; y++)
                    for (int64_t x = corner[0]; x < corner[0] + grid->width; x += 32, word++) {
                        orr_random_key key = {plane << 32 | *word, (uint32_t)z, (uint32_t)y};
                        halves[draw] += *word ? orr_random_u32(key, (uint32_t)(x / 32), draw) : 0;
                    }
    }
    return (uint64_t)halves[1] << 32 | halves[0];
}
