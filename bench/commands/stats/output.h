/* Ledgers as text, CSV and JSON. */
#ifndef OB_BENCH_COMMANDS_STATS_OUTPUT_H
#define OB_BENCH_COMMANDS_STATS_OUTPUT_H

#include "cli/report.h"
#include "stats/ledger.h"

/* One ledger in full, on the screen. */
void stats_print_ledger(cli_report *report, const ledger *book);

/* A row for each ledger: in the CSV, and on the screen too if there are several. */
void stats_tabulate(cli_report *report, const ledger *books, int count);

/* New references. */
json_t *stats_ledger_json(const ledger *book);
json_t *stats_histogram_json(double first_edge, double bin_width, const int64_t *counts, int bins);

#endif
