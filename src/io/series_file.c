#include "io/series_file.h"

#include "core/memory.h"
#include "io/text/iso_time.h"
#include "io/text/table.h"
#include "params/shore.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { TIME, LEVEL, QUANTITIES, ABSENT = -1 };

/* No tide or wave reaches it, and the marks for a gap in a record start here: 99, -999, 9999. */
#define GAP_MARK 99.0

/* Of the numbers that stand for dates, a decimal year is the least. */
#define FIRST_YEAR 1900.0

typedef struct {
    int column[QUANTITIES];
    ob_level_series *series;
    bool has_dates;
    ob_cursor dated_title; /* the line before the first row, if it has a date */
    ob_iso_time start;     /* of the first row, if it has a date */
} reading;

static const char *const headings[QUANTITIES][7] = {
    {"time", "t", "sec", "seconds", "datetime", "timestamp"},
    {"level", "eta", "elevation", "surface", "height"},
};

static const char *const other_units[QUANTITIES][14] = {
    {"ms", "milliseconds", "min", "mins", "minute", "minutes", "hr", "hrs", "hour", "hours", "day",
     "days"},
    {"cm", "mm", "centimetres", "centimeters", "millimetres", "millimeters", "ft", "feet", "inch",
     "inches", "dm", "dbar"},
};

/* These are also words or symbols, so they count only alone or as in time_h, t/h, (h) or [h]. */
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
    const bool has_own_unit = quantity == TIME
                                  ? has_word(heading, "s", NULL)
                                  : has_word(heading, "m", NULL) || ob_span_has(heading, "in met");
    for (const char *const *unit = short_units[quantity]; *unit && !has_own_unit; unit++)
        if (has_word(heading, *unit, quantity == TIME ? "([_/" : "([") ||
            ob_span_is(heading, *unit))
            return *unit;
    return NULL;
}

/* As in "cm = 45", "day 3" or "5 cm": the unit is then that of a figure in a title. */
static bool stands_by_number(ob_span line, const char *unit)
{
    const size_t length = strlen(unit);
    for (const char *c = line.begin; c + length <= line.end; c++) {
        if (!ob_span_is((ob_span){c, c + length}, unit) || isalpha((unsigned char)c[length]) ||
            (c > line.begin && isalpha((unsigned char)c[-1])))
            continue;
        const ob_span before = ob_span_trim((ob_span){line.begin, c}, " ");
        const char *after = c + length + strspn(c + length, " =:)],;\t");
        if (!isdigit((unsigned char)*after) &&
            (ob_span_empty(before) || !isdigit((unsigned char)before.end[-1])))
            return false;
    }
    return true;
}

/* Beside a time of day, the date may stand in any other cell; the nearest before it comes first. */
static ob_iso_time moment_in(const ob_cells *cells, int column)
{
    char text[128];
    snprintf(text, sizeof text, "%.*s", OB_SPAN_ARGS(cells->cell[column]));
    ob_iso_time moment = ob_iso_time_parse(text);
    const int others = strchr(text, ':') ? cells->kept - 1 : 0;
    for (int back = 1; back <= others && moment.seconds == OB_NO_TIME; back++) {
        const ob_span date = cells->cell[(column - back + cells->kept) % cells->kept];
        snprintf(text, sizeof text, "%.*s %.*s", OB_SPAN_ARGS(date),
                 OB_SPAN_ARGS(cells->cell[column]));
        moment = ob_iso_time_parse(text);
    }
    return moment;
}

static bool has_date(const ob_cells *cells)
{
    return moment_in(cells, 0).seconds != OB_NO_TIME ||
           (cells->count > 2 && moment_in(cells, 1).seconds != OB_NO_TIME);
}

static bool is_date_time_level(const ob_cells *cells)
{
    return cells->count == 3 && moment_in(cells, 1).seconds != OB_NO_TIME &&
           isdigit((unsigned char)*cells->cell[0].begin) && ob_cell_is_number(cells->cell[2]);
}

/* Dates count from the first row's. */
static ob_status read_time(ob_table *table, reading *in, double *time, ob_error *error)
{
    const ob_span cell = table->cells.cell[in->column[TIME]];
    const ob_iso_time now = moment_in(&table->cells, in->column[TIME]);
    if (in->series->count == 0) {
        in->start = now;
        in->has_dates = now.seconds != OB_NO_TIME;
    }
    if (in->has_dates && in->dated_title.number)
        return OB_FAIL_AT(&in->dated_title, error,
                          "the date has no level that is a number; mend the line, or start it with "
                          "# to leave it out");
    if (!in->has_dates && !ob_span_has(cell, ":") && !ob_span_has(cell, "/"))
        return ob_table_number(table, in->column[TIME], "the time", time, error);
    if (!in->has_dates || now.seconds == OB_NO_TIME)
        return OB_FAIL_AT(&table->at, error,
                          "the time is '%.*s'; give every time in s, or every time as a date such "
                          "as 2024-03-31T12:00:00, with its year first",
                          OB_SPAN_ARGS(cell));
    if (now.has_zone != in->start.has_zone)
        return OB_FAIL_AT(&table->at, error, "give a time zone with every time or with none");
    *time = (double)(now.seconds - in->start.seconds) + (now.fraction - in->start.fraction);
    return OB_OK;
}

/* ABSENT unless just one column has such a heading. */
static int column_of(const ob_cells *cells, int quantity)
{
    int found = ABSENT, count = 0;
    for (int i = 0; i < cells->kept; i++) {
        bool is_named = false;
        for (const char *const *word = headings[quantity]; *word; word++)
            is_named |= has_word(cells->cell[i], *word, NULL);
        found = is_named ? i : found;
        count += is_named;
    }
    return count == 1 ? found : ABSENT;
}

/* In a line whose columns are not known: "Date,Time,Predicted (ft)" or "Heights in feet". */
static const char *stated_level_unit(ob_span line)
{
    for (const char *const *unit = other_units[LEVEL]; *unit; unit++) {
        char phrase[32];
        snprintf(phrase, sizeof phrase, " in %s", *unit);
        if (has_word(line, *unit, ob_span_has(line, phrase) ? NULL : "([_,;\t") &&
            !stands_by_number(line, *unit))
            return *unit;
    }
    return NULL;
}

static ob_status refuse_unit(const ob_table *table, const char *unit, ob_error *error)
{
    return unit ? OB_FAIL_AT(&table->at, error,
                             "the heading has the unit %s; give the time in s and the level in m",
                             unit)
                : OB_OK;
}

/* Two columns need no headings, but those that are there must not contradict what is assumed. */
static ob_status read_headings(ob_table *table, ob_table_line *kind, void *context, ob_error *error)
{
    reading *in = context;
    const ob_cells *cells = &table->cells;
    const int time = column_of(cells, TIME), level = column_of(cells, LEVEL);
    const bool is_pair = cells->count == QUANTITIES, has_blanks = cells->separator == ' ';
    const int column[QUANTITIES] = {is_pair ? time == 1 : time, is_pair ? time != 1 : level};
    if (is_date_time_level(cells) && !ob_line_is_comment(table->at.line))
        *kind = OB_TABLE_ROW;
    if (*kind != OB_TABLE_ROW && !ob_line_is_comment(table->at.line))
        in->dated_title = has_date(cells) ? table->at : (ob_cursor){0};
    if (*kind == OB_TABLE_ROW)
        return OB_OK;
    if (column[TIME] == ABSENT || column[LEVEL] == ABSENT || column[TIME] == column[LEVEL]) {
        if (!table->header.number || has_blanks || ob_line_is_comment(table->at.line))
            return refuse_unit(table, stated_level_unit(table->at.line), error);
        /* A row of units. */
        OB_TRY(refuse_unit(table, other_unit(cells->cell[in->column[TIME]], TIME), error));
        return refuse_unit(table, other_unit(cells->cell[in->column[LEVEL]], LEVEL), error);
    }
    for (int quantity = 0; quantity < QUANTITIES; quantity++) {
        const char *unit = other_unit(cells->cell[column[quantity]], quantity);
        if (!unit && has_blanks)
            unit = other_unit(ob_line_uncomment(table->at.line), quantity);
        if (unit &&
            ((time != ABSENT && level != ABSENT) || !stands_by_number(table->at.line, unit)))
            return refuse_unit(table, unit, error);
    }
    /* Words between blanks may be a sentence, and a row of units names nothing. */
    if (has_blanks ? is_pair && level == 0 && time == 1 : time != ABSENT) {
        memcpy(in->column, column, sizeof column);
        *kind = OB_TABLE_HEADER;
    }
    return OB_OK;
}

static ob_status read_sample(ob_table *table, void *context, ob_error *error)
{
    reading *in = context;
    const ob_cursor *cursor = &table->at;
    ob_level_series *series = in->series;
    double *time = &series->times[series->count], *level = &series->levels[series->count];
    OB_TRY(read_time(table, in, time, error));
    OB_TRY(ob_table_number(table, in->column[LEVEL], "the level", level, error));
    if (fabs(*time) > OB_SHORE_MAX_TIME)
        return OB_FAIL_AT(cursor, error,
                          "the time is %.10g s; count it from the start of the run, up to %g s",
                          *time, OB_SHORE_MAX_TIME);
    if (fabs(*level) >= GAP_MARK)
        return OB_FAIL_AT(cursor, error,
                          "the level is %g m, and must be within %g m of still water; if it marks "
                          "a gap, delete the line",
                          *level, GAP_MARK);
    if (series->count++ > 0 && *time <= time[-1])
        return OB_FAIL_AT(cursor, error,
                          "the time %s from %.10g s to %.10g s; it must increase from line to line",
                          *time < time[-1] ? "runs backwards" : "stands still", time[-1], *time);
    return OB_OK;
}

static ob_status read_series(ob_cursor *cursor, void *context, ob_error *error)
{
    reading in = {{TIME, LEVEL}, .series = context};
    ob_table table = {.at = *cursor};
    OB_TRY(ob_table_find_rows(
        &table, read_headings, &in,
        "holds no numbers; write a line of time in s and level in m for each sample", error));
    if (is_date_time_level(&table.cells)) {
        in.column[TIME] = 1;
        in.column[LEVEL] = 2;
        table.width = table.cells.count;
    } else if (table.cells.count != QUANTITIES &&
               (!table.header.number || table.width == QUANTITIES))
        return OB_FAIL_AT(&table.at, error,
                          "%d values where 2 were expected; keep two columns or head two of them "
                          "time and level, and with decimal commas separate them by semicolons",
                          table.cells.count);
    const size_t rows = ob_table_count_rows(&table);
    OB_TRY(OB_ALLOCATE(in.series->times, rows, error));
    OB_TRY(OB_ALLOCATE(in.series->levels, rows, error));
    OB_TRY(ob_table_read_rows(&table, read_sample, &in, error));
    if (rows < 2)
        return OB_FAIL(error, OB_BAD_INPUT, "%s has one sample; a series needs at least two",
                       cursor->path);
    return OB_OK;
}

bool ob_series_seems_dated(const ob_level_series *series)
{
    const double first = series->times[0];
    return first >= FIRST_YEAR && series->times[series->count - 1] - first < first / 10;
}

ob_status ob_series_file_read(const char *path, ob_level_series *series, ob_error *error)
{
    *series = (ob_level_series){0};
    return ob_lines_read(path, read_series, series, error);
}
