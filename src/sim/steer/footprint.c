#include "sim/steer/footprint.h"

#include "base/error.h"

#include <math.h>
#include <stdlib.h>

enum { UNIT = 256 }; /* a cell's side */

/* A line that runs down or level from (x, y), and its radius, in units from a cell's corner. */
typedef struct capsule {
    int64_t x, y, dx, dy, radius;
} capsule;

/* Cells of one row. None if last < first. */
typedef struct interval {
    int64_t first, last;
} interval;

typedef struct wide {
    uint64_t high, low;
} wide;

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t greatest(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static int64_t floor_div(int64_t a, int64_t b) {
    return a / b - (a % b < 0);
}

static wide product(uint64_t a, uint64_t b) {
    uint64_t a0 = (uint32_t)a, a1 = a >> 32, b0 = (uint32_t)b, b1 = b >> 32;
    uint64_t inner = a1 * b0 + (a0 * b0 >> 32), outer = a0 * b1 + (uint32_t)inner;
    return (wide){a1 * b1 + (inner >> 32) + (outer >> 32), a * b};
}

static bool holds_middle(const capsule *shape, int64_t column, int64_t row) {
    int64_t x = column * UNIT + UNIT / 2 - shape->x, y = row * UNIT + UNIT / 2 - shape->y;
    int64_t dx = shape->dx, dy = shape->dy, along = x * dx + y * dy;
    int64_t length_squared = dx * dx + dy * dy, radius_squared = shape->radius * shape->radius;
    if (along <= 0)
        return x * x + y * y <= radius_squared;
    if (along >= length_squared)
        return (x - dx) * (x - dx) + (y - dy) * (y - dy) <= radius_squared;
    uint64_t across = (uint64_t)llabs(x * dy - y * dx);
    wide found = product(across, across);
    wide allowed = product((uint64_t)radius_squared, (uint64_t)length_squared);
    return found.high != allowed.high ? found.high < allowed.high : found.low <= allowed.low;
}

/* Where the line is at height y, or ends before it; with `nudge` of -1, a hair to the left. */
static int64_t column_at(const capsule *shape, int64_t y, int64_t nudge) {
    int64_t down = least(greatest(y - shape->y, 0), shape->dy), dy = greatest(shape->dy, 1);
    return floor_div(shape->x * dy + shape->dx * down + nudge, dy * UNIT);
}

static interval crossed_in(const capsule *shape, int64_t row) {
    int64_t top = row * UNIT, bottom = top + UNIT, end = shape->y + shape->dy;
    if (bottom <= shape->y || top > end)
        return (interval){0, -1};
    /* The row's bottom edge belongs to the next. */
    int64_t enters = column_at(shape, top, 0);
    int64_t leaves = bottom > end ? floor_div(shape->x + shape->dx, UNIT)
                                  : column_at(shape, bottom, shape->dx > 0 ? -1 : 0);
    return (interval){least(enters, leaves), greatest(enters, leaves)};
}

/* How many cells are covered in one direction from the column that is nearest to the line. */
static int64_t reach_from(const capsule *shape, int64_t column, int64_t row, int64_t direction) {
    int64_t in = 0, out = (llabs(shape->dx) + shape->radius) / UNIT + 2;
    while (out - in > 1) {
        int64_t middle = (in + out) / 2;
        *(holds_middle(shape, column + direction * middle, row) ? &in : &out) = middle;
    }
    return in;
}

static interval covered_in(const capsule *shape, int64_t row) {
    int64_t nearest = column_at(shape, row * UNIT + UNIT / 2, 0);
    int64_t left = reach_from(shape, nearest, row, -1), right = reach_from(shape, nearest, row, 1);
    interval crossed = crossed_in(shape, row), near = {nearest - left, nearest + right};
    if (crossed.first <= crossed.last)
        return (interval){least(crossed.first, near.first), greatest(crossed.last, near.last)};
    if (holds_middle(shape, nearest, row))
        return near;
    return (interval){left > 0 ? near.first : nearest + 1, right > 0 ? near.last : nearest - 1};
}

/* ---- From the dab's numbers, and into the world ---- */

static orr_status check_shape(const orr_dab *dab, orr_error *error) {
    if (!(dab->radius >= 0 && dab->radius <= ORR_MAX_DAB_RADIUS))
        return ORR_FAIL(error, ORR_INVALID, "a dab's radius is from 0 to %d cells, not %g",
                        ORR_MAX_DAB_RADIUS, dab->radius);
    for (uint32_t axis = 0; axis < 2; axis++) {
        double from = dab->from[axis], to = dab->to[axis], farthest = (double)ORR_MAX_STEP;
        if (!(fabs(from) <= farthest && fabs(to) <= farthest))
            return ORR_FAIL(error, ORR_INVALID,
                            "a dab runs from %c = %g to %g, and must stay within %g of 0",
                            "xy"[axis], from, to, farthest);
        if (fabs(to - from) > ORR_MAX_DAB_LENGTH)
            return ORR_FAIL(
                error, ORR_LIMIT,
                "a dab of %.0f cells along %c is past the limit of %d; draw it in parts",
                fabs(to - from), "xy"[axis], ORR_MAX_DAB_LENGTH);
    }
    return ORR_OK;
}

static int64_t in_units(double cells, int64_t origin) {
    return (int64_t)floor(cells * UNIT) - origin * UNIT;
}

static capsule capsule_of(const orr_dab *dab, int64_t origin[2]) {
    bool downward = dab->from[1] <= dab->to[1];
    const double *start = downward ? dab->from : dab->to, *end = downward ? dab->to : dab->from;
    origin[0] = (int64_t)floor(start[0]);
    origin[1] = (int64_t)floor(start[1]);
    int64_t x = in_units(start[0], origin[0]), y = in_units(start[1], origin[1]);
    return (capsule){x, y, in_units(end[0], origin[0]) - x, in_units(end[1], origin[1]) - y,
                     in_units(dab->radius, 0)};
}

static void add_strip(orr_footprint *footprint, interval cells, int64_t y, uint32_t z) {
    if (cells.first <= cells.last)
        footprint->strips[footprint->count++] = (orr_strip){
            (uint32_t)(cells.first - footprint->corner[0]), (uint32_t)(y - footprint->corner[1]), z,
            (uint32_t)(cells.last - cells.first + 1)};
}

static void add_row(orr_footprint *footprint, const orr_field_facts *field, interval cells,
                    int64_t y, uint32_t z) {
    int64_t width = field->size[0];
    if (field->edges[1] == ORR_EDGE_WRAP)
        y = orr_wrapped(y, field->size[1]);
    if (field->edges[1] == ORR_EDGE_DEAD && (y < 0 || y >= field->size[1]))
        return;
    if (field->edges[0] == ORR_EDGE_WRAP) {
        int64_t first = orr_wrapped(cells.first, field->size[0]);
        cells = (interval){first, first + least(cells.last - cells.first, width - 1)};
        add_strip(footprint, (interval){0, cells.last - width}, y, z);
    }
    if (field->edges[0] != ORR_EDGE_UNBOUNDED)
        cells = (interval){greatest(cells.first, 0), least(cells.last, width - 1)};
    add_strip(footprint, cells, y, z);
}

orr_status orr_footprint_trace(const orr_dab *dab, const orr_field_facts *field,
                               orr_footprint *footprint, orr_error *error) {
    *footprint = (orr_footprint){0};
    orr_dab flat = *dab;
    bool one_row = field->dimensions == 1;
    if (one_row)
        flat.from[1] = flat.to[1] = 0.5;
    ORR_TRY(check_shape(&flat, error));
    int64_t origin[2];
    capsule shape = capsule_of(&flat, origin);
    int64_t margin = shape.radius / UNIT + 1;
    int64_t top = one_row ? 0 : -margin, bottom = one_row ? 0 : shape.dy / UNIT + 1 + margin;
    if (field->edges[0] == ORR_EDGE_UNBOUNDED)
        footprint->corner[0] = origin[0] + least(shape.dx, 0) / UNIT - 1 - margin;
    if (field->edges[1] == ORR_EDGE_UNBOUNDED)
        footprint->corner[1] = origin[1] + top;

    /* A row that wraps is in two parts. */
    footprint->strips = malloc(2 * (size_t)(bottom - top + 1) * sizeof *footprint->strips);
    if (!footprint->strips)
        return ORR_OUT_OF_MEMORY(error);
    for (int64_t row = top; row <= bottom; row++) {
        interval cells = covered_in(&shape, row);
        add_row(footprint, field, (interval){origin[0] + cells.first, origin[0] + cells.last},
                origin[1] + row, dab->slice);
    }
    return ORR_OK;
}
