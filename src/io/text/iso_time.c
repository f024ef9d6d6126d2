#include "io/text/iso_time.h"

#include "core/memory.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { FORMS_WITH_SECONDS = 4 };

/* The offset from UTC in s that ends an ISO time; false if `text` is none. */
static bool read_zone(ob_span text, int64_t *offset)
{
    const int sign = *text.begin == '-' ? -1 : 1;
    *offset = 0;
    if (ob_span_is(text, "Z") || ob_span_is(text, "UTC") || ob_span_is(text, "GMT"))
        return true;
    if (*text.begin != '+' && *text.begin != '-')
        return false;
    int digits = 0, value = 0;
    for (const char *c = text.begin + 1; c < text.end; c++) {
        if (*c == ':' && digits == 2)
            continue;
        if (!isdigit((unsigned char)*c) || ++digits > 4)
            return false;
        value = 10 * value + *c - '0';
    }
    *offset = (int64_t)sign * (digits == 2 ? value * 3600 : value / 100 * 3600 + value % 100 * 60);
    return digits == 2 || digits == 4;
}

ob_iso_time ob_iso_time_parse(const char *text)
{
    static const char *const formats[] = {"%FT%T",         "%F %T", "%Y/%m/%d %T",
                                          "%Y%m%dT%H%M%S", "%FT%R", "%F %R",
                                          "%Y/%m/%d %R",   "%F",    "%Y/%m/%d"};
    const ob_iso_time none = {.seconds = OB_NO_TIME};
    if (strspn(text, "0123456789") < 4) /* 01-02-03 could be any of three days */
        return none;
    ob_iso_time read = none;
    ob_span rest = {text, text + strlen(text)};
    int form = 0;
    for (; form < OB_COUNT(formats) && read.seconds == OB_NO_TIME; form++)
        read.seconds = ob_time_parse(&rest, formats[form]);
    if (read.seconds == OB_NO_TIME)
        return none;
    if (form <= FORMS_WITH_SECONDS && (*rest.begin == '.' || *rest.begin == ','))
        for (int place = 1; isdigit((unsigned char)*++rest.begin); place++)
            read.fraction += (*rest.begin - '0') / pow(10, place);
    rest = ob_span_trim(rest, " ");
    int64_t offset = 0;
    read.has_zone = !ob_span_empty(rest);
    if (read.has_zone && !read_zone(rest, &offset))
        return none;
    read.seconds -= offset;
    return read;
}
