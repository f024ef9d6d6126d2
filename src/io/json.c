#include "io/json.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

json_t *ob_json_number(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *ob_json_text(const char *text)
{
    json_t *string = text ? json_string(text) : json_null();
    if (string || !text)
        return string;
    char *escaped = calloc(strlen(text) + 1, sizeof "\\xNN"), *end = escaped;
    if (!escaped)
        return NULL;
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++)
        end += sprintf(end, *byte > 127 ? "\\x%02x" : "%c", *byte);
    string = json_string(escaped);
    free(escaped);
    return string;
}
