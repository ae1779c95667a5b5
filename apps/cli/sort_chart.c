#include "sort_chart.h"

#include "arrays.h"
#include "device.h"

#include <orrery/chart.h>

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { WIDTH = 1200, HEIGHT = 700, DAY = 86400, FEW_DAYS = 10 };

typedef struct chart {
    const cli_ranking *ranking;
    const cli_chart_columns *columns;
    orr_bars_desc bars;
    /* A float cannot tell the seconds of a date apart, so dates are drawn as days since this. */
    double first_midnight;
    char text[32];
} chart;

static const char *cell_at(const chart *c, uint64_t rank, uint32_t column) {
    const char *text;
    orr_status status =
        orr_table_text(c->ranking->table, c->ranking->rows[rank], column, &text, NULL);
    return status == ORR_OK ? text : NULL;
}

static const char *label(void *user, uint64_t rank) {
    chart *c = user;
    if (c->columns->label != CLI_NO_COLUMN)
        return cell_at(c, rank, c->columns->label);
    snprintf(c->text, sizeof c->text, "row %" PRIu32, c->ranking->rows[rank] + 1);
    return c->text;
}

static const char *caption(void *user, uint64_t rank) {
    const chart *c = user;
    return cell_at(c, rank, c->columns->height.index);
}

static const char *date_tick(void *user, double days) {
    chart *c = user;
    time_t instant = (time_t)llround(c->first_midnight + days * DAY);
    const struct tm *date = gmtime(&instant);
    const char *format = c->bars.high > FEW_DAYS ? "%Y-%m-%d" : "%Y-%m-%d %H:%M";
    return date && strftime(c->text, sizeof c->text, format, date) ? c->text : "";
}

static void count_in_days(chart *c, double *seconds, uint32_t count) {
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
static void fit_axis(chart *c, const float *heights) {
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
static orr_status upload(const chart *c, orr_type type, const void *data, orr_view *view,
                         orr_error *error) {
    orr_context *ctx = c->ranking->ctx;
    size_t count = orr_table_rows(c->ranking->table);
    orr_array *array;
    ORR_TRY(cli_from(ctx, orr_vector_create(ctx, type, count, &array), error));
    *view = orr_whole(array);
    return cli_from(ctx, orr_write(*view, data, count * orr_type_size(type)), error);
}

static orr_status upload_heights(chart *c, orr_error *error) {
    uint32_t count = orr_table_rows(c->ranking->table);
    double *values = calloc(count, sizeof *values);
    float *heights = calloc(count, sizeof *heights);
    orr_status status =
        values && heights ? orr_table_values(c->ranking->table, &c->columns->height, values, error)
                          : ORR_OUT_OF_MEMORY(error);
    if (status == ORR_OK) {
        if (c->columns->height.dates)
            count_in_days(c, values, count);
        for (uint32_t row = 0; row < count; row++)
            heights[row] =
                (float)(fabs(values[row]) > FLT_MAX ? values[row] * INFINITY : values[row]);
        fit_axis(c, heights);
        status = upload(c, ORR_F32, heights, &c->bars.values, error);
    }
    free(values);
    free(heights);
    return status;
}

static orr_status upload_colors(chart *c, orr_error *error) {
    uint32_t *colors = calloc(orr_table_rows(c->ranking->table), sizeof *colors);
    if (!colors)
        return ORR_OUT_OF_MEMORY(error);
    orr_status status = orr_table_colors(c->ranking->table, c->columns->color, colors, error);
    if (status == ORR_OK)
        status = upload(c, ORR_U32, colors, &c->bars.colors, error);
    free(colors);
    return status;
}

orr_status cli_chart(const cli_ranking *ranking, const cli_chart_columns *columns,
                     orr_host_array *picture, orr_error *error) {
    const orr_table *table = ranking->table;
    uint32_t rows = orr_table_rows(table);
    char share[32] = "", subtitle[256];
    if (ranking->shown < rows)
        snprintf(share, sizeof share, "First %" PRIu32 " of ", ranking->shown);
    snprintf(subtitle, sizeof subtitle, "%s%" PRIu32 " row%s by %.150s, %s", share, rows,
             rows == 1 ? "" : "s", orr_table_name(table, ranking->key.index),
             ranking->descending ? "descending" : "ascending");

    chart c = {.ranking = ranking, .columns = columns};
    c.bars = (orr_bars_desc){
        .order = {ranking->order, 0, ranking->shown},
        .title = orr_table_name(table, columns->height.index),
        .subtitle = subtitle,
        .label = label,
        .caption = caption,
        .user = &c,
    };
    ORR_TRY(upload_heights(&c, error));
    if (columns->color != CLI_NO_COLUMN)
        ORR_TRY(upload_colors(&c, error));

    orr_context *ctx = ranking->ctx;
    orr_array *canvas;
    orr_array_desc rgba = {ORR_U8, 3, {HEIGHT, WIDTH, 4}};
    ORR_TRY(cli_from(ctx, orr_array_create(ctx, &rgba, &canvas), error));
    ORR_TRY(cli_from(ctx, orr_draw_bars(ctx, &c.bars, canvas), error));
    return cli_download(ctx, canvas, picture, error);
}
