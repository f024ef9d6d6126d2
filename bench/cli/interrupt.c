#include "cli/interrupt.h"

#include "core/memory.h"

#include <signal.h>
#include <stdatomic.h>

static const int watched[] = {SIGINT, SIGTERM};
static struct sigaction earlier[OB_COUNT(watched)];
static atomic_int received;

void dump_interrupt_unwatch(void)
{
    for (int i = 0; i < OB_COUNT(watched); i++)
        sigaction(watched[i], &earlier[i], NULL);
}

static void note_signal(int number)
{
    received = number;
    dump_interrupt_unwatch();
}

void dump_interrupt_watch(void)
{
    const struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    for (int i = 0; i < OB_COUNT(watched); i++)
        sigaction(watched[i], NULL, &earlier[i]);
    for (int i = 0; i < OB_COUNT(watched); i++)
        if (earlier[i].sa_handler != SIG_IGN)
            sigaction(watched[i], &action, NULL);
}

const char *dump_interrupt_name(void)
{
    return !received ? NULL : received == SIGINT ? "SIGINT" : "SIGTERM";
}

ob_status dump_interrupt_check(ob_error *error)
{
    if (!received)
        return OB_OK;
    return OB_FAIL(error, OB_WRITE_FAILED, "interrupted by %s, so nothing was written",
                   dump_interrupt_name());
}
