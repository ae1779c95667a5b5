#include "io/plot.h"

#include "base/error.h"
#include "io/bits.h"

#include <inttypes.h>
#include <string.h>

orr_outline orr_outline_union(orr_outline a, orr_outline b) {
    if (orr_outline_is_empty(a) || orr_outline_is_empty(b))
        return orr_outline_is_empty(a) ? b : a;
    return (orr_outline){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                         a.right > b.right ? a.right : b.right,
                         a.bottom > b.bottom ? a.bottom : b.bottom};
}

static orr_status check_limits(const orr_plot *plot, orr_error *error) {
    uint64_t width = (uint64_t)(plot->box.right - plot->box.left);
    uint64_t height = (uint64_t)(plot->box.bottom - plot->box.top);
    if (orr_max(width, height) > ORR_MAX_SIDE)
        return ORR_FAIL(error, ORR_LIMIT,
                        "the live cells span %" PRIu64 " x %" PRIu64
                        ", past the limit of %u a side",
                        width, height, ORR_MAX_SIDE);
    uint64_t bytes = orr_ceil_div(width, 32) * 4 * height * orr_planes_for(plot->highest_state);
    uint64_t max_bytes = orr_min(plot->max_bytes, SIZE_MAX / 2);
    if (bytes > max_bytes)
        return ORR_FAIL(error, ORR_LIMIT,
                        "the live cells span %" PRIu64 " x %" PRIu64
                        " and need %s, past the limit of %s",
                        width, height, orr_in_bytes(bytes).text, orr_in_bytes(max_bytes).text);
    return ORR_OK;
}

orr_status orr_plot_measure(orr_plot *plot, orr_outline box, uint8_t state, orr_error *error) {
    if (box.left >= plot->box.left && box.right <= plot->box.right && box.top >= plot->box.top &&
        box.bottom <= plot->box.bottom && state <= plot->highest_state)
        return ORR_OK;
    plot->box = orr_outline_union(plot->box, box);
    plot->highest_state = (uint8_t)orr_max(plot->highest_state, state);
    return check_limits(plot, error);
}

orr_status orr_plot_allocate(orr_plot *plot, orr_grid *cells, orr_error *error) {
    plot->cells = cells;
    return orr_grid_create((uint64_t)(plot->box.right - plot->box.left),
                           (uint64_t)(plot->box.bottom - plot->box.top), 1,
                           orr_planes_for(plot->highest_state), plot->max_bytes, cells, error);
}

static uint32_t *row_at(const orr_plot *plot, uint32_t plane, int64_t y) {
    return orr_grid_row(plot->cells, plane, (uint32_t)(y - plot->box.top), 0);
}

static void set_range(uint32_t *row, uint32_t first, uint32_t last) {
    uint32_t from_first = ~0u << first % 32, up_to_last = ~0u >> (31 - last % 32);
    uint32_t *head = row + first / 32, *tail = row + last / 32;
    if (head == tail) {
        *head |= from_first & up_to_last;
        return;
    }
    *head |= from_first;
    memset(head + 1, 0xff, (size_t)(tail - head - 1) * sizeof *row);
    *tail |= up_to_last;
}

orr_status orr_plot_run(orr_plot *plot, int64_t x, int64_t y, int64_t count, uint8_t state,
                        orr_error *error) {
    if (!plot->cells)
        return orr_plot_measure(plot, (orr_outline){x, y, x + count, y + 1}, state, error);
    uint32_t first = (uint32_t)(x - plot->box.left);
    for (uint32_t planes = state; planes != 0; planes &= planes - 1)
        set_range(row_at(plot, orr_lowest_bit(planes), y), first, first + (uint32_t)count - 1);
    return ORR_OK;
}

orr_status orr_plot_bits(orr_plot *plot, int64_t x, int64_t y, uint64_t bits, orr_error *error) {
    if (bits == 0)
        return ORR_OK;
    /* The dead cells at either end may lie outside the grid. */
    uint32_t dead = orr_lowest_bit(bits);
    x += dead;
    bits >>= dead;
    if (!plot->cells)
        return orr_plot_measure(plot, (orr_outline){x, y, x + orr_highest_bit(bits) + 1, y + 1}, 1,
                                error);
    uint32_t first = (uint32_t)(x - plot->box.left);
    uint32_t *word = row_at(plot, 0, y) + first / 32;
    *word |= (uint32_t)bits << first % 32;
    for (bits >>= 32 - first % 32; bits != 0; bits >>= 32)
        *++word |= (uint32_t)bits;
    return ORR_OK;
}
