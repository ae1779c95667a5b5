/* Rows that wait to be written, packed so that they can travel in parcels. */
#ifndef CLI_SWEEP_OUTBOX_H
#define CLI_SWEEP_OUTBOX_H

#include "messages.h"

#include "base/text.h"

/* Set the first member. */
typedef struct cli_outbox {
    size_t statistic_count;
    orr_text rows;
    size_t taken; /* bytes at their start */
} cli_outbox;

/* An orr_sweep_desc's `on_row`. Running out of memory shows in orr_text_check of the rows. */
void cli_outbox_add(void *user, const orr_sweep_row *row);
size_t cli_outbox_size(const cli_outbox *outbox);
/* Moves as many of the oldest rows as fit. */
void cli_outbox_take(cli_outbox *outbox, cli_parcel *parcel);
void cli_outbox_free(cli_outbox *outbox);

/* Unpacks the row at an offset, and gives the next one's. The row points into the parcel and into
 * `statistics`. */
size_t cli_parcel_row(const cli_parcel *parcel, size_t at, orr_sweep_row *row,
                      double statistics[ORR_MAX_STATISTICS]);

#endif
