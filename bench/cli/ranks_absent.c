/* A build without MPI, in which a process is always the only rank. */
#include "cli/ranks.h"

#include <string.h>

ob_status cli_ranks_join(ob_error *error)
{
    return OB_FAIL(error, OB_BAD_INPUT,
                   "this build has no MPI, so every rank would do all the work: run it without "
                   "mpirun, or install Open MPI (Debian: libopenmpi-dev) and build with "
                   "-Dmpi=enabled");
}

const cli_rank *cli_ranks_own(void)
{
    static const cli_rank own = {.count = 1};
    return &own;
}

void cli_ranks_add(int64_t *words, int count)
{
    (void)words, (void)count;
}

void cli_ranks_gather(const void *part, int bytes, void *all)
{
    memcpy(all, part, (size_t)bytes);
}

void cli_ranks_defer_to_first_failure(bool has_failed)
{
    (void)has_failed;
}

void cli_ranks_leave(void)
{
}

void cli_ranks_abort(int code)
{
    (void)code;
}
