/* Help texts, made from the commands' descriptors and option tables. */
#ifndef OB_CLI_HELP_H
#define OB_CLI_HELP_H

#include "cli/command.h"

void cli_help_program(const cli_command *const *commands, FILE *stream);

/* To standard output. */
ob_status cli_help_command(const cli_program *program, const cli_command *command, ob_error *error);

#endif
