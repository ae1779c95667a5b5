/* Chooses the kind of figure, and which rows make each of its series and points. */
#include "draw/graph/study.h"

#include "base/size.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_CATEGORIES = 1000, MOST_PATH_ROWS = 50000, MOST_CELLS = 128 * 128, MOST_ACROSS = 512 };

bool orr_study_shows(const orr_study *study, const orr_variable *variable) {
    bool shown = variable == study->x || variable == study->color;
    for (uint32_t i = 0; i < study->y_count; i++)
        shown |= variable == study->y[i];
    for (uint32_t i = 0; i < study->by_count; i++)
        shown |= variable == study->by[i];
    return shown;
}

static uint32_t most_named(const orr_study *study) {
    return study->y_count > 1 ? ORR_GRAPH_COLORS : ORR_MOST_NAMED_SERIES;
}

static bool fits_colour_bar(const orr_variable *variable) {
    uint32_t count = variable->levels.count;
    return !variable->categorical && count <= ORR_MOST_SHADED_SERIES &&
           orr_is_drawable(orr_level_value(variable, 0), false) &&
           orr_is_drawable(orr_level_value(variable, count - 1), false);
}

/* Gives a parameter's values a series each, if they can still be told apart. */
static orr_status offer_series(orr_study *study, orr_variable *parameter, orr_error *error) {
    orr_grouping finer = {0};
    orr_status status = orr_group_within(&study->series, &parameter->levels, &finer, error);
    if (status == ORR_OK && (finer.count <= most_named(study) ||
                             (study->by_count == 0 && fits_colour_bar(parameter)))) {
        orr_grouping coarser = study->series;
        study->series = finer;
        finer = coarser;
        study->by[study->by_count++] = parameter;
    }
    orr_grouping_free(&finer);
    return status;
}

/* Then every sample has its own x, and the other parameters cannot be held still. */
static bool scatters_samples(const orr_study *study) {
    return study->sampled && orr_is_parameter(study, study->x);
}

static orr_status find_series(orr_study *study, orr_error *error) {
    ORR_TRY(orr_group_by_key(NULL, study->rows, &study->series, error));
    for (uint32_t i = 0; i < study->by_count; i++)
        ORR_TRY(orr_group_within(&study->series, &study->by[i]->levels, &study->series, error));
    if (study->series.count > most_named(study) &&
        !(study->by_count == 1 && fits_colour_bar(study->by[0])))
        return ORR_FAIL(error, ORR_LIMIT,
                        "--by makes %" PRIu32 " series, past the limit of %" PRIu32
                        ", or %d for one column of numbers; choose some rows with --where",
                        study->series.count, most_named(study), ORR_MOST_SHADED_SERIES);
    if (study->seed && !study->color && !scatters_samples(study))
        for (orr_variable *v = study->seed + 1; v < study->step; v++)
            if (v->levels.count > 1 && study->by_count < ORR_GRAPH_MAX_COLUMNS &&
                !orr_study_shows(study, v) && !orr_study_lists(study, study->desc->average, v))
                ORR_TRY(offer_series(study, v, error));
    study->shaded_series = study->by_count == 1 && study->series.count > ORR_GRAPH_COLORS &&
                           fits_colour_bar(study->by[0]);
    return ORR_OK;
}

/* Whether x only rises, or only falls, within each series. */
static bool x_is_ordered(const orr_study *study) {
    double last[ORR_MOST_SHADED_SERIES];
    for (size_t i = 0; i < ORR_COUNT(last); i++)
        last[i] = NAN;
    bool rises = true, falls = true;
    for (uint32_t row = 0; row < study->rows; row++) {
        double x = study->x->values[row], *before = &last[study->series.of[row]];
        rises &= !(x <= *before);
        falls &= !(x >= *before);
        *before = x;
    }
    return rises || falls;
}

static bool is_setting(const orr_study *study, const orr_variable *variable) {
    return orr_is_parameter(study, variable) || variable == study->seed ||
           (variable == study->step && study->time_series);
}

/* The points are the distinct pairs of x and y. */
static orr_graph_kind kind_with_color(const orr_study *study) {
    const orr_variable *x = study->x, *y = study->y[0];
    bool grid = 2 * (uint64_t)study->points.count > (uint64_t)x->levels.count * y->levels.count;
    bool factorial = !study->sampled && is_setting(study, x) && is_setting(study, y);
    return grid || factorial ? ORR_GRAPH_HEAT : ORR_GRAPH_SCATTER;
}

/* The points are the distinct values of x in each series. */
static orr_graph_kind kind_without_color(const orr_study *study) {
    if (scatters_samples(study))
        return ORR_GRAPH_SCATTER;
    if (study->x->categorical || study->x == study->seed)
        return ORR_GRAPH_POINTS;
    if (study->seed)
        return is_setting(study, study->x) ? ORR_GRAPH_LINES : ORR_GRAPH_SCATTER;
    if (x_is_ordered(study))
        return ORR_GRAPH_LINES;
    if (study->x != study->variables && orr_same_word(orr_table_name(study->table, 0), "step"))
        return study->rows <= MOST_PATH_ROWS ? ORR_GRAPH_PATH : ORR_GRAPH_SCATTER;
    bool repeated = 2 * (uint64_t)study->points.count <= study->rows;
    return repeated ? ORR_GRAPH_LINES : ORR_GRAPH_SCATTER;
}

/* Cells smaller than the eye can see are merged, along the side that has more. */
static orr_status group_cells(orr_study *study, orr_error *error) {
    const orr_grouping *sides[] = {&study->x->levels, &study->y[0]->levels};
    uint32_t *block = study->block;
    for (block[0] = block[1] = 1;;) {
        uint64_t across = orr_ceil_div(sides[0]->count, block[0]);
        uint64_t up = orr_ceil_div(sides[1]->count, block[1]);
        if (across * up <= MOST_CELLS && orr_max(across, up) <= MOST_ACROSS)
            break;
        block[up > across]++;
    }
    double *keys = calloc(study->rows, sizeof *keys);
    if (!keys)
        return ORR_OUT_OF_MEMORY(error);
    for (uint32_t row = 0; row < study->rows; row++) {
        uint32_t cell = sides[0]->of[row] / block[0] * MOST_ACROSS + sides[1]->of[row] / block[1];
        keys[row] = cell;
    }
    orr_status status = orr_group_by_key(keys, study->rows, &study->points, error);
    free(keys);
    return status;
}

static orr_status regroup_points(orr_study *study, orr_error *error) {
    if (study->kind == ORR_GRAPH_HEAT)
        return group_cells(study, error);
    if (study->kind == ORR_GRAPH_LINES || study->kind == ORR_GRAPH_POINTS)
        return ORR_OK;
    if (study->kind == ORR_GRAPH_PATH || !scatters_samples(study) || study->time_series)
        return orr_group_within(&study->series, NULL, &study->points, error);
    ORR_TRY(orr_group_within(&study->series, &study->x->levels, &study->points, error));
    for (const orr_variable *v = study->seed + 1; v < study->step; v++)
        ORR_TRY(orr_group_within(&study->points, &v->levels, &study->points, error));
    return ORR_OK;
}

static orr_status check_kind(const orr_study *study, orr_error *error) {
    const orr_variable *axes[] = {study->x, study->y[0]};
    for (size_t i = 0; i < ORR_COUNT(axes); i++)
        if (axes[i]->categorical && axes[i]->levels.count > MOST_CATEGORIES)
            return ORR_FAIL(error, ORR_LIMIT,
                            "%.100s has %" PRIu32 " categories, past an axis's limit of %d; choose "
                            "another column, or some rows with --where",
                            axes[i]->name, axes[i]->levels.count, MOST_CATEGORIES);
    if (study->kind == ORR_GRAPH_HEAT && !study->color)
        return ORR_FAIL(error, ORR_INVALID, "a heat map needs --color with a column of results");
    if (study->color && study->kind != ORR_GRAPH_HEAT && study->kind != ORR_GRAPH_SCATTER)
        return ORR_FAIL(error, ORR_INVALID,
                        "--color %.100s needs a heat map or a scatter; for a line each, use --by",
                        study->color->name);
    if (study->kind == ORR_GRAPH_PATH && study->rows > MOST_PATH_ROWS)
        return ORR_FAIL(error, ORR_LIMIT,
                        "a path of %" PRIu32 " rows is past the limit of %d; draw a scatter",
                        study->rows, MOST_PATH_ROWS);
    return ORR_OK;
}

orr_status orr_study_design(orr_study *study, orr_error *error) {
    ORR_TRY(find_series(study, error));
    const orr_grouping *outer = study->color ? &study->y[0]->levels : &study->series;
    ORR_TRY(orr_group_within(outer, &study->x->levels, &study->points, error));
    study->kind = study->desc->kind;
    if (study->kind == ORR_GRAPH_AUTO)
        study->kind = study->color ? kind_with_color(study) : kind_without_color(study);
    ORR_TRY(check_kind(study, error));
    return regroup_points(study, error);
}
