/* Where the reader of a text format puts its live cells.
 *
 * A file is read twice. The first time the plot only measures, and refuses the first cell that
 * takes it past a limit. Then it allocates exactly what it measured, and the second time it fills
 * that in. */
#ifndef ORR_IO_PLOT_H
#define ORR_IO_PLOT_H

#include <orrery/grid.h>

#include <stdbool.h>

/* Coordinates stay within this of 0, so that their differences cannot overflow. */
#define ORR_MAX_COORDINATE (INT64_C(1) << 61)

/* `right` and `bottom` are just outside. Zeroed, it is empty. */
typedef struct orr_outline {
    int64_t left, top, right, bottom;
} orr_outline;

static inline bool orr_outline_is_empty(orr_outline box) {
    return box.left == box.right;
}

orr_outline orr_outline_union(orr_outline a, orr_outline b);

typedef struct orr_plot {
    uint64_t max_bytes;
    orr_outline box; /* around the live cells */
    uint8_t highest_state;
    const orr_grid *cells; /* NULL while measuring */
} orr_plot;

/* Sets `count` cells from (x, y) rightward to `state`. Neither may be 0. */
orr_status orr_plot_run(orr_plot *plot, int64_t x, int64_t y, int64_t count, uint8_t state,
                        orr_error *error);

/* Sets cell (x + i, y) to 1 for each bit i of `bits`. */
orr_status orr_plot_bits(orr_plot *plot, int64_t x, int64_t y, uint64_t bits, orr_error *error);

/* Measures cells without visiting them, for a reader that knows their box. */
orr_status orr_plot_measure(orr_plot *plot, orr_outline box, uint8_t state, orr_error *error);

/* Ends the measuring. */
orr_status orr_plot_allocate(orr_plot *plot, orr_grid *cells, orr_error *error);

#endif
