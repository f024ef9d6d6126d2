/* The verdicts on two dumps, as rows, JSON and test cases. */
#pragma once

#include "cli/table.h"
#include "commands/compare/planes.h"

/* Of one quantity in one cascade at one time. */
typedef struct {
    const quantity *of;
    int cascade;    /* unless it is a coordinate */
    double seconds; /* if it is a field */
    plane_measure measure;
    ob_tolerance tolerance;
    ob_verdict verdict;
} plane_verdict;

/* Of one quantity in one cascade, over all times. Start from {0}. */
typedef struct {
    plane_verdict worst;
    int frames, failed_frames;
} series_verdict;

void series_verdict_add(series_verdict *series, const plane_verdict *plane);

/* The CSV has a row for every plane. The screen, which comes after it, has each series' worst. */
void verdicts_begin_table(cli_report *report, bool on_screen);
void verdicts_add_row(cli_report *report, const plane_verdict *plane);

/* A row without figures, for a variable that was not compared. */
void verdicts_add_absent_row(cli_report *report, const char *name, const char *verdict);

/* A row, a test case and an element of `results`. */
void verdicts_report_series(cli_report *report, const series_verdict *series, json_t *results);

/* A sentence with the errors and the worst sample. */
void verdicts_describe(const series_verdict *series, ob_error *text);
