#include "io/spectra/csv_columns.h"

#include "core/memory.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define HEADER_EXAMPLE "'frequency (Hz),density (m2/Hz)'"

static ob_csv_label read_name(ob_span name)
{
    return ob_csv_read_label(name, (ob_span){name.end, name.end});
}

/* Whether the line names a frequency and a density. */
static bool is_header(const ob_cells *cells)
{
    bool named[OB_CSV_ROLES + 1] = {0};
    for (int i = 0; i < cells->kept; i++)
        named[read_name(cells->cell[i]).role] = true;
    return named[OB_CSV_FREQUENCY] && named[OB_CSV_DENSITY];
}

/* A title may start with a year or a station, but hardly with a fraction. */
static bool is_bare_row(const ob_cells *cells)
{
    double first = 0;
    return ob_span_number(cells->cell[0], &first) &&
           (first < 1 || ob_cell_is_number(cells->cell[1]));
}

bool ob_csv_starts(const ob_cursor *line)
{
    ob_cells cells = ob_cells_of(line->line);
    if (!is_header(&cells))
        return !ob_line_is_comment(line->line) && is_bare_row(&cells);
    /* A title may speak of frequency and density too; then the real header follows it. */
    ob_cursor next = *line;
    while (ob_cursor_next_line(&next) && next.line.end - line->line.end < OB_MAX_TITLE_BYTES) {
        cells = ob_cells_of(next.line);
        if (is_header(&cells) || ob_ndbc_starts(&next) || ob_swan_starts(&next))
            return false;
        if (!ob_line_is_comment(next.line) && ob_cells_hold_number(&cells) &&
            (is_bare_row(&cells) || cells.separator != ' '))
            break;
    }
    return true;
}

/* The line above the numbers must not be a header that went unrecognised. */
static ob_status assume_columns(const ob_table *table, ob_csv_columns *columns, ob_error *error)
{
    const ob_cursor *cursor = &table->at;
    const ob_cells above = ob_cells_of(cursor->previous);
    const ob_csv_label first = read_name(above.cell[0]);
    if ((above.count == table->width && !ob_line_is_comment(cursor->previous) &&
         above.separator == table->separator) ||
        (first.exact && (first.is_period || first.scale < 1)) ||
        ob_span_has(cursor->previous, "rad/"))
        return OB_FAIL_AT(cursor, error,
                          "the line above, '%.*s', does not name a frequency and a density: write "
                          "a header such as " HEADER_EXAMPLE,
                          OB_SPAN_ARGS(cursor->previous));
    if (table->width > OB_CSV_SPREAD)
        return OB_FAIL_AT(cursor, error,
                          "%d columns need a header, such as " HEADER_EXAMPLE
                          " or NDBC's; decimal commas need semicolons between the columns",
                          table->width);
    for (int role = 0; role < OB_CSV_ROLES; role++) {
        columns->position[role] = role <= OB_CSV_DENSITY || role < table->width ? role : -1;
        columns->scale[role] = 1;
    }
    return OB_OK;
}

static ob_status assign_roles(const ob_cursor *header, const ob_cells *names, const ob_cells *units,
                              ob_csv_label chosen[OB_CSV_ROLES], ob_csv_columns *columns,
                              ob_error *error)
{
    for (int role = 0; role < OB_CSV_ROLES; role++) {
        int *position = &columns->position[role];
        *position = -1;
        for (int i = 0; i < names->count; i++) {
            const ob_csv_label label = ob_csv_read_label(names->cell[i], units->cell[i]);
            if (label.role != role)
                continue;
            /* Tables often give the period beside the frequency. */
            const int rank = label.exact * (2 - label.is_period);
            const int best = chosen[role].exact * (2 - chosen[role].is_period);
            if (rank > 0 && rank == best &&
                (role != OB_CSV_FREQUENCY || label.scale == chosen[role].scale))
                return OB_FAIL_AT(header, error, "'%.*s' and '%.*s' name the same thing: keep one",
                                  OB_SPAN_ARGS(names->cell[*position]),
                                  OB_SPAN_ARGS(names->cell[i]));
            if (*position < 0 || rank > best) {
                *position = i;
                chosen[role] = label;
            }
        }
        if (*position >= 0 && !chosen[role].exact)
            return OB_FAIL_AT(header, error,
                              "the column '%.*s%s%.*s' has an unknown name or unit: use %s",
                              OB_SPAN_ARGS(names->cell[*position]), units->count ? " " : "",
                              OB_SPAN_ARGS(units->cell[*position]), ob_csv_role_help(role));
        if (*position < 0 && role <= OB_CSV_DENSITY)
            return OB_FAIL_AT(header, error, "no column is named %s", ob_csv_role_help(role));
        columns->scale[role] = chosen[role].scale;
    }
    return OB_OK;
}

static ob_status settle_units(const ob_cursor *header, const ob_csv_label chosen[OB_CSV_ROLES],
                              ob_csv_columns *columns, ob_error *error)
{
    const ob_csv_label *frequency = &chosen[OB_CSV_FREQUENCY], *density = &chosen[OB_CSV_DENSITY];
    columns->is_period = frequency->is_period;
    columns->density = density->density;
    if (!frequency->has_unit && frequency->scale == 1 && ob_span_has(header->previous, "rad/"))
        return OB_FAIL_AT(header, error,
                          "the line above speaks of rad/s: put the frequency's unit "
                          "in the header, as in " HEADER_EXAMPLE);
    if (isnan(density->scale) && frequency->is_period)
        return OB_FAIL_AT(header, error,
                          "against a period, the density must state its unit: use %s",
                          ob_csv_role_help(OB_CSV_DENSITY));
    if (isnan(density->scale))
        columns->scale[OB_CSV_DENSITY] = 1 / frequency->scale;
    if (columns->position[OB_CSV_DIRECTION] < 0 &&
        (density->density == OB_CSV_PER_DIRECTION || columns->position[OB_CSV_SPREAD] >= 0))
        return OB_FAIL_AT(header, error,
                          "a spread or a density per direction needs a column named %s",
                          ob_csv_role_help(OB_CSV_DIRECTION));
    return OB_OK;
}

/* A density without a unit of its own is taken to be in square metres. */
static ob_status check_titles(const ob_table *table, const ob_reading *reading, ob_error *error)
{
    static const char *const lengths[] = {"cm", "mm", "ft"};
    static const char *const squares[] = {"2", "^2", "**2", "\u00B2"};
    const ob_span titles = {reading->text, table->at.line.begin};
    for (int i = 0; i < OB_COUNT(lengths) * OB_COUNT(squares); i++) {
        for (const char *after = "/ "; *after; after++) {
            char unit[16];
            snprintf(unit, sizeof unit, "%s%s%c", lengths[i / OB_COUNT(squares)],
                     squares[i % OB_COUNT(squares)], *after);
            if (ob_span_has(titles, unit))
                return OB_FAIL_AT(&table->at, error,
                                  "a line above speaks of %.*s: give the density in m2, under a "
                                  "header such as " HEADER_EXAMPLE,
                                  (int)strlen(unit) - 1, unit);
        }
    }
    return OB_OK;
}

static void warn_of_unused(const ob_cursor *header, const ob_cells *names,
                           const ob_csv_columns *columns, const ob_warnings *warnings)
{
    for (int i = 0; i < names->count; i++) {
        bool used = ob_span_empty(names->cell[i]);
        for (int role = 0; role < OB_CSV_ROLES; role++)
            used = used || columns->position[role] == i;
        if (!used)
            ob_warn(warnings, "%s:%d: the column '%.*s' is not used", header->path, header->number,
                    OB_SPAN_ARGS(names->cell[i]));
    }
}

/* The first line is the header or a row. A row of units may follow a header, even as a comment. */
static ob_status read_top(ob_table *table, ob_table_line *kind, void *units, ob_error *error)
{
    const ob_span line = table->at.line;
    *kind = !table->header.number && is_header(&table->cells) ? OB_TABLE_HEADER : OB_TABLE_ROW;
    if (*kind == OB_TABLE_HEADER && table->cells.count > OB_MAX_CELLS)
        return OB_FAIL_AT(&table->at, error, "a table may have at most %d columns", OB_MAX_CELLS);
    if (table->at.previous.begin == table->header.line.begin &&
        !ob_cells_hold_number(&table->cells) &&
        (!ob_line_is_comment(line) || ob_span_has(line, "m2") || ob_span_has(line, "rad"))) {
        *(ob_cells *)units = table->cells;
        *kind = OB_TABLE_TITLE;
    }
    return OB_OK;
}

ob_status ob_csv_read_columns(ob_table *table, const ob_reading *reading, ob_csv_columns *columns,
                              ob_error *error)
{
    ob_cells units = ob_cells_of((ob_span){table->at.line.end, table->at.line.end});
    OB_TRY(
        ob_table_find_rows(table, read_top, &units, "has a header, but no rows follow it", error));
    if (!table->header.number) {
        OB_TRY(check_titles(table, reading, error));
        return assume_columns(table, columns, error);
    }
    ob_csv_label chosen[OB_CSV_ROLES] = {0};
    const ob_cells names = ob_cells_of(table->header.line);
    OB_TRY(assign_roles(&table->header, &names, &units, chosen, columns, error));
    if (!chosen[OB_CSV_DENSITY].has_unit)
        OB_TRY(check_titles(table, reading, error));
    OB_TRY(settle_units(&table->header, chosen, columns, error));
    warn_of_unused(&table->header, &names, columns, reading->warnings);
    return OB_OK;
}
