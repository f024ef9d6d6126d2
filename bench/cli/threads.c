#include "cli/threads.h"

#include <stdlib.h>
#include <sys/auxv.h>
#include <unistd.h>

/* An OpenMP thread spins for milliseconds at the end of each loop. On a busy machine it thereby
 * holds the core that the thread it waits for needs, and a run of many short loops takes minutes.
 * A spin of some tens of microseconds still bridges the gap between loops on an idle machine.
 *
 * GCC's runtime has no call for this, and reads its variables before main(). */
void cli_threads_limit_spinning(char **argv)
{
    if (getenv("OMP_WAIT_POLICY") || getenv("GOMP_SPINCOUNT") ||
        setenv("GOMP_SPINCOUNT", "1000", 0) != 0)
        return;
    setenv("KMP_BLOCKTIME", "0", 0); /* LLVM's */
    // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how the kernel passes the path
    execv((const char *)getauxval(AT_EXECFN), argv);
}
