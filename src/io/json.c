#include "io/json.h"

#include "io/text/file.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

ob_status ob_json_load(const char *path, json_t **root, ob_error *error)
{
    char *text = NULL;
    ob_status status = ob_text_file_read(path, &text, error);
    if (status == OB_OK) {
        ob_text_blank_typeset_spaces(text);
        const size_t byte_order_mark = strncmp(text, "\uFEFF", 3) == 0 ? 3 : 0;
        json_error_t cause;
        *root = json_loads(text + byte_order_mark, JSON_REJECT_DUPLICATES, &cause);
        if (!*root)
            status = OB_FAIL(error, OB_BAD_INPUT, "%s:%d: not valid JSON, or cut short: %s", path,
                             cause.line, cause.text);
    }
    free(text);
    return status;
}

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
