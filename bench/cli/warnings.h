/* A run's warnings: each goes once to standard error, and to the report. */
#pragma once

#include "cli/report.h"

/* Prints a line such as "ocean-bench: warning: ..." on standard error. */
void cli_print_diagnostic(const char *kind, const char *message);

ob_warnings cli_warnings_create(void);
void cli_warnings_destroy(const ob_warnings *warnings);

/* Lists those of all ranks in the report, so every rank must call it. With `is_strict`, any warning
 * fails the command. */
ob_status cli_warnings_report(const ob_warnings *warnings, bool is_strict, cli_report *report,
                              ob_error *error);
