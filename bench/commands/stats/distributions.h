/* An ensemble's elevations and crests against Gauss and Rayleigh. */
#pragma once

#include "cli/report.h"
#include "sea/ensemble/ensemble.h"
#include "stats/budget.h"

/* Runs that many members of the budget's sea, prints the result, and adds it to `entry`. */
ob_status stats_run_ensemble(cli_report *report, ob_sea *sea, const budget *book, int members,
                             json_t *entry, ob_error *error);
