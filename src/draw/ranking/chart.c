/* The sorted rows as bars. */
#include <orrery/ranking.h>

#include "core/core.h"
#include "io/table/value.h"

#include <orrery/chart.h>

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { DAY = 86400, FEW_DAYS = 10 };

struct orr_ranking_chart {
    orr_context *ctx;
    const orr_ranking *ranking;
    orr_chart_columns columns;
    orr_bars_desc bars;
    /* A float cannot tell the seconds of a date apart, so dates are drawn as days since this. */
    double first_midnight;
    char text[64], subtitle[256];
};

static const char *cell_at(const orr_ranking_chart *c, uint64_t rank, uint32_t column) {
    const char *text;
    orr_status status =
        orr_table_text(c->ranking->table, c->ranking->rows[rank], column, &text, NULL);
    return status == ORR_OK ? text : NULL;
}

static const char *label(void *user, uint64_t rank) {
    orr_ranking_chart *c = user;
    if (c->columns.label != ORR_NO_COLUMN)
        return cell_at(c, rank, c->columns.label);
    snprintf(c->text, sizeof c->text, "row %" PRIu32, c->ranking->rows[rank] + 1);
    return c->text;
}

static const char *caption(void *user, uint64_t rank) {
    const orr_ranking_chart *c = user;
    return cell_at(c, rank, c->columns.height.index);
}

static const char *date_tick(void *user, double days) {
    orr_ranking_chart *c = user;
    orr_format_date(c->first_midnight + days * DAY, c->bars.high <= FEW_DAYS, c->text,
                    sizeof c->text);
    return c->text;
}

static void count_in_days(orr_ranking_chart *c, double *seconds, uint32_t count) {
    double first = NAN;
    for (uint32_t rank = 0; rank < c->ranking->shown; rank++)
        first = fmin(first, seconds[c->ranking->rows[rank]]);
    c->first_midnight = isnan(first) ? 0 : DAY * floor(first / DAY);
    for (uint32_t row = 0; row < count; row++)
        seconds[row] = (seconds[row] - c->first_midnight) / DAY;
    c->bars.omit_zero = true;
    c->bars.tick = date_tick;
}

/* The axis is for the rows that are shown. */
static void fit_axis(orr_ranking_chart *c, const float *heights) {
    double low = NAN, high = NAN;
    for (uint32_t rank = 0; rank < c->ranking->shown; rank++) {
        float height = heights[c->ranking->rows[rank]];
        if (isfinite(height)) {
            low = fmin(low, height);
            high = fmax(high, height);
        }
    }
    c->bars.low = isnan(low) ? 0 : low;
    c->bars.high = isnan(high) ? 0 : high;
}

/* Of a type of four bytes, one for each row. */
static orr_status upload(const orr_ranking_chart *c, orr_type type, const void *data,
                         orr_view *view) {
    size_t count = orr_table_rows(c->ranking->table);
    orr_array *array;
    ORR_TRY(orr_vector_create(c->ctx, type, count, &array));
    *view = orr_whole(array);
    return orr_write(*view, data, count * orr_type_size(type));
}

static orr_status upload_heights(orr_ranking_chart *c, orr_error *error) {
    uint32_t count = orr_table_rows(c->ranking->table);
    double *values = calloc(count, sizeof *values);
    float *heights = calloc(count, sizeof *heights);
    orr_status status = values && heights
                            ? orr_table_values(c->ranking->table, &c->columns.height, values, error)
                            : ORR_OUT_OF_MEMORY(error);
    if (status == ORR_OK) {
        if (c->columns.height.dates)
            count_in_days(c, values, count);
        for (uint32_t row = 0; row < count; row++)
            heights[row] =
                (float)(fabs(values[row]) > FLT_MAX ? values[row] * INFINITY : values[row]);
        fit_axis(c, heights);
        status = upload(c, ORR_F32, heights, &c->bars.values);
    }
    free(values);
    free(heights);
    return status;
}

static orr_status upload_colors(orr_ranking_chart *c, orr_error *error) {
    uint32_t *colors = calloc(orr_table_rows(c->ranking->table), sizeof *colors);
    if (!colors)
        return ORR_OUT_OF_MEMORY(error);
    orr_status status = orr_table_colors(c->ranking->table, c->columns.color, colors, error);
    if (status == ORR_OK)
        status = upload(c, ORR_U32, colors, &c->bars.colors);
    free(colors);
    return status;
}

static void write_subtitle(orr_ranking_chart *c) {
    const orr_ranking *r = c->ranking;
    uint32_t rows = orr_table_rows(r->table);
    char share[32] = "";
    if (r->shown < rows)
        snprintf(share, sizeof share, "First %" PRIu32 " of ", r->shown);
    snprintf(c->subtitle, sizeof c->subtitle, "%s%" PRIu32 " row%s by %.150s, %s", share, rows,
             rows == 1 ? "" : "s", orr_table_name(r->table, r->key.index),
             r->descending ? "descending" : "ascending");
}

orr_status orr_usual_label(const orr_ranking *ranking, uint32_t height, uint32_t *column,
                           orr_error *error) {
    ORR_TRY(orr_table_first_text(ranking->table, column, error));
    if (*column == orr_table_columns(ranking->table))
        *column = height == ranking->key.index ? ORR_NO_COLUMN : ranking->key.index;
    return ORR_OK;
}

orr_status orr_ranking_chart_create(orr_context *ctx, const orr_ranking *ranking,
                                    const orr_chart_columns *columns, orr_ranking_chart **made) {
    orr_error *error = orr_error_of(ctx);
    if (!ctx || !ranking || !ranking->rows || !columns || !made)
        return ORR_FAIL(error, ORR_INVALID, "a chart needs rows that were ranked");
    orr_ranking_chart *c = *made = calloc(1, sizeof *c);
    if (!c)
        return ORR_OUT_OF_MEMORY(error);
    *c = (orr_ranking_chart){.ctx = ctx, .ranking = ranking, .columns = *columns};
    c->bars = (orr_bars_desc){
        .order = {ranking->order, 0, ranking->shown},
        .title = orr_table_name(ranking->table, columns->height.index),
        .subtitle = c->subtitle,
        .label = label,
        .caption = caption,
        .user = c,
    };
    write_subtitle(c);
    orr_status status = upload_heights(c, error);
    if (status == ORR_OK && columns->color != ORR_NO_COLUMN)
        status = upload_colors(c, error);
    if (status != ORR_OK) {
        orr_ranking_chart_destroy(c);
        *made = NULL;
    }
    return status;
}

void orr_ranking_chart_destroy(orr_ranking_chart *chart) {
    if (!chart)
        return;
    orr_array_destroy(chart->bars.values.array);
    orr_array_destroy(chart->bars.colors.array);
    free(chart);
}

orr_status orr_ranking_chart_draw(orr_ranking_chart *chart, orr_array *picture) {
    return chart ? orr_draw_bars(chart->ctx, &chart->bars, picture) : ORR_INVALID;
}
