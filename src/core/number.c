#include "core/number.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int ob_number_minus_bytes(const char *text)
{
    static const char signs[][4] = {"\u2212", "\u2010", "\u2011", "\u2012", "\u2013", "\uFF0D"};
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
        if (strncmp(text, signs[i], 3) == 0)
            return 3;
    return 0;
}

void ob_number_name_strange_character(const char *text, size_t length, ob_error *error)
{
    for (size_t i = 0; i < length; i++) {
        if ((unsigned char)text[i] < 0x80)
            continue;
        const ob_error cause = *error;
        ob_error_set(error, "%s; its character %zu is %s, so type it again", cause.message, i + 1,
                     ob_number_minus_bytes(text + i) ? "a typeset dash" : "not ASCII");
        return;
    }
}

ob_status ob_number_parse(const char *text, double *value, ob_error *error)
{
    const int minus = ob_number_minus_bytes(text);
    const char *digits = text + (text[minus] == '-' || text[minus] == '+' ? 0 : minus);
    char *end = NULL;
    errno = 0;
    *value = strtod(digits, &end) * (minus ? -1 : 1);
    /* strtod alone would also take nan, inf and hexadecimal. */
    if (end == digits || *end || digits[strspn(digits, "0123456789+-.eE")]) {
        ob_error_set(error, "'%.80s' is not a number; %s", text,
                     strchr(text, ',')
                         ? "write one number, with a point for decimals and no commas"
                         : "write a finite number such as 2.5, without spaces or units");
        ob_number_name_strange_character(text, strlen(text), error);
        return OB_BAD_INPUT;
    }
    if (errno == ERANGE)
        return OB_FAIL(error, OB_BAD_INPUT, "%.80s is too %s to compute with; check its exponent",
                       text, isinf(*value) ? "large" : "small");
    if (*value == 0)
        *value = 0; /* not -0 */
    return OB_OK;
}

ob_status ob_number_parse_unsigned(const char *text, uint64_t *value, ob_error *error)
{
    errno = 0;
    *value = strtoull(text, NULL, 10);
    if (!*text || text[strspn(text, "0123456789")] || errno == ERANGE)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "'%.80s' is not allowed; write a whole number from 0 to %llu", text,
                       (unsigned long long)UINT64_MAX);
    return OB_OK;
}

ob_number_text ob_number_format(double value)
{
    ob_number_text number;
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(number.text, sizeof number.text, "%.*g", digits, value);
        if (strtod(number.text, NULL) == value)
            break;
    }
    return number;
}
