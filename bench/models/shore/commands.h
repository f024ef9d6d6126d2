/* `shore` and `dump --model shore`, for the shore alone or with a model that rides on it. Such a
 * model's settings start with the struct of the command, whose options it takes over. */
#ifndef OB_BENCH_MODELS_SHORE_COMMANDS_H
#define OB_BENCH_MODELS_SHORE_COMMANDS_H

#include "models/shore/job.h"

typedef struct {
    shore_settings shore;
    const char *output, *gauges_file;
    ob_text_list gauges;
    double every, snapshot_every;
    bool resume;
} shore_run_settings;

#define SHORE_RUN_DEFAULT                                                                          \
    {                                                                                              \
        SHORE_SETTINGS_DEFAULT, .every = NAN, .snapshot_every = NAN                                \
    }

extern const ob_option shore_run_options[];

#define SHORE_RUN_COMMAND(family)                                                                  \
    .name = "shore", .model = (family), .options = shore_run_options, .arguments = "[PRESET]",     \
    .max_arguments = 1, .groups = CLI_KERNELS | CLI_DEVICE | CLI_CSV

ob_status shore_run(const cli_call *call, shore_rider rider, bool *pass, ob_error *error);

typedef struct {
    shore_settings shore;
    const char *output;
    int source;
    ob_times times;
} shore_dump_settings;

#define SHORE_DUMP_DEFAULT                                                                         \
    {                                                                                              \
        .shore = SHORE_SETTINGS_DEFAULT                                                            \
    }

extern const ob_option shore_dump_options[];

#define SHORE_DUMP_COMMAND(family)                                                                 \
    .name = "dump", .model = (family), .options = shore_dump_options, .arguments = "[PRESET]",     \
    .max_arguments = 1, .groups = CLI_KERNELS | CLI_DEVICE

ob_status shore_dump(const cli_call *call, shore_rider rider, bool *pass, ob_error *error);

extern const cli_command shore_dump_command, shore_benchmarks_command;

#endif
