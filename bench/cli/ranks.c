/* Which launcher started this process. An MPI library knows only its own, and under another each
 * process takes itself for the only rank. */
#include "cli/ranks.h"

#include <stdlib.h>

typedef struct {
    const char *name, *count_variable;
    const char *mpi_variable; /* set if it starts an MPI job, and not just separate tasks */
} launcher;

/* The innermost first: mpirun may itself run inside a Slurm step. */
static const launcher launchers[] = {
    {"Open MPI's mpirun", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_SIZE"},
    {"MPICH's mpirun or Slurm's PMI", "PMI_SIZE", "PMI_SIZE"},
    {"Slurm's srun", "SLURM_STEP_NUM_TASKS", "PMIX_RANK"},
    {0},
};

ob_status cli_ranks_start(const char *command, bool shares_work, const ob_warnings *warnings,
                          ob_error *error)
{
    const launcher *by = launchers;
    const char *text = NULL;
    while (by->name && !(text = getenv(by->count_variable)))
        by++;
    const long count = text ? strtol(text, NULL, 10) : 1;
    if (count <= 1)
        return OB_OK;
    if (!shares_work || !getenv(by->mpi_variable)) {
        ob_warn(warnings, "%s shares no work among the %ld ranks of %s: each runs all of it%s",
                command, count, by->name, shares_work ? "; give srun --mpi=pmix" : "");
        return OB_OK;
    }
    OB_TRY(cli_ranks_join(error));
    if (cli_ranks_own()->count == 1)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "%s started %ld ranks (%s), which this build's MPI cannot join, so each "
                       "would do all the work: use the mpirun of the MPI that it was built with",
                       by->name, count, by->count_variable);
    return OB_OK;
}
