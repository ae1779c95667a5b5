/* A table's rows in sorted order, on the GPU and on the host. */
#ifndef CLI_RANKING_H
#define CLI_RANKING_H

#include <orrery/array.h>
#include <orrery/table.h>

typedef struct cli_ranking {
    const char *path; /* of the table */
    orr_table *table;
    orr_column key;
    bool descending;
    uint32_t shown; /* how many of the first rows are wanted */

    orr_context *ctx;
    orr_array *order; /* every row's index; the context owns it */
    uint32_t *rows;   /* the first `shown` of those, from malloc */
} cli_ranking;

/* Fills in `order` and `rows`. The table must have a row. */
orr_status cli_rank(cli_ranking *ranking, orr_error *error);

#endif
