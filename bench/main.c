#include "harness/model.h"

/* In the order of the help. A line `X(NAME)` adds `const cli_command cli_NAME` of commands/. */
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
    X(export) \
    X(golden) \
    X(bake) \
    X(shore) \
    X(render) \
    X(check) \
    /* end */

/* The first is the default. A line `X(NAME)` adds `const model NAME_model`: see harness/model.h. */
#define MODELS(X) \
    X(sea) \
    X(shore) \
    X(surf) \
    X(optics) \
    /* end */
// clang-format on

#define DECLARE_COMMAND(name) extern const cli_command cli_##name;
#define COMMAND(name) &cli_##name,
#define DECLARE_MODEL(name) extern const model name##_model;
#define MODEL(name) &name##_model.usage,

COMMANDS(DECLARE_COMMAND)
MODELS(DECLARE_MODEL)

int main(int argc, char **argv)
{
    static const cli_command *const commands[] = {COMMANDS(COMMAND) NULL};
    static const cli_model *const models[] = {MODELS(MODEL) NULL};
    return cli_main(&(cli_program){commands, models}, argc, argv);
}
