/* The arithmetic in a pipeline description: docs/reference/pipelines.md. A scope is a JSON object
 * of numbers, in which a function of the cascade has an entry for each, such as "tile(0)". */
#pragma once

#include "core/error.h"

#include <jansson.h>

/* The result is finite. */
ob_status ob_expression_evaluate(const char *text, const json_t *scope, double *value,
                                 ob_error *error);

/* Of a JSON number, or of a string that is an expression. */
ob_status ob_expression_number(const json_t *given, const json_t *scope, double *value,
                               ob_error *error);

/* OB_BAD_INPUT unless the value is a whole number from `least` to `most`. */
ob_status ob_expression_require_whole(double value, double least, double most, ob_error *error);
