#include "io/text/table.h"

#include <ctype.h>

/* A title may hold numbers too, as in "Gauge 3" or "Position,N,54.3". */
static bool looks_like_row(const ob_table *table)
{
    const ob_cells *cells = &table->cells;
    const bool second_is_number = ob_cell_is_number(cells->cell[1]);
    if (ob_line_is_comment(table->at.line))
        return false;
    if (ob_cell_is_number(cells->cell[0]))
        return true;
    if (cells->separator == ' ') /* "12:00 0.5" is a row with a fault */
        return second_is_number && isdigit((unsigned char)*cells->cell[0].begin) &&
               ob_cell_is_number(cells->cell[cells->kept - 1]);
    return second_is_number || (cells->count == table->width && ob_cells_hold_number(cells));
}

static ob_status check_comment(const ob_table *table, ob_error *error)
{
    const ob_span text = ob_line_uncomment(table->at.line);
    if (table->starts_with_name && text.begin[-1] == '#' && isdigit((unsigned char)*text.begin))
        return OB_FAIL_AT(&table->at, error,
                          "# starts a comment; take it out of the name, or put a blank after it "
                          "to leave the line out");
    return OB_OK;
}

ob_status ob_table_find_rows(ob_table *table, ob_table_top_reader *read, void *context,
                             const char *if_empty, ob_error *error)
{
    ob_cursor *at = &table->at;
    for (bool more = at->number > 0 || ob_cursor_next_line(at); more;
         more = ob_cursor_next_line(at)) {
        table->cells = ob_cells_of(at->line);
        ob_table_line kind = looks_like_row(table) ? OB_TABLE_ROW : OB_TABLE_TITLE;
        OB_TRY(read(table, &kind, context, error));
        if (kind == OB_TABLE_HEADER) {
            table->header = *at;
            table->width = table->cells.count;
        } else if (ob_line_is_comment(at->line)) {
            OB_TRY(check_comment(table, error));
        } else if (kind == OB_TABLE_ROW) {
            if (!table->separator)
                table->separator = table->cells.separator;
            if (!table->header.number)
                table->width = table->cells.count;
            return OB_OK;
        }
    }
    return OB_FAIL(error, OB_BAD_INPUT, "%s %s", at->path, if_empty);
}

size_t ob_table_count_rows(const ob_table *table)
{
    size_t count = 1;
    for (ob_cursor ahead = table->at; ob_cursor_next_line(&ahead);)
        count += !ob_line_is_comment(ahead.line);
    return count;
}

static bool has_open_quote(ob_span line)
{
    bool is_open = false;
    for (const char *c = line.begin; c < line.end; c++)
        is_open ^= *c == '"';
    return is_open;
}

static ob_status read_row(ob_table *table, ob_table_row_reader *read, void *context,
                          ob_error *error)
{
    ob_cells *cells = &table->cells;
    ob_cells_split(table->at.line, table->separator, cells);
    if (cells->count > table->width)
        return OB_FAIL_AT(&table->at, error, "the row has %d cells for %d columns: %s",
                          cells->count, table->width,
                          table->separator == ','
                              ? "decimal commas need semicolons between the columns"
                              : "give every row the same columns");
    if (ob_span_is(cells->cell[0], "total") || ob_span_is(cells->cell[0], "sum"))
        return OB_FAIL_AT(&table->at, error, "a row of totals is no part of the data; remove it");
    const ob_status status = read(table, context, error);
    if (status == OB_BAD_INPUT && has_open_quote(table->at.line))
        return OB_FAIL_AT(&table->at, error, "a quote is not closed; close it, or remove it");
    return status;
}

ob_status ob_table_read_rows(ob_table *table, ob_table_row_reader *read, void *context,
                             ob_error *error)
{
    do
        OB_TRY(ob_line_is_comment(table->at.line) ? check_comment(table, error)
                                                  : read_row(table, read, context, error));
    while (ob_cursor_next_line(&table->at));
    return OB_OK;
}

ob_status ob_table_number(ob_table *table, int column, const char *what, double *value,
                          ob_error *error)
{
    return ob_cursor_number(&table->at, table->cells.cell[column], what, value, error);
}
