/* `shore`: a run of the shallow-water model, with gauges and snapshots. */
#include "shore/commands.h"

static ob_status run(const cli_call *call, bool *pass, ob_error *error)
{
    return shore_run(call, (shore_rider){0}, pass, error);
}

const cli_command cli_shore = {
    SHORE_RUN_COMMAND("shore"),
    .summary = "Run the shallow-water and surf models on a preset or your own coast",
    .example =
        "ocean-bench shore beach --coarsen 8 --until 30 --gauge 10,90 --csv gauges.csv -o beach.h5",
    .tables = (const cli_option_table[]){SHORE_TABLES(0), {0}},
    .defaults = &(const shore_run_settings)SHORE_RUN_DEFAULT,
    .settings_size = sizeof(shore_run_settings),
    .run = run,
};
