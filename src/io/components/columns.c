#include "io/components/columns.h"

#include "core/memory.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#define HEADER_HELP                                                                                \
    "name the columns omega, frequency_hz or period; amplitude or height; heading or from; and "   \
    "phase"

typedef enum { RATE, TIME, LENGTH, ANGLE } dimension;

typedef struct {
    const char *name;
    int role;
    dimension kind;
    double scale;
    const char *doubt; /* why the bare name will do only in a .Comp */
} label;

static const char which_rate[] = "may be in Hz or rad/s; call it frequency_hz or omega";
static const char which_way[] = "may mean either way; call it heading (going to, anticlockwise "
                                "from +x) or from (coming from, clockwise from north)";

/* A name stands before the shorter ones that it starts with. */
static const label labels[] = {
    {"omega", OB_WAVE_OMEGA, RATE, 1, NULL},
    {"angular frequency", OB_WAVE_OMEGA, RATE, 1, NULL},
    {"frequency", OB_WAVE_OMEGA, RATE, 1, which_rate},
    {"freq", OB_WAVE_OMEGA, RATE, 1, which_rate},
    {"period", OB_WAVE_OMEGA, TIME, 1, NULL},
    {"amplitude", OB_WAVE_AMPLITUDE, LENGTH, 1, NULL},
    {"amp", OB_WAVE_AMPLITUDE, LENGTH, 1, NULL},
    {"height", OB_WAVE_AMPLITUDE, LENGTH, 0.5, NULL},
    {"heading", OB_WAVE_HEADING, ANGLE, 1, NULL},
    {"from", OB_WAVE_HEADING, ANGLE, 1, NULL},
    {"direction", OB_WAVE_HEADING, ANGLE, 1, which_way},
    {"dir", OB_WAVE_HEADING, ANGLE, 1, which_way},
    {"phase", OB_WAVE_PHASE, ANGLE, 1, NULL},
};

static const struct {
    const char *name;
    dimension kind;
    double scale;
} units[] = {
    {"rad/s", RATE, 1},
    {"rad/sec", RATE, 1},
    {"rad s-1", RATE, 1},
    {"hz", RATE, 2 * M_PI},
    {"s", TIME, 1},
    {"sec", TIME, 1},
    {"seconds", TIME, 1},
    {"m", LENGTH, 1},
    {"metres", LENGTH, 1},
    {"meters", LENGTH, 1},
    {"deg", ANGLE, 1},
    {"degree", ANGLE, 1},
    {"degrees", ANGLE, 1},
    {"\xC2\xB0", ANGLE, 1},
    {"rad", ANGLE, 180 / M_PI},
    {"radians", ANGLE, 180 / M_PI},
};

/* Takes `name` off the front of `text`. Words may be joined in any way, or not at all. */
static bool take(ob_span *text, const char *name)
{
    const char *c = text->begin;
    for (; *name; name++) {
        while (c < text->end && strchr(" _-/", *c))
            c++;
        if (!strchr(" -/", *name) && (c == text->end || tolower((unsigned char)*c++) != *name))
            return false;
    }
    text->begin = c;
    return true;
}

static ob_span bare(ob_span text)
{
    return ob_span_trim(text, " _/()[]");
}

/* NAN for a unit that is not known, or not of this kind. */
static double unit_scale(ob_span unit, dimension kind)
{
    for (int i = 0; i < OB_COUNT(units); i++) {
        ob_span rest = unit;
        if (units[i].kind == kind && take(&rest, units[i].name) && ob_span_empty(rest))
            return units[i].scale;
    }
    return NAN;
}

static const label *label_of(ob_span heading, ob_span *unit)
{
    take(&heading, "wave");
    for (int i = 0; i < OB_COUNT(labels); i++) {
        *unit = heading;
        if (take(unit, labels[i].name) &&
            (ob_span_empty(*unit) || !isalnum((unsigned char)*unit->begin))) {
            *unit = bare(*unit);
            return &labels[i];
        }
    }
    return NULL;
}

typedef struct {
    const label *label;
    int position;
    ob_span unit, unit_below; /* in the heading, and in a row of units */
} heading;

typedef struct {
    heading headings[OB_WAVE_ROLES];
    bool tells_of_comp;    /* in a title */
    ob_cursor other_units; /* a title that tells of them; its line number is 0 without one */
} reading;

static bool starts_with_word(const ob_cells *cells, const char *word)
{
    for (int i = 0; i < cells->kept; i++)
        if (ob_span_starts(cells->cell[i], word))
            return true;
    return false;
}

/* Its rows would pass for a .Comp's. */
static bool tells_of_other_units(const ob_table *table)
{
    const ob_span title = table->at.line;
    const bool has_periods = (ob_span_has(title, "period") || ob_span_has(title, "(s)")) &&
                             !ob_cells_hold_number(&table->cells);
    return ob_span_has(title, "SEAFileGenerator") || ob_span_has(title, "(hz)") ||
           ob_span_has(title, "(rad)") ||
           (ob_span_has(title, "phase") &&
            (ob_span_has(title, "hz") || has_periods ||
             (ob_span_has(title, "amplitude") && !ob_span_has(title, "height"))));
}

static bool tells_of_comp(ob_span title)
{
    return ob_span_has(title, "OpenFAST") || ob_span_has(title, "SeaState") ||
           (ob_span_has(title, "rad/s") && ob_span_has(title, "height"));
}

static ob_status read_header(ob_table *table, ob_table_line *kind, reading *in, ob_error *error)
{
    const ob_cells *cells = &table->cells;
    heading found[OB_WAVE_ROLES] = {0};
    int named = 0, roles = 0;
    for (int i = 0; i < cells->kept; i++) {
        ob_span unit;
        const label *known = label_of(cells->cell[i], &unit);
        if (known) {
            named++;
            roles += !found[known->role].label;
            found[known->role] = (heading){.label = known, .position = i, .unit = unit};
        }
    }
    /* Between blanks, other words make it a sentence or headings of several words. */
    const bool is_prose = cells->separator == ' ' && cells->count > named + 1;
    if (roles < 2 || is_prose || ob_cells_hold_number(cells)) {
        if (tells_of_other_units(table))
            in->other_units = table->at;
        return OB_OK;
    }
    if (starts_with_word(cells, "kx"))
        return OB_FAIL_AT(&table->at, error,
                          "a list with kx and ky has another sign of phase; use a file from "
                          "--write-components");
    if (roles < OB_WAVE_ROLES || named > roles)
        return OB_FAIL_AT(&table->at, error, "a column is missing or given twice; " HEADER_HELP);
    *kind = OB_TABLE_HEADER;
    memcpy(in->headings, found, sizeof found);
    return OB_OK;
}

/* True for a row of units or a rule of dashes. */
static bool read_under_header(const ob_table *table, reading *in)
{
    ob_cells cells = table->cells;
    ob_cursor words = table->at;
    words.rest = ob_line_uncomment(words.line);
    if (cells.separator == ' ') /* which would keep "(m) (deg)" in one cell */
        for (int i = 0; i < OB_MAX_CELLS; i++)
            cells.cell[i] = ob_cursor_word(&words);
    if (ob_span_empty(ob_span_trim(table->at.line, "-=:|+,; \t")))
        return true;
    bool any_known = false;
    for (int role = 0; role < OB_WAVE_ROLES; role++) {
        const heading *column = &in->headings[role];
        any_known |= !isnan(unit_scale(bare(cells.cell[column->position]), column->label->kind));
    }
    if (!any_known || ob_cells_hold_number(&cells))
        return false;
    for (int role = 0; role < OB_WAVE_ROLES; role++)
        in->headings[role].unit_below = bare(cells.cell[in->headings[role].position]);
    return true;
}

/* A .Comp's first line is free text, such as "129 waves", but "***** 3 30 0" is a damaged row. */
static ob_table_line judge_by_numbers(const ob_table *table, ob_table_line usual)
{
    int numbers = 0;
    for (int i = 0; i < table->cells.kept; i++)
        numbers += ob_cell_is_number(table->cells.cell[i]);
    const int words = table->cells.kept - numbers;
    if (numbers == OB_WAVE_ROLES - 1 && words == 1)
        return OB_TABLE_ROW;
    const bool is_text = words > 0 && (numbers < 2 || words >= numbers);
    return table->at.number == 1 && is_text ? OB_TABLE_TITLE : usual;
}

/* Below a header nothing is taken for a title, since a damaged first row would be lost that way. */
static ob_status read_top(ob_table *table, ob_table_line *kind, void *context, ob_error *error)
{
    reading *in = context;
    if (table->header.number && read_under_header(table, in)) {
        *kind = OB_TABLE_TITLE;
        return OB_OK;
    }
    if (table->header.number && !ob_line_is_comment(table->header.line)) {
        *kind = OB_TABLE_ROW;
        return OB_OK;
    }
    *kind = judge_by_numbers(table, *kind);
    in->tells_of_comp |= tells_of_comp(table->at.line);
    return *kind == OB_TABLE_TITLE ? read_header(table, kind, in, error) : OB_OK;
}

static ob_status settle(const ob_table *table, const heading *given, bool is_comp,
                        ob_wave_column *column, ob_error *error)
{
    const label *known = given->label;
    const ob_span unit = ob_span_empty(given->unit_below) ? given->unit : given->unit_below;
    const bool has_unit = !ob_span_empty(unit);
    const double scale = has_unit ? unit_scale(unit, known->kind) : 1;
    if (isnan(scale))
        return OB_FAIL_AT(&table->header, error,
                          "'%.*s' is no known unit of %s; use rad/s, Hz, s, m, deg or rad",
                          OB_SPAN_ARGS(unit), known->name);
    if (!ob_span_empty(given->unit) && unit_scale(given->unit, known->kind) != scale)
        return OB_FAIL_AT(&table->header, error,
                          "%s is in '%.*s' here and in '%.*s' below; keep the right one",
                          known->name, OB_SPAN_ARGS(given->unit), OB_SPAN_ARGS(unit));
    if (known->doubt && !is_comp && !(has_unit && known->kind == RATE))
        return OB_FAIL_AT(&table->header, error, "the column %s %s", known->name, known->doubt);
    *column = (ob_wave_column){.position = given->position,
                               .name = known->name,
                               .scale = scale * known->scale,
                               .has_unit = has_unit || is_comp,
                               .is_period = known->kind == TIME,
                               .is_from = strcmp(known->name, "from") == 0};
    return OB_OK;
}

ob_status ob_wave_columns_read(ob_table *table, ob_wave_column columns[OB_WAVE_ROLES],
                               ob_error *error)
{
    static const ob_wave_column comp[OB_WAVE_ROLES] = {
        {.position = 0, .name = "omega", .scale = 1, .has_unit = true},
        {.position = 1, .name = "height", .scale = 0.5, .has_unit = true},
        {.position = 2, .name = "heading", .scale = 1, .has_unit = true},
        {.position = 3, .name = "phase", .scale = 1, .has_unit = true},
    };
    reading in = {0};
    OB_TRY(ob_table_find_rows(table, read_top, &in,
                              "holds no waves; write a line of omega, height, heading and phase "
                              "for each",
                              error));
    const char *path = table->at.path;
    const bool is_comp = ob_text_ends(path, ".Comp") || ob_text_ends(path, ".Comp.gz");
    if (in.other_units.number && (is_comp || !table->header.number))
        return OB_FAIL_AT(&in.other_units, error,
                          "these are not the columns of a .Comp; " HEADER_HELP);
    if (table->header.number) {
        for (int role = 0; role < OB_WAVE_ROLES; role++)
            OB_TRY(settle(table, &in.headings[role], is_comp, &columns[role], error));
        return OB_OK;
    }
    if (!is_comp && !in.tells_of_comp)
        return OB_FAIL_AT(&table->at, error,
                          "no header stands above this row; " HEADER_HELP
                          ". If it is SeaState's, end its name in .Comp");
    if (table->width != OB_WAVE_ROLES)
        return OB_FAIL_AT(&table->at, error,
                          "the row has %d cells, but a .Comp has omega, height, heading and phase",
                          table->width);
    memcpy(columns, comp, sizeof comp);
    return OB_OK;
}
