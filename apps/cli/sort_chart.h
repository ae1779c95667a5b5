/* orrery sort --chart: the sorted rows as bars. */
#ifndef CLI_SORT_CHART_H
#define CLI_SORT_CHART_H

#include "ranking.h"

#include <orrery/host.h>

#define CLI_NO_COLUMN UINT32_MAX

typedef struct cli_chart_columns {
    orr_column height;
    uint32_t label, color; /* or CLI_NO_COLUMN */
} cli_chart_columns;

/* Gives RGBA. Its arrays on the GPU last as long as the ranking's context. */
orr_status cli_chart(const cli_ranking *ranking, const cli_chart_columns *columns,
                     orr_host_array *picture, orr_error *error);

#endif
