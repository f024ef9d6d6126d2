/* Commands and options in words, for the help, the man page and completion. */
#pragma once

#include "cli/groups.h"

#define CLI_LISTS_NOTE                                                                             \
    "--n, --cascades, --bands, --waves, --wave-count and --plan take lists: 256,1024 or\n"         \
    "64..4096 or 1..4 or all."

typedef struct {
    char text[1024];
} cli_phrase;

/* "ocean-bench compare OLD NEW [OPTION...]" */
cli_phrase cli_usage(const cli_command *command);

/* What stands for the value, such as "FILE" or "fp32|fp64"; empty for a flag. */
cli_phrase cli_option_placeholder(const ob_option *option);

/* "-o, --output FILE" */
cli_phrase cli_option_spelling(const ob_option *option);

/* Its help, range, units and default. */
cli_phrase cli_option_meaning(const ob_option *option, const void *defaults);

typedef void cli_group_visitor(const cli_group *group, void *context);

/* Visits the command's tables of options in the order of the help, bound to their defaults. */
ob_status cli_visit_groups(const cli_command *command, cli_group_visitor *visit, void *context,
                           ob_error *error);
