#include "team.h"

#include "system.h"

#include "base/number.h"
#include "base/size.h"

#include <inttypes.h>
#include <stdlib.h>

enum { DOZE_MS = 2 };

/* How many processes the launcher says that it started: 1 with no launcher, and 0 if it does not
 * say. SLURM_NTASKS is no sign, since a batch script has it too. */
static uint64_t launched(void) {
    static const char *const names[] = {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"};
    for (size_t i = 0; i < ORR_COUNT(names); i++) {
        const char *text = getenv(names[i]);
        uint64_t count;
        if (text && orr_parse_unsigned(text, &count))
            return count;
    }
    return getenv("PMIX_RANK") ? 0 : 1;
}

orr_status cli_team_join(cli_team *team, orr_error *error) {
    *team = (cli_team){.seat.ranks = 1};
    uint64_t expected = launched();
    if (expected == 1)
        return ORR_OK;
    const char *chosen = getenv("ORRERY_MPI");
    const cli_mpi *mpi =
        cli_load_symbol(chosen && *chosen ? chosen : ORRERY_MPI_MODULE, CLI_MPI_SYMBOL, error);
    if (!mpi) {
        orr_error cause = *error;
        return ORR_FAIL(
            error, ORR_UNSUPPORTED,
            "under a launcher a sweep needs the module " ORRERY_MPI_MODULE " and Open MPI, "
            "which did not load (%.400s). Build Orrery with Open MPI, set ORRERY_MPI to the "
            "module's path, or give --no-mpi and each process its own --out",
            cause.message);
    }
    mpi->join(&team->seat);
    if (team->seat.ranks > 1) {
        team->mpi = mpi;
        return ORR_OK;
    }
    mpi->leave();
    if (expected == 0)
        return ORR_OK;
    return ORR_FAIL(error, ORR_UNSUPPORTED,
                    "the launcher started %" PRIu64 " processes, but MPI finds this one alone. Use "
                    "Open MPI's mpirun or srun --mpi=pmix, or give --no-mpi and each its own --out",
                    expected);
}

bool cli_line_is_clear(cli_line *line) {
    line->busy = line->busy && !line->mpi->is_done(&line->transfer);
    return !line->busy;
}

void cli_line_send(cli_line *line, const void *data, size_t size) {
    line->transfer = line->mpi->send(line->peer, line->tag, data, size);
    line->busy = true;
}

bool cli_line_receive(cli_line *line, void *data, size_t room) {
    if (!line->busy)
        line->transfer = line->mpi->receive(line->peer, line->tag, data, room);
    line->busy = true;
    return cli_line_is_clear(line);
}

void cli_team_doze(void) {
    cli_sleep(DOZE_MS);
}
