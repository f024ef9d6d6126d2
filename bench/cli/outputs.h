/* Checks on a command's output files, before any work is done. */
#pragma once

#include "cli/arguments.h"

/* Each output must be writable, be named for its format, and be neither an input nor another
 * output. A report path that
 * leads to standard output becomes "-". */
ob_status cli_outputs_check(cli_arguments *arguments, ob_error *error);
