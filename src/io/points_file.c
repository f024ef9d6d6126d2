#include "io/points_file.h"

#include "core/memory.h"
#include "core/number.h"
#include "core/text.h"
#include "io/spectra/csv_cells.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { X, Y, Z, AXES, ABSENT = -1 };

static const char *const axis_names[AXES][4] = {
    {"x", "point_x", "easting", "east"},
    {"y", "point_y", "northing", "north"},
    {"z", "point_z", "level", "elevation"},
};

static ob_status add_point(ob_point_list *list, const double xyz[AXES], ob_error *error)
{
    for (int axis = 0; axis < AXES; axis++)
        if (fabs(xyz[axis]) > OB_MAX_COORDINATE)
            return OB_FAIL(error, OB_BAD_INPUT, "%s = %g m is too far; stay within %g m of 0",
                           axis_names[axis][0], xyz[axis], OB_MAX_COORDINATE);
    if (list->count == OB_MAX_POINTS)
        return OB_FAIL(error, OB_BAD_INPUT, "too many points; give up to %d", OB_MAX_POINTS);
    if (!list->xyz)
        OB_TRY(OB_ALLOCATE(list->xyz, OB_MAX_POINTS, error));
    memcpy(list->xyz[list->count++], xyz, sizeof *list->xyz);
    return OB_OK;
}

typedef struct {
    int count;
    double xyz[AXES];
} typed_point;

static ob_status take_coordinate(char *item, void *context, ob_error *error)
{
    typed_point *point = context;
    return ++point->count <= AXES ? ob_number_parse(item, &point->xyz[point->count - 1], error)
                                  : OB_OK;
}

ob_status ob_points_parse(const char *text, ob_point_list *list, ob_error *error)
{
    typed_point point = {0};
    OB_TRY(ob_text_split(text, ",", take_coordinate, &point, error));
    if (point.count < 2 || point.count > AXES)
        return OB_FAIL(error, OB_BAD_INPUT, "'%.80s' is no position; write X,Y or X,Y,Z in m",
                       text);
    return add_point(list, point.xyz, error);
}

typedef struct {
    char separator;
    int count;
    int of_axis[AXES];
    bool are_named;
} columns;

/* Whether the heading is the name, perhaps with a unit after it. */
static bool is_named(ob_span heading, const char *name, ob_span *unit)
{
    if (!ob_span_starts(heading, name))
        return false;
    *unit = (ob_span){heading.begin + strlen(name), heading.end};
    if (!ob_span_empty(*unit) && isalnum((unsigned char)*unit->begin))
        return false;
    while (!ob_span_empty(*unit) && strchr(" _([/", *unit->begin))
        unit->begin++;
    while (!ob_span_empty(*unit) && strchr(")]", unit->end[-1]))
        unit->end--;
    return true;
}

static int axis_of(ob_span heading, ob_span *unit)
{
    for (int axis = 0; axis < AXES; axis++)
        for (int i = 0; i < OB_COUNT(axis_names[axis]); i++)
            if (is_named(heading, axis_names[axis][i], unit))
                return axis;
    return ABSENT;
}

static bool is_metres(ob_span unit)
{
    return ob_span_empty(unit) || ob_span_is(unit, "m") || ob_span_starts(unit, "metre") ||
           ob_span_starts(unit, "meter");
}

/* Leaves `found` as it is unless the line names both x and y. */
static ob_status read_header(const ob_cursor *cursor, columns *found, ob_error *error)
{
    const ob_span line = ob_csv_uncomment(cursor->line);
    columns named = {ob_csv_separator(line), 0, {ABSENT, ABSENT, ABSENT}, true};
    ob_csv_cells cells;
    ob_csv_split(line, named.separator, &cells);
    named.count = cells.count;
    const ob_span *doubtful = NULL;
    for (int i = 0; i < cells.count && i < OB_CSV_MAX_CELLS; i++) {
        ob_span unit;
        const int axis = axis_of(cells.cell[i], &unit);
        if (axis == ABSENT ? ob_span_starts(cells.cell[i], "depth")
                           : !is_metres(unit) || named.of_axis[axis] != ABSENT)
            doubtful = &cells.cell[i];
        if (axis != ABSENT)
            named.of_axis[axis] = i;
    }
    if (named.of_axis[X] == ABSENT || named.of_axis[Y] == ABSENT)
        return OB_OK;
    if (doubtful)
        return OB_FAIL_AT(cursor, error,
                          "the column '%.*s' is not understood; give x, y and z once each and in "
                          "m, with z negative below the surface",
                          OB_SPAN_ARGS(*doubtful));
    *found = named;
    return OB_OK;
}

static ob_status read_row(ob_cursor *cursor, const columns *found, ob_point_list *list,
                          ob_error *error)
{
    ob_csv_cells cells;
    ob_csv_split(cursor->line, found->separator, &cells);
    if (cells.count > found->count)
        return OB_FAIL_AT(cursor, error,
                          "%d values where %d were expected; with decimal commas, separate the "
                          "columns by semicolons",
                          cells.count, found->count);
    if (ob_span_is(cells.cell[0], "total") || ob_span_is(cells.cell[0], "sum"))
        return OB_FAIL_AT(cursor, error, "a row of totals is no point; remove it");
    double xyz[AXES] = {0};
    for (int axis = 0; axis < AXES; axis++)
        if (found->of_axis[axis] != ABSENT)
            OB_TRY(ob_cursor_number(cursor, cells.cell[found->of_axis[axis]], axis_names[axis][0],
                                    &xyz[axis], error));
    const ob_status status = add_point(list, xyz, error);
    if (status != OB_OK)
        ob_cursor_locate(cursor, error);
    return status;
}

static bool holds_number(const ob_csv_cells *cells)
{
    double ignored = 0;
    for (int i = 0; i < cells->count && i < OB_CSV_MAX_CELLS; i++)
        if (ob_span_number(cells->cell[i], &ignored))
            return true;
    return false;
}

/* Moves past titles and the header, to the first row of values. */
static ob_status find_columns(ob_cursor *cursor, columns *found, ob_error *error)
{
    ob_cursor text = {0}; /* the last line of words that might be a header */
    while (ob_cursor_next_line(cursor)) {
        const char separator = ob_csv_separator(cursor->line);
        ob_csv_cells cells;
        ob_csv_split(cursor->line, separator, &cells);
        double ignored = 0;
        const bool is_comment = ob_csv_is_comment(cursor->line);
        const bool is_words = separator == ' ' && !ob_span_number(cells.cell[0], &ignored);
        if (is_comment || !holds_number(&cells) || (is_words && !found->are_named)) {
            OB_TRY(read_header(cursor, found, error));
            text = is_comment || cells.count < 2 ? text : *cursor;
            continue;
        }
        if (found->are_named) {
            found->separator =
                (char)(ob_csv_is_comment(cursor->previous) ? separator : found->separator);
            return OB_OK;
        }
        if (cells.count < 2 || cells.count > AXES ||
            (text.path && ob_csv_separator(text.line) == separator))
            return OB_FAIL_AT(text.path ? &text : cursor, error,
                              "the columns are not clear; give x, y and perhaps z, in m, or a "
                              "header that has those names");
        *found = (columns){separator, cells.count, {X, Y, cells.count == AXES ? Z : ABSENT}, false};
        return OB_OK;
    }
    return OB_FAIL(error, OB_BAD_INPUT, "%s holds no points; write a line of x,y for each",
                   cursor->path);
}

static ob_status read_rows(ob_cursor *cursor, ob_point_list *list, ob_error *error)
{
    columns found = {0};
    OB_TRY(find_columns(cursor, &found, error));
    do
        OB_TRY(read_row(cursor, &found, list, error));
    while (ob_csv_next_line(cursor));
    return OB_OK;
}

ob_status ob_points_file_read(const char *path, ob_point_list *list, ob_error *error)
{
    char *text = NULL;
    ob_cursor cursor;
    ob_status status = ob_text_load(path, &text, &cursor, error);
    if (status == OB_OK)
        status = read_rows(&cursor, list, error);
    free(text);
    return status;
}
