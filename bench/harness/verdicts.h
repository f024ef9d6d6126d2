/* What `verify` shows of its checks, whatever the model. */
#ifndef OB_BENCH_HARNESS_VERDICTS_H
#define OB_BENCH_HARNESS_VERDICTS_H

#include "cli/command.h"
#include "harness/checks.h"

#define DETAILS_OPTION(type)                                                                       \
    OB_OPTION("details", FLAG, type, details),                                                     \
        .help = "a row for every check, not only the worst of each stage"

// clang-format off
#define VERDICT_COLUMNS                                                                            \
    {"rel_l2", "rel_l2", false}, {"limit", "rel_l2_limit", false},                                 \
    {"max_over_rms", "max_over_rms", false}, {"limit", "max_over_rms_limit", false},               \
    {"max_ulp", "max_ulp", false}, {"verdict", "verdict", true}
// clang-format on

void verdict_cells(cli_report *report, const check *shown);
json_t *verdict_json(const char *stage, const check *judged);

/* Opens the table, the JSON's `cases`, and a list for a sentence on each case that fails. */
ob_status verdicts_begin(const cli_call *call, const cli_column *columns, json_t **failures,
                         ob_error *error);

/* Closes them, and gives the overall verdict unless the work's `status`, which it returns, is a
 * failure. */
ob_status verdicts_end(const cli_call *call, json_t *failures, ob_status status, bool *pass);

#endif
