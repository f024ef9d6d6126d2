/* Help texts, made from the commands' descriptors and option tables. */
#pragma once

#include "cli/command.h"
#include "core/embedded.h"

/* The fixed parts of the man page and of the completion. */
extern const ob_embedded_file cli_texts[];

void cli_help_program(const cli_command *const *commands, FILE *stream);

/* These write to standard output. */
ob_status cli_help_command(const cli_program *program, const cli_command *named,
                           const cli_command *command, ob_error *error);
ob_status cli_man_page(const cli_program *program, ob_error *error);
ob_status cli_bash_completion(const cli_program *program, ob_error *error);
