/* All that the program asks of MPI. The module orrery-mpi provides it, so that the program itself
 * links no MPI. A failure inside MPI ends every rank. */
#ifndef CLI_SWEEP_PLUG_H
#define CLI_SWEEP_PLUG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The module's one export, a cli_mpi. Its number changes with anything on this page. */
#define CLI_MPI_SYMBOL "orrery_mpi_1"

typedef struct cli_seat {
    int rank, ranks, rank_on_node;
    char host[64];
} cli_seat;

/* Room for any MPI's MPI_Request. */
typedef struct cli_transfer {
    uint64_t request;
} cli_transfer;

/* Only joining and leaving wait. Data must stay in place until its transfer is done, which for a
 * sender is not before the receiver has asked for it. */
typedef struct cli_mpi {
    void (*join)(cli_seat *seat);
    void (*leave)(void);
    cli_transfer (*send)(int to, int tag, const void *data, size_t size);
    cli_transfer (*receive)(int from, int tag, void *data, size_t room);
    bool (*is_done)(cli_transfer *transfer);
} cli_mpi;

#endif
