/* No result of MPI is checked, because its default handler ends the job with a message. */
#include "cli/ranks.h"

#include <mpi.h>
#include <string.h>
#include <unistd.h>

static cli_rank own = {.count = 1};

ob_status cli_ranks_join(ob_error *error)
{
    (void)error;
    int threading = 0;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &threading);
    MPI_Comm_rank(MPI_COMM_WORLD, &own.index);
    MPI_Comm_size(MPI_COMM_WORLD, &own.count);
    MPI_Comm node = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, own.index, MPI_INFO_NULL, &node);
    MPI_Comm_rank(node, &own.index_on_node);
    MPI_Comm_free(&node);
    gethostname(own.node, sizeof own.node - 1);
    if (own.count == 1)
        MPI_Finalize();
    return OB_OK;
}

const cli_rank *cli_ranks_own(void)
{
    return &own;
}

void cli_ranks_add(int64_t *words, int count)
{
    if (own.count > 1)
        MPI_Allreduce(MPI_IN_PLACE, words, count, MPI_INT64_T, MPI_SUM, MPI_COMM_WORLD);
}

void cli_ranks_gather(const void *part, int bytes, void *all)
{
    if (own.count > 1)
        MPI_Gather(part, bytes, MPI_BYTE, all, bytes, MPI_BYTE, 0, MPI_COMM_WORLD);
    else
        memcpy(all, part, (size_t)bytes);
}

void cli_ranks_defer_to_first_failure(bool has_failed)
{
    int first = has_failed ? own.index : own.count;
    if (own.count > 1)
        MPI_Allreduce(MPI_IN_PLACE, &first, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
    if (first != own.count && first != own.index)
        MPI_Barrier(MPI_COMM_WORLD);
}

void cli_ranks_leave(void)
{
    if (own.count > 1)
        MPI_Finalize();
}

void cli_ranks_abort(int code)
{
    if (own.count > 1)
        MPI_Abort(MPI_COMM_WORLD, code);
}
