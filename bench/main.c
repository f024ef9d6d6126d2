#include "cli/command.h"

/* In the order of the help. A line `X(NAME)` adds `const cli_command cli_NAME` of NAME.c. */
// clang-format off
#define COMMANDS(X) \
    X(devices) \
    X(verify) \
    X(sweep) \
    X(tune) \
    X(dump) \
    X(compare) \
    X(stats) \
    X(probe) \
    X(golden) \
    /* end */
// clang-format on

#define DECLARE(name) extern const cli_command cli_##name;
#define ADDRESS(name) &cli_##name,

COMMANDS(DECLARE)

int main(int argc, char **argv)
{
    static const cli_command *const commands[] = {COMMANDS(ADDRESS) NULL};
    return cli_main(commands, argc, argv);
}
