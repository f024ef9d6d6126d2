/* `shore`: a run of the shallow-water model, with gauges and snapshots. */
#include "models/shore/commands.h"
#include "models/surf/rider.h"

#include <string.h>

typedef struct {
    shore_run_settings run;
    bool benchmarks, surf;
} settings;

static const ob_option other_form[] = {
    {OB_OPTION("benchmarks", FLAG, settings, benchmarks),
     .help = "run the published benchmarks instead; add --help for their options"},
    {OB_OPTION("surf", FLAG, settings, surf),
     .help = "add breakers, foam, bubbles and wet sand; add --help for their options"},
    {0},
};

static const cli_command *choose_form(char **words)
{
    for (; *words; words++) {
        if (strcmp(*words, "--benchmarks") == 0)
            return &shore_benchmarks_command;
        if (strcmp(*words, "--surf") == 0)
            return &surf_run_command;
    }
    return NULL;
}

static ob_status run(const cli_call *call, bool *pass, ob_error *error)
{
    return shore_run(call, (shore_rider){0}, pass, error);
}

const cli_command cli_shore = {
    SHORE_RUN_COMMAND("shore"),
    .summary = "Run the shallow-water and surf models on a preset or your own coast",
    .example =
        "ocean-bench shore beach --coarsen 8 --until 30 --gauge 10,90 --csv gauges.csv -o beach.h5",
    .tables = (const cli_option_table[]){{NULL, other_form, 0}, SHORE_TABLES(0), {0}},
    .defaults = &(const settings){.run = SHORE_RUN_DEFAULT},
    .settings_size = sizeof(settings),
    .forms = (const cli_command *const[]){&shore_benchmarks_command, NULL},
    .choose_form = choose_form,
    .run = run,
};
