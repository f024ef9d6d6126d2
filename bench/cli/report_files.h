/* The frame's side of a report: opening it and writing it out. */
#pragma once

#include "cli/table.h"
#include "io/atomic_file.h"

/* Each report is a path, "-" for standard output, or NULL. */
typedef struct {
    const char *json, *csv, *junit;
    char *const *words; /* the command line after the command, which JUnit names its cases by */
} cli_report_paths;

typedef struct {
    FILE *stream; /* NULL when it was not asked for */
    ob_atomic_file *file;
    const char *name;
} cli_sink;

struct cli_report {
    const char *command;
    char *const *words;
    cli_sink text, json, csv, junit;
    json_t *root;
    json_t *tests; /* each is [class, name, verdict, message], in valid UTF-8 */
    bool has_failed_test;
    ob_status status; /* of the first failure */
    ob_error failure;

    const cli_column *columns;
    int column_count, next_column;
    json_t *cells; /* the open table's texts for the screen */
    bool has_csv_header, csv_row_started;
};

/* With NULL `paths` it writes nothing, not even text. Close the report even after a failure. */
ob_status cli_report_open(cli_report *report, const char *command, const cli_report_paths *paths,
                          ob_error *error);

/* Writes everything out. `*pass` is cleared if a test case failed. */
ob_status cli_report_finish(cli_report *report, bool *pass, ob_error *error);
void cli_report_close(cli_report *report);

/* Remembers a failure of the stream's writes so far. */
void cli_report_note_write(cli_report *report, const cli_sink *sink);

/* Jansson's calls accept the NULL of one that failed, and leave that value out. Once its
 * allocations are watched, a failure of any is noted, and fails the command; so no caller need
 * check for one. */
void cli_watch_json_memory(void);
void cli_note_memory(bool succeeded);
ob_status cli_check_memory(ob_error *error);

/* A case's name ends in the run's words, less the reports' options, so that a CI server which
 * gathers the files of several runs can tell their cases apart. */
void cli_junit_write(const cli_report *report);

/* Takes the progress bar off the terminal. */
void cli_progress_clear(void);
