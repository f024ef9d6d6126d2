/* What the files of the `stats` command share. */
#pragma once

#include "cli/command.h"
#include "stats/budget.h"

/* `stats --theory`. */
extern const cli_command stats_records_form;

/* One budget in full, on the screen. */
void stats_print_budget(cli_report *report, const budget *book);

/* A row for each budget: in the CSV, and on the screen too if there are several. */
void stats_tabulate(cli_report *report, const budget *books, int count);

/* New references. */
json_t *stats_budget_json(const budget *book);
json_t *stats_histogram_json(double first_edge, double bin_width, const int64_t *counts, int bins);

/* Runs that many members of the budget's sea, prints the result, and adds it to `entry`. */
ob_status stats_run_ensemble(cli_report *report, ob_sea *sea, const budget *book, int members,
                             json_t *entry, ob_error *error);

/* Every rank tells rank 0 its device and its task, since only members of one and the same ensemble
 * may be added up. Rank 0 lists the devices, warns if they differ, and fails if the tasks do.
 * `options` are any further numbers that decide the task. */
ob_status stats_match_ranks(const cli_call *call, const ob_device_info *device, int members,
                            const double *options, int option_count, const ob_warnings *warnings,
                            ob_error *error);
