/* What `verify` shows of its rows, whatever the model. */
#pragma once

#include "harness/report.h"

/* The cases so far. Fill in the first two members of a zeroed one. */
typedef struct {
    cli_report *report;
    bool details;

    keyed_table table;
    json_t *remarks; /* lines for after the table */
    json_t *excused; /* for each reason, how many samples of how many */
    int cases, failed, only_zeros;
    uint64_t exercised; /* features of the model in hand */
} verdicts;

/* Opens the table. `run` is NULL for the covering cases, which may be of any model. */
void verdicts_begin(verdicts *all, const model_run *run);

/* A run's visit(), whose context is the verdicts: verifies a case and reports it. */
ob_status verdicts_add_case(model_run *run, model_case *current, ob_error *error);

/* Closes the table, and prints the remarks and the excuses. */
void verdicts_end(verdicts *all);

/* The last line; `scope` follows "agree with the reference". Returns whether all passed. */
bool verdicts_conclude(const verdicts *all, const char *scope, bool may_pass);
