#include "io/points_file.h"

#include "core/memory.h"
#include "core/number.h"
#include "core/text.h"
#include "io/text/cells.h"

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
    int header_line; /* 0 without a header */
} columns;

static ob_span without_brackets(ob_span unit)
{
    while (!ob_span_empty(unit) && strchr(" _([/", *unit.begin))
        unit.begin++;
    while (!ob_span_empty(unit) && strchr(")]", unit.end[-1]))
        unit.end--;
    return unit;
}

/* Whether the heading is the name, perhaps with a unit after it. */
static bool is_named(ob_span heading, const char *name, ob_span *unit)
{
    if (!ob_span_starts(heading, name))
        return false;
    *unit = (ob_span){heading.begin + strlen(name), heading.end};
    if (!ob_span_empty(*unit) && isalnum((unsigned char)*unit->begin))
        return false;
    *unit = without_brackets(*unit);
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

/* Three words such as "east and north" would pass for a header over rows of x, y and z. */
static bool reads_as_sentence(const ob_csv_cells *words, const columns *named)
{
    static const char *const labels[] = {"name", "id", "no", "point", "label", "station", "gauge"};
    const int other = 0 + 1 + 2 - named->of_axis[X] - named->of_axis[Y];
    if (named->separator != ' ' || named->count != AXES || named->of_axis[Z] != ABSENT ||
        other == Z)
        return false;
    for (int i = 0; i < OB_COUNT(labels); i++)
        if (ob_span_is(words->cell[other], labels[i]))
            return false;
    return true;
}

/* Leaves `found` as it is unless the line names both x and y. */
static ob_status read_header(const ob_cursor *cursor, columns *found, ob_error *error)
{
    const ob_span line = ob_csv_uncomment(cursor->line);
    columns named = {ob_csv_separator(line), 0, {ABSENT, ABSENT, ABSENT}, cursor->number};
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
    if (reads_as_sentence(&cells, &named))
        return OB_FAIL_AT(cursor, error,
                          "this line may be a title or a header; remove it, or name the columns "
                          "as in name,x,y");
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

/* "#1,10,20" under a column of names is as likely a point as a comment. */
static ob_status check_comment(const ob_cursor *cursor, const columns *found, ob_error *error)
{
    const ob_span text = ob_csv_uncomment(cursor->line);
    const bool starts_with_name = found->header_line > 0 && found->of_axis[X] != 0 &&
                                  found->of_axis[Y] != 0 && found->of_axis[Z] != 0;
    if (starts_with_name && text.begin[-1] == '#' && isdigit((unsigned char)*text.begin))
        return OB_FAIL_AT(cursor, error,
                          "# starts a comment; take it out of the point's name, or put a blank "
                          "after it to leave the line out");
    return OB_OK;
}

/* A row of units or a rule of dashes. */
static bool is_under_header(ob_span line, const columns *found)
{
    ob_csv_cells cells;
    ob_csv_split(line, found->separator, &cells);
    for (int axis = 0; axis < AXES; axis++) {
        if (found->of_axis[axis] == ABSENT)
            continue;
        const ob_span cell = cells.cell[found->of_axis[axis]];
        if (!is_metres(without_brackets(cell)) && cell.begin + strspn(cell.begin, "-=:") < cell.end)
            return false;
    }
    return !ob_span_empty(cells.cell[found->of_axis[X]]) && !holds_number(&cells);
}

/* Moves past titles and the header, to the first row of values. Below a header nothing is taken for
 * a title, since a damaged first row would be lost that way. */
static ob_status find_columns(ob_cursor *cursor, columns *found, ob_error *error)
{
    ob_cursor text = {0};      /* the last line of words that might be a header */
    bool is_commented = false; /* the header, which then may have a separator of its own */
    while (ob_cursor_next_line(cursor)) {
        const char separator = ob_csv_separator(cursor->line);
        ob_csv_cells cells;
        ob_csv_split(cursor->line, separator, &cells);
        const bool is_comment = ob_csv_is_comment(cursor->line);
        const bool has_header = found->header_line > 0 && !is_commented;
        double ignored = 0;
        const bool is_text = is_comment || !holds_number(&cells) ||
                             (separator == ' ' && !ob_span_number(cells.cell[0], &ignored));
        if (is_text && !(is_comment && has_header))
            OB_TRY(read_header(cursor, found, error));
        if (found->header_line == cursor->number)
            is_commented = is_comment;
        else if (is_comment)
            OB_TRY(check_comment(cursor, found, error));
        if (is_comment || found->header_line == cursor->number)
            continue;
        if (found->header_line > 0) {
            if (is_commented)
                found->separator = separator;
            if (is_under_header(cursor->line, found))
                continue;
            return OB_OK;
        }
        if (is_text) {
            text = cells.count < 2 ? text : *cursor;
            continue;
        }
        if (cells.count < 2 || cells.count > AXES ||
            (text.path && ob_csv_separator(text.line) == separator))
            return OB_FAIL_AT(text.path ? &text : cursor, error,
                              "the columns are not clear; give x, y and perhaps z, in m, or a "
                              "header that has those names");
        *found = (columns){separator, cells.count, {X, Y, cells.count == AXES ? Z : ABSENT}, 0};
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
        OB_TRY(ob_csv_is_comment(cursor->line) ? check_comment(cursor, &found, error)
                                               : read_row(cursor, &found, list, error));
    while (ob_cursor_next_line(cursor));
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
