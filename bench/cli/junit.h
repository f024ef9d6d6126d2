/* Test cases as JUnit XML. They are held in a JSON array, whose texts are valid UTF-8. */
#ifndef OB_CLI_JUNIT_H
#define OB_CLI_JUNIT_H

#include "cli/report.h"

#include <stdio.h>

/* False when out of memory. */
bool cli_junit_add(json_t *tests, const char *class_name, const char *name, cli_verdict verdict,
                   const char *message);

void cli_junit_write(const json_t *tests, const char *command, FILE *stream);

#endif
