/* A command's words. Options are never abbreviated, and may come before or after the rest. */
#pragma once

#include "cli/groups.h"
#include "core/number.h"

typedef struct {
    cli_shared shared;
    void *settings;
    cli_groups groups;
    const char *scenario_source; /* or NULL */
    ob_setting *scenario_options;
    json_t *recalled;          /* owns the texts of the options that SCENARIO records */
    ob_number_text first_wind; /* one of those options may point here */
} cli_arguments;

/* `words` follow the command's name, end in NULL, and are borrowed. Release the result even after
 * a failure. */
ob_status cli_arguments_parse(const cli_command *command, char **words, const ob_warnings *warnings,
                              cli_arguments *arguments, ob_error *error);
void cli_arguments_release(cli_arguments *arguments);

/* outputs.c, before any work is done: each output must be writable, be named for its format, and be
 * neither an input nor another output. A report path that leads to standard output becomes "-". */
ob_status cli_outputs_check(cli_arguments *arguments, ob_error *error);
