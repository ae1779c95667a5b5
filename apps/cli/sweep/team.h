/* The processes that a launcher such as mpirun or srun started together, and lines between them. */
#ifndef CLI_SWEEP_TEAM_H
#define CLI_SWEEP_TEAM_H

#include "plug.h"

#include "base/error.h"

typedef struct cli_team {
    const cli_mpi *mpi; /* NULL: this process is alone */
    cli_seat seat;
} cli_team;

/* Loads MPI only if a launcher started several processes, and then fails without it. */
orr_status cli_team_join(cli_team *team, orr_error *error);

/* Carries one kind of message, one at a time, one way. Set the first three members. */
typedef struct cli_line {
    const cli_mpi *mpi;
    int peer, tag;
    bool busy;
    cli_transfer transfer;
} cli_line;

/* Has the last message been taken? Only then may its data change, or another be sent. */
bool cli_line_is_clear(cli_line *line);
void cli_line_send(cli_line *line, const void *data, size_t size);
/* True once a message lies in `data`, which until then must be the same in each call. */
bool cli_line_receive(cli_line *line, void *data, size_t room);

/* For a rank with nothing to do. MPI's own waits spin, which would starve an adapter on the CPU. */
void cli_team_doze(void);

#endif
