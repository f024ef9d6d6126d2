/* A command's result, in every form that the user asked for. Calls that return nothing remember a
 * failure, and the frame then ends with exit code 3. */
#pragma once

#include "cl/device.h"
#include "io/json.h"

typedef struct cli_report cli_report;

/* The root object, borrowed, for the command's further keys. The frame fills in schema, command,
 * pass and scenario. Use ob_json_number() and ob_json_text() for values. */
json_t *cli_report_json(cli_report *report);

/* Names the device in the text and in the JSON. */
void cli_report_device(cli_report *report, const ob_device_info *device);

/* A line of readable text, without its newline. Dropped when JSON or CSV goes to standard output.
 */
void cli_report_line(cli_report *report, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

typedef enum { CLI_PASSED, CLI_FAILED, CLI_SKIPPED } cli_verdict;

/* A JUnit test case. The message may be NULL. A failed one fails the command. */
void cli_report_test(cli_report *report, const char *class_name, const char *name,
                     cli_verdict verdict, const char *message);

/* A bar on standard error, if that is a terminal. Any other output clears it. */
void cli_report_progress(cli_report *report, const char *label, long done, long total);

/* Fails once a write has failed, so that long work can stop early. */
ob_status cli_report_check(cli_report *report, ob_error *error);
