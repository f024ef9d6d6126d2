/* `sweep`: verify each case, then time it. */
#include "harness/sweep.h"

static const ob_option options[] = {
    {OB_OPTION("no-timing", FLAG, sweep_settings, no_timing),
     .help = "only the counts and the verdicts"},
    {OB_OPTION("seconds", REAL, sweep_settings, seconds), .min = 0, .max = 600, .units = "s",
     .help = "how long to sample a case whose time does not settle"},
    {0},
};

static ob_status run(const cli_call *call, bool *pass, ob_error *error)
{
    return harness_sweep(call, call->common_settings, pass, error);
}

const cli_command cli_sweep = {
    .name = "sweep",
    .summary = "Verify, then time, over N, cascade count and plan",
    .groups = CLI_MODELS | CLI_DEVICE | CLI_CSV,
    .options = options,
    .defaults = &(const sweep_settings){.seconds = 1},
    .settings_size = sizeof(sweep_settings),
    .run = run,
};
