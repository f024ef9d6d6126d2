/* Budgets as text, CSV and JSON. */
#pragma once

#include "cli/report.h"
#include "stats/budget.h"

/* One budget in full, on the screen. */
void stats_print_budget(cli_report *report, const budget *book);

/* A row for each budget: in the CSV, and on the screen too if there are several. */
void stats_tabulate(cli_report *report, const budget *books, int count);

/* New references. */
json_t *stats_budget_json(const budget *book);
json_t *stats_histogram_json(double first_edge, double bin_width, const int64_t *counts, int bins);
