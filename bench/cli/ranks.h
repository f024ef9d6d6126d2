/* The processes that mpirun starts. A process that has not joined them is the only rank, and none
 * of these calls then touches MPI. Those that exchange data must be made by every rank. */
#pragma once

#include "core/error.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int index, count;
    int index_on_node;
    char node[256];
} cli_rank;

/* If a launcher has started this process among others, joins them for a command that shares its
 * work, or fails; any other command gets a warning. */
ob_status cli_ranks_start(const char *command, bool shares_work, const ob_warnings *warnings,
                          ob_error *error);

/* For cli_ranks_start(). Fails only in a build without MPI. */
ob_status cli_ranks_join(ob_error *error);

const cli_rank *cli_ranks_own(void);

/* Replaces each word with its sum over the ranks. */
void cli_ranks_add(int64_t *words, int count);

/* Gives rank 0 every rank's `bytes`, in order. Other ranks leave `all` alone. */
void cli_ranks_gather(const void *part, int bytes, void *all);

/* Bad input is usually bad on every rank, and one message is enough. If any rank has failed, this
 * returns only on the first that has, which must then abort. */
void cli_ranks_defer_to_first_failure(bool has_failed);

/* Waits for the others. */
void cli_ranks_leave(void);

/* Ends every rank with that exit code. It returns only if there are no others. */
void cli_ranks_abort(int code);
