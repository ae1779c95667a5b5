/* Rank 0's part: it deals out the runs as ranks come free, and enters their rows in order. */
#ifndef CLI_SWEEP_DEALER_H
#define CLI_SWEEP_DEALER_H

#include "hand.h"
#include "ledger.h"

typedef struct cli_dealer cli_dealer;

/* Waits for every rank's greeting. `own` is this rank's hand. */
orr_status cli_dealer_create(const cli_team *team, cli_hand *own, cli_dealer **dealer,
                             orr_error *error);
/* Lets the ranks go, waits for them and leaves MPI. Accepts NULL. */
void cli_dealer_dismiss(cli_dealer *dealer);

/* Refuses a rank that is not ready or sees another sweep, and lists the adapters of all. */
orr_status cli_dealer_check(const cli_dealer *dealer, cli_ledger *ledger, orr_error *error);
/* Until no run is left, something fails or the user interrupts. */
orr_status cli_dealer_run(cli_dealer *dealer, cli_ledger *ledger, orr_error *error);

/* Each rank's host and adapter, and how many runs it gave. */
json_t *cli_dealer_json(const cli_dealer *dealer);

#endif
