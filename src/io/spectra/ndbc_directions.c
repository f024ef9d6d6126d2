/* The four directional files that NDBC publishes with a density file. */
#include "io/spectra/ndbc_rows.h"

#include "core/memory.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { STATION_LENGTH = 5, FEWEST_BUOY_BINS = 20 };

#define SAME_FREQUENCY 6e-4 /* Hz; real-time files round to three decimals */

typedef struct {
    const char *name;
    const char *letter, *extension; /* in place of a historical "w" and a real-time ".data_spec" */
    bool is_angle;
    size_t offset;
} quantity;

static const quantity quantities[] = {
    {"alpha1", "d", ".swdir", true, offsetof(ob_moments, alpha1)},
    {"alpha2", "i", ".swdir2", true, offsetof(ob_moments, alpha2)},
    {"r1", "j", ".swr1", false, offsetof(ob_moments, r1)},
    {"r2", "k", ".swr2", false, offsetof(ob_moments, r2)},
};

static const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool is_named_for(const char *name, const quantity *which)
{
    return strspn(name, "0123456789") == STATION_LENGTH &&
           tolower((unsigned char)name[STATION_LENGTH]) == *which->letter &&
           isdigit((unsigned char)name[STATION_LENGTH + 1]);
}

/* Historical directional files have the density's header, but hold whole numbers. */
static bool holds_whole_numbers(const ob_ndbc_row *row)
{
    int positive = 0;
    for (int i = 0; i < row->count; i++) {
        if (row->value[i] > floor(row->value[i]))
            return false;
        positive += row->value[i] > 0;
    }
    return positive >= FEWEST_BUOY_BINS;
}

ob_status ob_ndbc_require_density(const ob_cursor *cursor, const ob_ndbc_row *row, ob_error *error)
{
    const char *held = holds_whole_numbers(row) ? "whole numbers" : NULL;
    for (int i = 0; i < OB_COUNT(quantities); i++)
        if (row->real_time ? ob_span_starts(row->first_label, quantities[i].name)
                           : is_named_for(file_name(cursor->path), &quantities[i]))
            held = quantities[i].name;
    if (held)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "%s: this is one of NDBC's directional files (it holds %s): give the "
                       "density file, such as 41010.data_spec or 41010w2019.txt, and leave this "
                       "one beside it",
                       cursor->path, held);
    return OB_OK;
}

/* Whether the file exists, gzipped or not. */
static bool find_sibling(const char *path, const quantity *which, char sibling[PATH_MAX])
{
    const char *name = file_name(path), *mark = strcasestr(name, ".data_spec");
    const char *replacement = mark ? which->extension : which->letter;
    const size_t replaced = mark ? strlen(".data_spec") : 1;
    if (!mark && strlen(name) > STATION_LENGTH &&
        tolower((unsigned char)name[STATION_LENGTH]) == 'w')
        mark = name + STATION_LENGTH;
    if (!mark || strlen(path) + strlen(".gz") >= PATH_MAX)
        return false;
    const int start = (int)(mark - path);
    const int length =
        snprintf(sibling, PATH_MAX, "%.*s%s%s", start, path, replacement, mark + replaced);
    if (isupper((unsigned char)mark[replaced - 1]))
        for (int i = start; i < start + (int)strlen(replacement); i++)
            sibling[i] = (char)toupper((unsigned char)sibling[i]);
    if (access(sibling, F_OK) == 0)
        return true;
    char *suffix = sibling + length - strlen(".gz");
    if (strcasecmp(suffix, ".gz") == 0)
        *suffix = '\0';
    else
        memcpy(sibling + length, ".gz", sizeof ".gz");
    return access(sibling, F_OK) == 0;
}

/* Historical files give r in whole hundredths, and real-time files as a fraction. */
static double unit_of(const quantity *which, const ob_ndbc_row *row)
{
    bool fractions = false;
    for (int i = 0; i < row->count; i++)
        fractions = fractions || (row->value[i] > 0 && row->value[i] < 1);
    return which->is_angle || row->real_time || fractions ? 1 : 100;
}

static ob_status store_row(const ob_cursor *cursor, const ob_ndbc_row *row, const quantity *which,
                           ob_bins *bins, ob_error *error)
{
    const double unit = unit_of(which, row), limit = which->is_angle ? 360 : unit;
    bool same = row->count == bins->frequency_count;
    for (int i = 0; same && i < row->count; i++)
        same = fabs(row->frequency[i] - bins->frequency[i]) < SAME_FREQUENCY;
    if (!same)
        return OB_FAIL_AT(cursor, error, "its frequencies are not those of the density file");
    for (int i = 0; i < row->count; i++) {
        if (row->value[i] < 0 || row->value[i] > limit)
            return OB_FAIL_AT(cursor, error, "%s must be from 0 to %g, or 999, not %g", which->name,
                              limit, row->value[i]);
        const double value = row->value[i] / unit;
        memcpy((char *)&bins->moments[i] + which->offset, &value, sizeof value);
    }
    return OB_OK;
}

typedef struct {
    const quantity *which;
    ob_reading *reading;
} request;

static ob_status read_quantity(ob_cursor *cursor, void *context, ob_error *error)
{
    const quantity *which = ((request *)context)->which;
    ob_reading *reading = ((request *)context)->reading;
    const int64_t time = reading->choice.chosen.time;
    ob_ndbc_row row = {0};
    bool found = false;
    do {
        if (!ob_cursor_next_line(cursor))
            return OB_FAIL(error, OB_BAD_INPUT,
                           "%s: should hold %s for the density file beside it, but has no NDBC "
                           "header: fetch it again or remove it",
                           cursor->path, which->name);
    } while (!ob_ndbc_starts(cursor));
    OB_TRY(ob_ndbc_read_header(cursor, &row, error));
    if (row.real_time && !ob_span_starts(row.first_label, which->name))
        return OB_FAIL_AT(cursor, error, "a file of this name should hold %s, not %.*s",
                          which->name, OB_SPAN_ARGS(row.first_label));
    do {
        OB_TRY(ob_ndbc_next_row(cursor, &row, error));
        if (row.time == time && !found)
            OB_TRY(store_row(cursor, &row, which, &reading->bins, error));
        found = found || row.time == time;
    } while (row.time != OB_NO_TIME);
    char date[OB_TIME_TEXT];
    ob_time_format(time, date);
    if (!found)
        ob_warn(reading->warnings, "%s: no record is dated %s, so the sea is made without %s",
                cursor->path, date, which->name);
    return OB_OK;
}

ob_status ob_ndbc_add_directions(const char *path, ob_reading *reading, ob_error *error)
{
    char sibling[PATH_MAX];
    int present = 0;
    for (int i = 0; i < OB_COUNT(quantities); i++)
        present += find_sibling(path, &quantities[i], sibling);
    if (!present)
        return OB_OK;
    OB_TRY(ob_bins_add_moments(&reading->bins, error));
    for (const quantity *which = quantities; which < quantities + OB_COUNT(quantities); which++) {
        if (!find_sibling(path, which, sibling)) {
            ob_warn(reading->warnings,
                    "%s: only some directional files lie beside it, so the sea is made without %s "
                    "(NDBC's '%s' or %s file)",
                    path, which->name, which->letter, which->extension);
            continue;
        }
        OB_TRY(ob_lines_read(sibling, read_quantity, &(request){which, reading}, error));
    }
    return OB_OK;
}
