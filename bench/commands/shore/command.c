/* `shore`: a run of the shallow-water model, or of the surf on it, with gauges and snapshots. */
#include "commands/shore/run.h"

#include <string.h>

#define OPTION(name, kind, member) OB_OPTION(name, kind, shore_run_settings, member)
#define INTERVAL .min = 1e-6, .max = OB_SHORE_MAX_TIME, .units = "s", .value_name = "SECONDS"

static const ob_option options[] = {
    {OPTION("gauge", TEXTS, gauges), .value_name = "X,Y",
     .help = "a place at which to record the level, in m"},
    {OPTION("gauges", INPUT, gauges_file), .help = "a file of such places"},
    {OPTION("every", REAL, every), INTERVAL,
     .help = "between the gauges' readings; else a round interval that gives 500 or more"},
    {OPTION("output", OUTPUT, output), .letter = 'o',
     .help = "an HDF5 file for the snapshots and the gauges' readings"},
    {OPTION("snapshot-every", REAL, snapshot_every), INTERVAL,
     .help = "between snapshots; else a round interval that gives 5 or more"},
    {OPTION("resume", FLAG, resume),
     .help = "go on from the last snapshot of --output; keep the other options, or raise --until"},
    {OPTION("benchmarks", FLAG, benchmarks),
     .help = "run the published benchmarks instead; add --help for their options"},
    {OPTION("surf", FLAG, surf), .help = "add breakers, foam, bubbles and wet sand, as --model "
                                         "surf does; add --help for their options"},
    {0},
};

static const cli_command *choose_form(char **words)
{
    static const cli_command with_surf = {.model = "surf"};
    for (; *words; words++) {
        if (strcmp(*words, "--benchmarks") == 0)
            return &shore_benchmarks_command;
        if (strcmp(*words, "--surf") == 0)
            return &with_surf;
    }
    return NULL;
}

const cli_command cli_shore = {
    .name = "shore",
    .model = "shore",
    .summary = "Run the shallow-water and surf models on a preset or your own coast",
    .groups = CLI_MODELS | CLI_DEVICE | CLI_CSV,
    .options = options,
    .defaults = &(const shore_run_settings){.every = NAN, .snapshot_every = NAN},
    .settings_size = sizeof(shore_run_settings),
    .forms = (const cli_command *const[]){&shore_benchmarks_command, NULL},
    .choose_form = choose_form,
    .run = shore_run,
};
