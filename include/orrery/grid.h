/* grid.h: cells in host memory, 32 to a word, laid out as an automaton's are on the GPU.
 *
 * Bit p of a cell's state is in plane p. Words run [plane][z][y][x / 32], cell x is bit x % 32,
 * and the bits past the end of a row are 0. */
#ifndef ORRERY_GRID_H
#define ORRERY_GRID_H

#include <orrery/status.h>

#include <stddef.h>
#include <stdint.h>

ORR_BEGIN_DECLARATIONS

#define ORR_MAX_SIDE 1073741824u /* cells along one axis */
#define ORR_MAX_PLANES 8u

typedef struct orr_grid {
    uint32_t width, height, depth; /* any may be 0: no cells */
    uint32_t planes;               /* 1 to ORR_MAX_PLANES */
    uint32_t *words;
} orr_grid;

/* Makes a grid of dead cells. One of more than `max_bytes` is refused before allocating. */
orr_status orr_grid_create(uint64_t width, uint64_t height, uint64_t depth, uint32_t planes,
                           uint64_t max_bytes, orr_grid *grid, orr_error *error);
void orr_grid_free(orr_grid *grid);

static inline size_t orr_grid_row_words(const orr_grid *grid) {
    return ((size_t)grid->width + 31) / 32;
}

static inline size_t orr_grid_plane_words(const orr_grid *grid) {
    return orr_grid_row_words(grid) * grid->height * grid->depth;
}

static inline uint32_t *orr_grid_row(const orr_grid *grid, uint32_t plane, uint32_t y, uint32_t z) {
    return grid->words +
           (((size_t)plane * grid->depth + z) * grid->height + y) * orr_grid_row_words(grid);
}

/* The cell must lie inside the grid, and the state fit its planes. */
uint8_t orr_grid_get(const orr_grid *grid, uint32_t x, uint32_t y, uint32_t z);
void orr_grid_set(orr_grid *grid, uint32_t x, uint32_t y, uint32_t z, uint8_t state);

/* The highest state that any cell has. */
uint8_t orr_grid_max_state(const orr_grid *grid);

/* Cells side by side along x, from (x, y, z). */
typedef struct orr_strip {
    uint32_t x, y, z, length;
} orr_strip;

#define ORR_MAX_STRIP_LENGTH 1048576u
#define ORR_MAX_STRIPS 1048576u

/* Any shape. The strips may overlap. */
typedef struct orr_strips {
    const orr_strip *each;
    size_t count;
} orr_strips;

ORR_END_DECLARATIONS
#endif
