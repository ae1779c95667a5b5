/* The module orrery-mpi: plug.h over MPI. */
#include "plug.h"

#include <mpi.h>

#include <stdio.h>

typedef union either {
    cli_transfer ours;
    MPI_Request theirs;
} either;

_Static_assert(sizeof(either) == sizeof(cli_transfer), "an MPI_Request must fit in a transfer");

static void join(cli_seat *seat) {
    /* The GPU's driver has threads, none of which calls MPI. */
    int provided, size;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &seat->rank);
    MPI_Comm_size(MPI_COMM_WORLD, &seat->ranks);

    MPI_Comm node;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, seat->rank, MPI_INFO_NULL, &node);
    MPI_Comm_rank(node, &seat->rank_on_node);
    MPI_Comm_free(&node);

    char host[MPI_MAX_PROCESSOR_NAME];
    MPI_Get_processor_name(host, &size);
    snprintf(seat->host, sizeof seat->host, "%.*s", (int)sizeof seat->host - 1, host);
}

static void leave(void) {
    MPI_Finalize();
}

static cli_transfer start_sending(int to, int tag, const void *data, size_t size) {
    either request = {0};
    MPI_Issend(data, (int)size, MPI_BYTE, to, tag, MPI_COMM_WORLD, &request.theirs);
    return request.ours;
}

static cli_transfer start_receiving(int from, int tag, void *data, size_t room) {
    either request = {0};
    MPI_Irecv(data, (int)room, MPI_BYTE, from, tag, MPI_COMM_WORLD, &request.theirs);
    return request.ours;
}

static bool is_done(cli_transfer *transfer) {
    either request = {*transfer};
    int done;
    MPI_Test(&request.theirs, &done, MPI_STATUS_IGNORE);
    *transfer = request.ours;
    return done;
}

#ifdef _WIN32
__declspec(dllexport)
#else
__attribute__((visibility("default")))
#endif
const cli_mpi orrery_mpi_1 = {join, leave, start_sending, start_receiving, is_done};
