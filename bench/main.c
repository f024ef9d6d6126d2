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
    X(shore) \
    X(render) \
    X(check) \
    /* end */

/* The families of models besides the sea. A line `X(NAME)` adds the list
 * `const cli_command *const NAME_family[]`: see family/family.h. */
#define FAMILIES(X) \
    X(shore) \
    X(surf) \
    X(optics) \
    /* end */
// clang-format on

#define DECLARE(name) extern const cli_command cli_##name;
#define ADDRESS(name) &cli_##name,
#define DECLARE_FAMILY(name) extern const cli_command *const name##_family[];
#define FAMILY(name) name##_family,

COMMANDS(DECLARE)
FAMILIES(DECLARE_FAMILY)

int main(int argc, char **argv)
{
    static const cli_command *const commands[] = {COMMANDS(ADDRESS) NULL};
    static const cli_command *const *const families[] = {FAMILIES(FAMILY) NULL};
    return cli_main(&(cli_program){commands, families}, argc, argv);
}
