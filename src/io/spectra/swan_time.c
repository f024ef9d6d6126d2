#include "core/memory.h"
#include "io/spectra/choice.h"
#include "io/spectra/swan_header.h"

#include <ctype.h>
#include <string.h>
#include <time.h>

/* SWAN's two-digit years run from 1930 to 2029. */
enum { FIRST_YEAR = 1930, ISO_CODING = 1, CLOCK_CODING = 4, TEXT_SIZE = 40 };

/* SWAN reads fixed columns: any character parts them, and those left out at the end are zero. */
static const struct {
    const char *example, *formats[5];
} codings[OB_SWAN_TIME_CODINGS] = {
    {"19870530.153000", {"%Y%m%d.%H%M%S", "%Y%m%dT%H%M%S", "%Y%m%d.%H%M", "%Y%m%d.%H", "%Y%m%d"}},
    {"30-May-87 15:30:00", {"%d.%b.%y.%H.%M.%S", "%d.%b.%y.%H.%M"}},
    {"05/30/87.15:30:00", {"%m.%d.%y.%H.%M.%S", "%m.%d.%y.%H.%M"}},
    {"15:30:00", {"%H.%M.%S", "%H.%M"}},
    {"87/05/30 15:30:00", {"%y.%m.%d.%H.%M.%S", "%y.%m.%d.%H.%M"}},
    {"8705301530", {"%y%m%d%H%M", "%Y%m%d%H%M"}},
};

/* With a point for each run of other characters than letters and digits. */
static ob_span with_points(ob_span given, char text[TEXT_SIZE])
{
    char *out = text;
    for (const char *c = given.begin; c < given.end && out < text + TEXT_SIZE - 2; c++)
        if (isalnum((unsigned char)*c))
            *out++ = *c;
        else if (out > text && out[-1] != '.')
            *out++ = '.';
    return (ob_span){text, out};
}

static int64_t in_swans_century(int64_t time)
{
    const time_t seconds = time;
    struct tm parts;
    gmtime_r(&seconds, &parts);
    parts.tm_year -= parts.tm_year + 1900 >= FIRST_YEAR + 100 ? 100 : 0;
    return timegm(&parts);
}

ob_status ob_swan_read_time(const ob_cursor *cursor, int coding, int64_t *time, ob_error *error)
{
    const ob_span given = {ob_cursor_peek(cursor).begin, cursor->line.end};
    const char *const *formats = codings[coding - 1].formats;
    char text[TEXT_SIZE] = "";
    const ob_span whole = with_points(given, text);
    for (int i = 0; i < OB_COUNT(codings->formats) && formats[i]; i++) {
        ob_span rest = whole;
        *time = ob_time_parse(&rest, formats[i]);
        const long length = rest.begin - text;
        const bool has_more =
            isdigit((unsigned char)*rest.begin) ||
            (coding == ISO_CODING && length < 15 && isdigit((unsigned char)rest.begin[1]));
        /* 19870530.153 has lost a zero, and is not 15:03. */
        if (*time == OB_NO_TIME || has_more ||
            (coding == ISO_CODING && length > 8 && length % 2 == 0))
            continue;
        if (strstr(formats[i], "%y"))
            *time = in_swans_century(*time);
        *time = coding == CLOCK_CODING ? OB_NO_TIME : *time;
        return OB_OK;
    }
    return OB_FAIL_AT(cursor, error, "expected a time such as %s (coding option %d), not '%.*s'",
                      codings[coding - 1].example, coding, OB_SPAN_ARGS(given));
}
