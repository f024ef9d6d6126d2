/* Numbers as text. The whole text must be one finite decimal number: "2,5" is never 2. */
#pragma once

#include "core/error.h"

#include <stdint.h>

ob_status ob_number_parse(const char *text, double *value, ob_error *error);
ob_status ob_number_parse_unsigned(const char *text, uint64_t *value, ob_error *error);

typedef struct {
    char text[32];
} ob_number_text;

/* The fewest digits that read back as the same double. */
ob_number_text ob_number_format(double value);
