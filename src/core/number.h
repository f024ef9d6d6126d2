/* Numbers as text. The whole text must be one finite decimal number: "2,5" is never 2. */
#pragma once

#include "core/error.h"

#include <stddef.h>
#include <stdint.h>

ob_status ob_number_parse(const char *text, double *value, ob_error *error);
ob_status ob_number_parse_unsigned(const char *text, uint64_t *value, ob_error *error);

/* The bytes of a typeset minus sign or dash that starts the text, or 0. */
int ob_number_minus_bytes(const char *text);

/* Adds to a message about `length` bytes that are no number, if one of them is not ASCII: such a
 * character may look like another, or like nothing. */
void ob_number_name_strange_character(const char *text, size_t length, ob_error *error);

typedef struct {
    char text[32];
} ob_number_text;

/* The fewest digits that read back as the same double. */
ob_number_text ob_number_format(double value);
