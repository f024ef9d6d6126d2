/* Test cases as JUnit XML. They are held in a JSON array, whose texts are valid UTF-8. */
#pragma once

#include "cli/report.h"

#include <stdio.h>

/* False when out of memory. */
bool cli_junit_add(json_t *tests, const char *class_name, const char *name, cli_verdict verdict,
                   const char *message);

/* A case's name ends in the run's `words`, less the reports' options, so that a CI server which
 * gathers the files of several runs can tell their cases apart. False when out of memory. */
bool cli_junit_write(const json_t *tests, const char *command, char *const *words, FILE *stream);
