/* `shore --surf` and `dump --model surf`. */
#include "models/shore/commands.h"
#include "models/surf/rider.h"

typedef struct {
    shore_run_settings run;
    surf_settings surf;
    bool is_asked_for;
} run_settings;

typedef struct {
    shore_dump_settings dump;
    surf_settings surf;
} dump_settings;

static const ob_option form[] = {
    {OB_OPTION("surf", FLAG, run_settings, is_asked_for),
     .help = "with breakers, foam, bubbles and wet sand; the same as --model surf"},
    {0},
};

static ob_status run(const cli_call *call, bool *pass, ob_error *error)
{
    surf_ride ride = {.chosen = &((const run_settings *)call->settings)->surf};
    return shore_run(call, surf_rider(&ride), pass, error);
}

static ob_status dump(const cli_call *call, bool *pass, ob_error *error)
{
    surf_ride ride = {.chosen = &((const dump_settings *)call->settings)->surf};
    return shore_dump(call, surf_rider(&ride), pass, error);
}

const cli_command surf_run_command = {
    SHORE_RUN_COMMAND("surf"),
    .summary = "Run the shallow-water model with breakers, foam, bubbles and wet sand",
    .example = "ocean-bench shore --surf beach --coarsen 8 --until 20 -o surf.h5",
    .tables = (const cli_option_table[]){{NULL, form, 0},
                                         {"Surf", surf_options, offsetof(run_settings, surf)},
                                         SHORE_TABLES(0),
                                         {0}},
    .defaults = &(const run_settings){SHORE_RUN_DEFAULT, .surf = SURF_SETTINGS_DEFAULT},
    .settings_size = sizeof(run_settings),
    .run = run,
};

const cli_command surf_dump_command = {
    SHORE_DUMP_COMMAND("surf"),
    .summary = "Write the fields of the shore and its surf to HDF5",
    .example = "ocean-bench dump --model surf beach --coarsen 16 --time 15,20 -o surf.h5",
    .tables = (const cli_option_table[]){{"Surf", surf_options, offsetof(dump_settings, surf)},
                                         SHORE_TABLES(0),
                                         {0}},
    .defaults = &(const dump_settings){SHORE_DUMP_DEFAULT, SURF_SETTINGS_DEFAULT},
    .settings_size = sizeof(dump_settings),
    .run = dump,
};
