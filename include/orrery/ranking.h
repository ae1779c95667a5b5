/* ranking.h: a table's rows, sorted on the GPU and drawn there as bars. Link orrery::ranking.
 *
 *   orr_ranking ranking = {.table = table, .key = price, .shown = orr_table_rows(table)};
 *   orr_rank(ctx, &ranking);
 *   orr_table_write(table, &(orr_selection){ranking.rows, ranking.shown}, sink, &error);
 *
 * Messages are left on the context, and callers put the file's name in front. */
#ifndef ORRERY_RANKING_H
#define ORRERY_RANKING_H

#include <orrery/array.h>
#include <orrery/table.h>

ORR_BEGIN_DECLARATIONS

typedef struct orr_ranking {
    orr_table *table;
    orr_column key;
    bool descending;
    uint32_t shown; /* how many of the first rows are wanted: from 1 to all */

    orr_array *order; /* every row's index, as ORR_U32 */
    uint32_t *rows;   /* the first `shown` of those */
} orr_ranking;

/* Fills in `order` and `rows`, which start NULL, and waits. The order is exact and stable, with
 * missing cells last. Free the ranking whatever this returns. */
orr_status orr_rank(orr_context *ctx, orr_ranking *ranking);
void orr_ranking_free(orr_ranking *ranking);

#define ORR_NO_COLUMN UINT32_MAX

typedef struct orr_chart_columns {
    orr_column height;
    uint32_t label, color; /* or ORR_NO_COLUMN */
} orr_chart_columns;

/* The label that suits these heights: the first column of text, or else the key if it is another.
 */
orr_status orr_usual_label(const orr_ranking *ranking, uint32_t height, uint32_t *column,
                           orr_error *error);

/* Keeps the heights and colours on the GPU, to be drawn at any size. */
typedef struct orr_ranking_chart orr_ranking_chart;

/* The ranking and its table must outlive the chart. */
orr_status orr_ranking_chart_create(orr_context *ctx, const orr_ranking *ranking,
                                    const orr_chart_columns *columns, orr_ranking_chart **made);
/* Accepts NULL. */
void orr_ranking_chart_destroy(orr_ranking_chart *chart);
/* The picture is as for orr_draw_bars. */
orr_status orr_ranking_chart_draw(orr_ranking_chart *chart, orr_array *picture);

ORR_END_DECLARATIONS
#endif
