#include "io/series_file.h"

#include "core/memory.h"
#include "io/text/cells.h"
#include "params/shore.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TIME, LEVEL, QUANTITIES, ABSENT = -1 };

/* No tide or wave reaches it, and the marks for a gap in a record start here: 99, -999, 9999. */
#define GAP_MARK 99.0

typedef struct {
    char separator;
    int count;
    int of[QUANTITIES];
} columns;

static const char *const headings[QUANTITIES][6] = {
    {"time", "t", "sec", "seconds"},
    {"level", "eta", "elevation", "surface", "height"},
};

static const char *const other_units[QUANTITIES][14] = {
    {"ms", "milliseconds", "min", "mins", "minute", "minutes", "hr", "hrs", "hour", "hours", "day",
     "days"},
    {"cm", "mm", "centimetres", "centimeters", "millimetres", "millimeters", "ft", "feet", "inch",
     "inches"},
};

/* These are also words or symbols, so they count only as in time_h, t/h, (h) or [h]. */
static const char *const short_units[QUANTITIES][3] = {{"h", "d"}, {"in"}};

/* `before` has the characters of which one must precede the word, or is NULL. */
static bool has_word(ob_span text, const char *word, const char *before)
{
    for (char last = ' '; !ob_span_empty(text);) {
        ob_span next = {text.begin, text.begin};
        while (next.end < text.end && isalpha((unsigned char)*next.end))
            next.end++;
        if (ob_span_is(next, word) && (!before || strchr(before, last)))
            return true;
        text.begin = next.end;
        if (!ob_span_empty(text))
            last = *text.begin++;
    }
    return false;
}

static const char *other_unit(ob_span heading, int quantity)
{
    for (const char *const *unit = other_units[quantity]; *unit; unit++)
        if (has_word(heading, *unit, NULL))
            return *unit;
    const bool has_own_unit = has_word(heading, quantity == TIME ? "s" : "m", NULL);
    for (const char *const *unit = short_units[quantity]; *unit && !has_own_unit; unit++)
        if (has_word(heading, *unit, quantity == TIME ? "([_/" : "(["))
            return *unit;
    return NULL;
}

/* ABSENT unless just one column has such a heading. */
static int column_of(const ob_csv_cells *cells, int quantity)
{
    int found = ABSENT, count = 0;
    for (int i = 0; i < cells->count && i < OB_CSV_MAX_CELLS; i++) {
        bool is_named = false;
        for (const char *const *word = headings[quantity]; *word; word++)
            is_named |= has_word(cells->cell[i], *word, NULL);
        found = is_named ? i : found;
        count += is_named;
    }
    return count == 1 ? found : ABSENT;
}

/* Two columns need no headings, but those that are there must not contradict what is assumed. */
static ob_status read_headings(const ob_cursor *cursor, columns *found, ob_error *error)
{
    const ob_span line = ob_csv_uncomment(cursor->line);
    const char separator = ob_csv_separator(line);
    ob_csv_cells cells;
    ob_csv_split(line, separator, &cells);
    columns named = {separator, cells.count, {column_of(&cells, TIME), column_of(&cells, LEVEL)}};
    const bool is_pair = cells.count == QUANTITIES;
    if (is_pair) {
        named.of[TIME] = named.of[TIME] == 1;
        named.of[LEVEL] = !named.of[TIME];
    } else if (named.of[TIME] == ABSENT || named.of[LEVEL] == ABSENT ||
               named.of[TIME] == named.of[LEVEL]) {
        return OB_OK;
    }
    for (int quantity = 0; quantity < QUANTITIES; quantity++) {
        const ob_span heading = separator == ' ' ? line : cells.cell[named.of[quantity]];
        const char *unit = other_unit(heading, quantity);
        if (unit)
            return OB_FAIL_AT(cursor, error,
                              "the heading has the unit %s; give the time in s and the level in m",
                              unit);
    }
    /* Words between blanks may be a sentence, and a row of units names nothing. */
    if (separator != ' ' ? column_of(&cells, TIME) != ABSENT
                         : is_pair && column_of(&cells, LEVEL) == 0 && named.of[TIME] == 1)
        *found = named;
    return OB_OK;
}

/* Moves past titles and headings, to the first line that has a number as a column. */
static ob_status find_values(ob_cursor *cursor, columns *found, ob_error *error)
{
    while (ob_cursor_next_line(cursor)) {
        const char separator = ob_csv_separator(cursor->line);
        ob_csv_cells cells;
        ob_csv_split(cursor->line, separator, &cells);
        double ignored = 0;
        const bool starts_with_digit =
            !ob_span_empty(cells.cell[0]) && isdigit((unsigned char)*cells.cell[0].begin);
        if (!ob_csv_is_comment(cursor->line) &&
            (ob_span_number(cells.cell[0], &ignored) ||
             ((separator != ' ' || starts_with_digit) && ob_span_number(cells.cell[1], &ignored))))
            return OB_OK;
        OB_TRY(read_headings(cursor, found, error));
    }
    return OB_FAIL(error, OB_BAD_INPUT,
                   "%s holds no numbers; write a line of time in s and level in m for each sample",
                   cursor->path);
}

static ob_status read_row(ob_cursor *cursor, const columns *found, ob_level_series *series,
                          ob_error *error)
{
    ob_csv_cells cells;
    ob_csv_split(cursor->line, found->separator, &cells);
    if (found->count == QUANTITIES ? cells.count != QUANTITIES : cells.count > found->count)
        return OB_FAIL_AT(cursor, error,
                          "%d values where %d were expected; keep two columns or head two of them "
                          "time and level, and with decimal commas separate them by semicolons",
                          cells.count, found->count);
    double *time = &series->times[series->count];
    OB_TRY(ob_cursor_number(cursor, cells.cell[found->of[TIME]], "the time", time, error));
    OB_TRY(ob_cursor_number(cursor, cells.cell[found->of[LEVEL]], "the level",
                            &series->levels[series->count], error));
    if (fabs(*time) > OB_SHORE_MAX_TIME)
        return OB_FAIL_AT(cursor, error,
                          "the time is %.10g s; count it from the start of the run, up to %g s",
                          *time, OB_SHORE_MAX_TIME);
    if (fabs(series->levels[series->count]) >= GAP_MARK)
        return OB_FAIL_AT(cursor, error,
                          "the level is %g m, and must be within %g m of still water; if it marks "
                          "a gap, delete the line",
                          series->levels[series->count], GAP_MARK);
    if (series->count++ > 0 && *time <= time[-1])
        return OB_FAIL_AT(cursor, error,
                          "the time %s from %.10g s to %.10g s; it must increase from line to line",
                          *time < time[-1] ? "runs backwards" : "stands still", time[-1], *time);
    return OB_OK;
}

static ob_status read_rows(ob_cursor *cursor, ob_level_series *series, ob_error *error)
{
    columns found = {.count = QUANTITIES, .of = {TIME, LEVEL}};
    OB_TRY(find_values(cursor, &found, error));
    size_t rows = 1;
    for (ob_cursor ahead = *cursor; ob_csv_next_line(&ahead);)
        rows++;
    OB_TRY(OB_ALLOCATE(series->times, rows, error));
    OB_TRY(OB_ALLOCATE(series->levels, rows, error));
    found.separator = ob_csv_separator(cursor->line);
    do
        OB_TRY(read_row(cursor, &found, series, error));
    while (ob_csv_next_line(cursor));
    if (series->count < 2)
        return OB_FAIL(error, OB_BAD_INPUT, "%s has one sample; a series needs at least two",
                       cursor->path);
    return OB_OK;
}

ob_status ob_series_file_read(const char *path, ob_level_series *series, ob_error *error)
{
    *series = (ob_level_series){0};
    char *text = NULL;
    ob_cursor cursor;
    ob_status status = ob_text_load(path, &text, &cursor, error);
    if (status == OB_OK)
        status = read_rows(&cursor, series, error);
    free(text);
    return status;
}
