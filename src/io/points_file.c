#include "io/points_file.h"

#include "core/memory.h"
#include "core/number.h"
#include "core/text.h"
#include "io/text/table.h"

#include <ctype.h>
#include <math.h>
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
    if (list->count == OB_MAX_PROBES)
        return OB_FAIL(error, OB_BAD_INPUT, "too many points; give up to %d", OB_MAX_PROBES);
    if (!list->xyz)
        OB_TRY(OB_ALLOCATE(list->xyz, OB_MAX_PROBES, error));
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
    int column[AXES];
    ob_cursor title; /* the last line of words that might be a header */
    ob_point_list *list;
} reading;

static ob_span without_brackets(ob_span unit)
{
    return ob_span_trim(unit, " _/()[]");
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
static bool reads_as_sentence(const ob_cells *words, const int column[AXES])
{
    static const char *const labels[] = {"name", "id", "no", "point", "label", "station", "gauge"};
    const int other = 0 + 1 + 2 - column[X] - column[Y];
    if (words->separator != ' ' || words->count != AXES || column[Z] != ABSENT || other == Z)
        return false;
    for (int i = 0; i < OB_COUNT(labels); i++)
        if (ob_span_is(words->cell[other], labels[i]))
            return false;
    return true;
}

/* A header names both x and y. */
static ob_status read_header(ob_table *table, ob_table_line *kind, reading *in, ob_error *error)
{
    const ob_cells *cells = &table->cells;
    int column[AXES] = {ABSENT, ABSENT, ABSENT};
    const ob_span *doubtful = NULL;
    for (int i = 0; i < cells->kept; i++) {
        ob_span unit;
        const int axis = axis_of(cells->cell[i], &unit);
        if (axis == ABSENT ? ob_span_starts(cells->cell[i], "depth")
                           : !is_metres(unit) || column[axis] != ABSENT)
            doubtful = &cells->cell[i];
        if (axis != ABSENT)
            column[axis] = i;
    }
    if (column[X] == ABSENT || column[Y] == ABSENT)
        return OB_OK;
    if (reads_as_sentence(cells, column))
        return OB_FAIL_AT(&table->at, error,
                          "this line may be a title or a header; remove it, or name the columns "
                          "as in name,x,y");
    if (doubtful)
        return OB_FAIL_AT(&table->at, error,
                          "the column '%.*s' is not understood; give x, y and z once each and in "
                          "m, with z negative below the surface",
                          OB_SPAN_ARGS(*doubtful));
    *kind = OB_TABLE_HEADER;
    memcpy(in->column, column, sizeof column);
    table->starts_with_name = column[X] != 0 && column[Y] != 0 && column[Z] != 0;
    /* Names may hold other separators. A commented header may have one of its own. */
    if (!ob_line_is_comment(table->at.line))
        table->separator = cells->separator;
    return OB_OK;
}

/* A row of units or a rule of dashes. */
static bool is_under_header(const ob_table *table, const int column[AXES])
{
    ob_cells cells = table->cells;
    if (table->separator)
        ob_cells_split(table->at.line, table->separator, &cells);
    for (int axis = 0; axis < AXES; axis++)
        if (column[axis] != ABSENT && !is_metres(without_brackets(cells.cell[column[axis]])) &&
            !ob_span_empty(ob_span_trim(cells.cell[column[axis]], "-=:")))
            return false;
    return !ob_span_empty(cells.cell[column[X]]) && !ob_cells_hold_number(&cells);
}

/* Below a header nothing is taken for a title, since a damaged first row would be lost that way. */
static ob_status read_top(ob_table *table, ob_table_line *kind, void *context, ob_error *error)
{
    reading *in = context;
    const bool is_comment = ob_line_is_comment(table->at.line);
    if (*kind == OB_TABLE_TITLE && !(is_comment && table->separator))
        OB_TRY(read_header(table, kind, in, error));
    if (*kind != OB_TABLE_TITLE || is_comment)
        return OB_OK;
    if (table->header.number && !is_under_header(table, in->column))
        *kind = OB_TABLE_ROW;
    if (table->cells.count >= 2)
        in->title = table->at;
    return OB_OK;
}

static ob_status read_point(ob_table *table, void *context, ob_error *error)
{
    const reading *in = context;
    double xyz[AXES] = {0};
    for (int axis = 0; axis < AXES; axis++)
        if (in->column[axis] != ABSENT && in->column[axis] < table->width)
            OB_TRY(
                ob_table_number(table, in->column[axis], axis_names[axis][0], &xyz[axis], error));
    const ob_status status = add_point(in->list, xyz, error);
    if (status != OB_OK)
        ob_cursor_locate(&table->at, error);
    return status;
}

static ob_status read_points(ob_cursor *cursor, void *context, ob_error *error)
{
    reading in = {{X, Y, Z}, .list = context};
    ob_table table = {.at = *cursor};
    OB_TRY(ob_table_find_rows(&table, read_top, &in,
                              "holds no points; write a line of x,y for each", error));
    if (!table.header.number &&
        (table.width < 2 || table.width > AXES ||
         (in.title.path && ob_cells_of(in.title.line).separator == table.separator)))
        return OB_FAIL_AT(in.title.path ? &in.title : &table.at, error,
                          "the columns are not clear; give x, y and perhaps z, in m, or a "
                          "header that has those names");
    return ob_table_read_rows(&table, read_point, &in, error);
}

ob_status ob_points_file_read(const char *path, ob_point_list *list, ob_error *error)
{
    return ob_lines_read(path, read_points, list, error);
}
