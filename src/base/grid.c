#include <orrery/grid.h>

#include "base/error.h"
#include "base/size.h"

#include <inttypes.h>
#include <stdlib.h>

orr_status orr_grid_create(uint64_t width, uint64_t height, uint64_t depth, uint32_t planes,
                           uint64_t max_bytes, orr_grid *grid, orr_error *error) {
    *grid = (orr_grid){0};
    if (planes == 0 || planes > ORR_MAX_PLANES)
        return ORR_FAIL(error, ORR_INVALID, "a grid has 1 to %u planes, not %u", ORR_MAX_PLANES,
                        planes);
    uint64_t longest = orr_max(width, orr_max(height, depth));
    if (longest > ORR_MAX_SIDE)
        return ORR_FAIL(error, ORR_LIMIT, "a side of %" PRIu64 " cells is past the limit of %u",
                        longest, ORR_MAX_SIDE);
    uint64_t bytes = orr_times(orr_ceil_div(width, 32) * height, depth * planes * 4);
    max_bytes = orr_min(max_bytes, SIZE_MAX / 2);
    if (bytes > max_bytes)
        return ORR_FAIL(error, ORR_LIMIT,
                        "%" PRIu64 " x %" PRIu64 " cells need %s, past the limit of %s", width,
                        height * depth, orr_in_bytes(bytes).text, orr_in_bytes(max_bytes).text);
    uint32_t *words = calloc((size_t)bytes / 4 + 1, 4);
    if (!words)
        return ORR_OUT_OF_MEMORY(error);
    *grid = (orr_grid){(uint32_t)width, (uint32_t)height, (uint32_t)depth, planes, words};
    return ORR_OK;
}

void orr_grid_free(orr_grid *grid) {
    free(grid->words);
    *grid = (orr_grid){0};
}

uint8_t orr_grid_get(const orr_grid *grid, uint32_t x, uint32_t y, uint32_t z) {
    uint32_t state = 0;
    for (uint32_t plane = 0; plane < grid->planes; plane++)
        state |= (orr_grid_row(grid, plane, y, z)[x / 32] >> x % 32 & 1) << plane;
    return (uint8_t)state;
}

void orr_grid_set(orr_grid *grid, uint32_t x, uint32_t y, uint32_t z, uint8_t state) {
    for (uint32_t plane = 0; plane < grid->planes; plane++) {
        uint32_t *word = &orr_grid_row(grid, plane, y, z)[x / 32];
        *word = (*word & ~(1u << x % 32)) | (uint32_t)(state >> plane & 1) << x % 32;
    }
}

uint8_t orr_grid_max_state(const orr_grid *grid) {
    size_t words = orr_grid_plane_words(grid);
    uint32_t highest = 0;
    for (size_t i = 0; i < words; i++) {
        /* From the top plane down, keep the cells that still could be the word's highest. */
        uint32_t leaders = ~0u, state = 0;
        for (uint32_t plane = grid->planes; plane-- > 0;) {
            uint32_t set = leaders & grid->words[plane * words + i];
            leaders = set ? set : leaders;
            state = 2 * state + (set != 0);
        }
        highest = state > highest ? state : highest;
    }
    return (uint8_t)highest;
}
