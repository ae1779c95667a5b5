/* A rank's part as a worker, which rank 0 plays too: its GPU, the ranges that it was dealt, and the
 * rows that it has made. */
#ifndef CLI_SWEEP_HAND_H
#define CLI_SWEEP_HAND_H

#include "outbox.h"
#include "team.h"

/* Start from {0}. */
typedef struct cli_hand {
    orr_context *ctx;
    orr_sweep *sweep;
    uint32_t most_replicas;
    cli_greeting greeting;
    cli_range ranges[CLI_MOST_HELD_RANGES];
    size_t range_count;
    bool under_way; /* with the first of them */
    uint64_t runs;  /* of the finished ranges */
    cli_outbox outbox;
    cli_report report;
} cli_hand;

/* Opens the GPU that falls to this seat, and fills in the greeting but for its failure. Close the
 * hand also after a failure. */
orr_status cli_hand_open(cli_hand *hand, const cli_request *request, const json_t *recipe,
                         orr_context_desc device, orr_error *error);
void cli_hand_close(cli_hand *hand);

void cli_hand_accept(cli_hand *hand, cli_range range);
/* Works for a moment, and says whether it could: it needs a range, and room for more rows. A
 * failure goes in the report. */
bool cli_hand_work(cli_hand *hand);

/* All that a rank other than 0 does, from its greeting until it is let go. */
orr_status cli_hand_serve(cli_hand *hand, const cli_team *team, orr_error *error);

#endif
