/* A command is one file that defines a cli_command, and its line in main.c. The frame parses
 * the options, loads the scenario, checks the outputs, runs the command and writes its report. */
#pragma once

#include "cl/device.h"
#include "cli/report.h"
#include "cli/table.h"
#include "core/option.h"
#include "io/staged_folder.h"
#include "params/run.h"
#include "scenario/scenario.h"

/* The shared options that a command takes. Every command takes --json. */
enum {
    CLI_SCENARIO = 1 << 0, /* [SCENARIO] and its keys */
    CLI_DEVICE = 1 << 1,   /* --device, --max-work-group, --max-local-bytes */
    CLI_RUN = 1 << 2,      /* --plan, --precision and the rest of ob_run, --tuning */
    CLI_LISTS = 1 << 3,    /* n, cascades, bands, waves, wave-count and plan may be lists */
    CLI_CSV = 1 << 4,
    CLI_JUNIT = 1 << 5,
    CLI_WINDS = 1 << 6,         /* --wind may be a list */
    CLI_KERNELS = 1 << 7,       /* of CLI_RUN, only --precision, --kernel-shape and --model */
    CLI_RANKS = 1 << 8,         /* under mpirun every rank runs it, and only rank 0 reports */
    CLI_MODELS = 1 << 9,        /* each model has its own version: see cli_model */
    CLI_LONG_CRESTED = 1 << 10, /* --spreading may be none */
    CLI_FRAME = 1 << 11,        /* with CLI_RUN, --fields and --intermediate */
};

/* Options that several commands have in common. A list of these ends in {0}. */
typedef struct {
    const char *title; /* in help; NULL continues the table before */
    const ob_option *options;
    size_t offset; /* of the table's struct in the command's settings */
} cli_option_table;

/* What a command is given. All of it is the frame's. */
typedef struct {
    const struct cli_program *program;
    const struct cli_command *command;
    const char *model;           /* the name that --model gave, else the command's own */
    const void *settings;        /* the command's own struct, or its model's */
    const void *common_settings; /* with CLI_MODELS, the struct that all models share */
    const char *scenario_source; /* SCENARIO as it was given, or NULL */
    const ob_scenario *scenario; /* NULL without CLI_SCENARIO */
    ob_device_params device;
    ob_run run;             /* with the first of the plans */
    ob_int_list plans;      /* of ob_plan */
    ob_real_list winds;     /* those of --wind with CLI_WINDS; the scenario has the first */
    const char *tuning;     /* a path, or NULL */
    ob_text_list arguments; /* positional, SCENARIO not among them; taken to be input files */
    cli_report *report;
    const ob_warnings *warnings;
} cli_call;

typedef struct cli_command {
    const char *name;
    const char *model;   /* the --model that it serves; NULL for the default one */
    const char *summary; /* one line */
    const char *example; /* a whole command line */
    unsigned groups;

    /* Positional arguments, for commands without CLI_SCENARIO. */
    const char *arguments; /* as in the usage line: "OLD NEW" */
    int min_arguments, max_arguments;

    /* The command's own options, and the struct of their defaults; all may be left out. */
    const ob_option *options;
    const cli_option_table *tables; /* further ones, up to 8 */
    const void *defaults;
    size_t settings_size;

    const ob_setting *scenario_defaults; /* such as {{"time", "0,1.5,100"}, {0}}, or NULL */

    /* Adds to `recalled` the options that SCENARIO itself records, which hold unless they were
     * given. Both objects map names to texts, and a flag's is empty. May be left out. */
    ob_status (*recall)(const char *scenario, const json_t *given, json_t *recalled,
                        ob_error *error);

    /* Gives SCENARIO where the user did not, or leaves it empty; may be NULL. */
    ob_status (*implied_scenario)(const cli_call *call, ob_path *source, ob_error *error);

    /* With CLI_LONG_CRESTED: whether this call cannot take such a sea after all. May be NULL. */
    bool (*needs_grid)(const cli_call *call);

    /* Further forms with options of their own, ending in NULL, and which of them these words ask
     * for, or NULL. One without run() stands for --model with its model. Both may be left out. */
    const struct cli_command *const *forms;
    const struct cli_command *(*choose_form)(char **words);

    /* `*pass` starts false. With OB_OK it chooses exit code 0 or 1; any other status is printed,
     * and no report file is written. */
    ob_status (*run)(const cli_call *call, bool *pass, ob_error *error);

    /* Set by the frame in a model's version of a command. */
    const struct cli_command *common;
    const struct cli_model *owner;
} cli_command;

/* A model's versions of the commands that have CLI_MODELS. Each has the name of such a command and
 * no run(), and adds its groups, arguments and options to that command's. */
typedef struct cli_model {
    const char *name;
    const cli_command *const *commands; /* ends in NULL */
} cli_model;

/* Each list ends in NULL. The first model is the default. */
typedef struct cli_program {
    const cli_command *const *commands;
    const cli_model *const *models; /* may be NULL */
} cli_program;

/* Calls `work` as if the command `name` had been given --model and these words, which stand between
 * spaces. It reports through `outer`, and warns of nothing. */
ob_status cli_call_within(const cli_call *outer, const char *name, const char *model,
                          const char *words,
                          ob_status (*work)(const cli_call *call, void *context, ob_error *error),
                          void *context, ob_error *error);

/* The whole program. Returns the exit code. */
int cli_main(const cli_program *program, int argc, char **argv);
