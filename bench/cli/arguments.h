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
