#include "core/number.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

ob_status ob_number_parse(const char *text, double *value, ob_error *error)
{
    char *end = NULL;
    errno = 0;
    *value = strtod(text, &end);
    /* strtod alone would also take nan, inf and hexadecimal. */
    if (end == text || *end || text[strspn(text, "0123456789+-.eE")])
        return OB_FAIL(error, OB_BAD_INPUT, "'%.80s' is not a number; %s", text,
                       strchr(text, ',')
                           ? "write one number, with a point for decimals and no commas"
                           : "write a finite number such as 2.5, without spaces or units");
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
