#include "io/spectra/csv_labels.h"
#include "io/spectra/formats.h"

#include <math.h>

#define HEADER_EXAMPLE "'frequency (Hz),density (m2/Hz)'"

static void split_labels(ob_span line, ob_csv_cells *cells)
{
    line = ob_csv_uncomment(line);
    ob_csv_split(line, ob_csv_separator(line), cells);
}

static int kept(const ob_csv_cells *cells)
{
    return cells->count < OB_CSV_MAX_CELLS ? cells->count : OB_CSV_MAX_CELLS;
}

static ob_csv_label read_name(ob_span name)
{
    return ob_csv_read_label(name, (ob_span){name.end, name.end});
}

bool ob_csv_is_header(ob_span line)
{
    bool named[OB_CSV_ROLES + 1] = {0};
    ob_csv_cells cells;
    split_labels(line, &cells);
    for (int i = 0; i < kept(&cells); i++)
        named[read_name(cells.cell[i]).role] = true;
    return named[OB_CSV_FREQUENCY] && named[OB_CSV_DENSITY];
}

static bool has_number(ob_span line)
{
    double value = 0;
    ob_csv_cells cells;
    split_labels(line, &cells);
    for (int i = 0; i < kept(&cells); i++)
        if (ob_span_number(cells.cell[i], &value))
            return true;
    return false;
}

/* A title may start with a year or a station, but hardly with a fraction. */
static bool is_bare_row(ob_span line)
{
    double first = 0, second = 0;
    ob_csv_cells cells;
    ob_csv_split(line, ob_csv_separator(line), &cells);
    return ob_span_number(cells.cell[0], &first) &&
           (first < 1 || ob_span_number(cells.cell[1], &second));
}

bool ob_csv_starts(const ob_cursor *line)
{
    if (!ob_csv_is_header(line->line))
        return is_bare_row(line->line);
    /* A title may speak of frequency and density too; then the real header follows it. */
    ob_cursor next = *line;
    while (ob_cursor_next_line(&next) && next.line.end - line->line.end < OB_MAX_TITLE_BYTES) {
        if (ob_csv_is_header(next.line) || ob_ndbc_starts(&next) || ob_swan_starts(&next))
            return false;
        if (!ob_csv_is_comment(next.line) && has_number(next.line) &&
            (is_bare_row(next.line) || ob_csv_separator(next.line) != ' '))
            break;
    }
    return true;
}

/* The line above the numbers must not be a header that went unrecognised. */
static ob_status assume_columns(const ob_cursor *cursor, ob_csv_columns *columns, ob_error *error)
{
    ob_csv_cells row, above;
    columns->separator = ob_csv_separator(cursor->line);
    ob_csv_split(cursor->line, columns->separator, &row);
    split_labels(cursor->previous, &above);
    const ob_csv_label first = read_name(above.cell[0]);
    if ((above.count == row.count && !ob_csv_is_comment(cursor->previous) &&
         ob_csv_separator(cursor->previous) == columns->separator) ||
        (first.exact && (first.is_period || first.scale < 1)) ||
        ob_span_has(cursor->previous, "rad/"))
        return OB_FAIL_AT(cursor, error,
                          "the line above, '%.*s', does not name a frequency and a density: write "
                          "a header such as " HEADER_EXAMPLE,
                          OB_SPAN_ARGS(cursor->previous));
    if (row.count > OB_CSV_SPREAD)
        return OB_FAIL_AT(cursor, error,
                          "%d columns need a header, such as " HEADER_EXAMPLE
                          " or NDBC's; decimal commas need semicolons between the columns",
                          row.count);
    columns->count = row.count;
    for (int role = 0; role < OB_CSV_ROLES; role++) {
        columns->position[role] = role <= OB_CSV_DENSITY || role < row.count ? role : -1;
        columns->scale[role] = 1;
    }
    return OB_OK;
}

static ob_status assign_roles(const ob_cursor *header, const ob_csv_cells *names,
                              const ob_csv_cells *units, ob_csv_label chosen[OB_CSV_ROLES],
                              ob_csv_columns *columns, ob_error *error)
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

static void warn_of_unused(const ob_cursor *header, const ob_csv_cells *names,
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

static ob_status next_data_line(ob_cursor *cursor, ob_error *error)
{
    if (!ob_csv_next_line(cursor))
        return OB_FAIL_AT(cursor, error, "no rows follow the header");
    return OB_OK;
}

ob_status ob_csv_read_columns(ob_cursor *cursor, const ob_warnings *warnings,
                              ob_csv_columns *columns, ob_error *error)
{
    const ob_cursor header = *cursor;
    columns->has_header = ob_csv_is_header(header.line);
    if (!columns->has_header)
        return assume_columns(cursor, columns, error);
    ob_csv_label chosen[OB_CSV_ROLES] = {0};
    ob_csv_cells names, units;
    split_labels(header.line, &names);
    if (names.count > OB_CSV_MAX_CELLS)
        return OB_FAIL_AT(cursor, error, "a table may have at most %d columns", OB_CSV_MAX_CELLS);

    /* A row of units may follow, even as a comment. */
    ob_cursor below = header;
    const bool has_units = ob_cursor_next_line(&below) && !has_number(below.line) &&
                           (!ob_csv_is_comment(below.line) || ob_span_has(below.line, "m2") ||
                            ob_span_has(below.line, "rad"));
    split_labels(has_units ? below.line : (ob_span){header.line.end, header.line.end}, &units);
    *cursor = has_units ? below : header;
    OB_TRY(assign_roles(&header, &names, &units, chosen, columns, error));
    OB_TRY(settle_units(&header, chosen, columns, error));
    OB_TRY(next_data_line(cursor, error));
    columns->count = names.count;
    columns->separator = ob_csv_separator(cursor->line);
    warn_of_unused(&header, &names, columns, warnings);
    return OB_OK;
}
