#include "models/shore/benchmarks/data.h"

#include "io/text/cells.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool shore_data_find(const char *folder, const char *name, char path[PATH_MAX])
{
    for (const char *rest = folder ? name : NULL; rest;) {
        snprintf(path, PATH_MAX, "%s/%s", folder, rest);
        if (access(path, R_OK) == 0)
            return true;
        rest = strchr(rest, '/');
        rest = rest ? rest + 1 : NULL;
    }
    return false;
}

/* Above the first row, a line is a damaged one if it starts like a number or lacks only one. */
static bool is_heading(ob_cursor line, int columns)
{
    const ob_span first = ob_span_trim(ob_cursor_peek(&line), "+-.");
    int numbers = 0;
    while (!ob_span_empty(ob_cursor_peek(&line)))
        numbers += ob_cell_is_number(ob_cursor_word(&line));
    return numbers < columns - 1 && !isdigit((unsigned char)*first.begin);
}

/* Only the table of profiles, which is the widest, has gaps: its dry land is NaN. */
static bool read_value(ob_span word, const shore_data_table *table, bool is_level, double *value)
{
    const bool may_be_dry = is_level && table->columns == SHORE_MAX_DATA_COLUMNS;
    return ob_span_number(word, value) && (isfinite(*value) || (may_be_dry && isnan(*value)));
}

static ob_status read_rows(ob_cursor *cursor, void *context, ob_error *error)
{
    shore_data_table *table = context;
    while (ob_cursor_next_line(cursor)) {
        if (ob_line_is_comment(cursor->line) ||
            (table->count == 0 && is_heading(*cursor, table->columns)))
            continue;
        double row[SHORE_MAX_DATA_COLUMNS] = {0};
        int found = 0;
        for (ob_span word = ob_cursor_word(cursor);
             !ob_span_empty(word) && !ob_span_is_comment(word, "#");
             word = ob_cursor_word(cursor), found++)
            if (!read_value(word, table, found > 0, &row[found % SHORE_MAX_DATA_COLUMNS]))
                return OB_FAIL_AT(cursor, error,
                                  "'%.*s' is no number; mend it, or start the line with # to leave "
                                  "it out",
                                  OB_SPAN_ARGS(word));
        if (found != table->columns)
            return OB_FAIL_AT(cursor, error, "the line has %d numbers, not %d", found,
                              table->columns);
        if (table->count == SHORE_MAX_DATA_ROWS)
            return OB_FAIL_AT(cursor, error, "there are over %d rows", SHORE_MAX_DATA_ROWS);
        memcpy(table->rows[table->count++], row, sizeof row);
    }
    return table->count > 0
               ? OB_OK
               : OB_FAIL(error, OB_BAD_INPUT, "%s has no rows of numbers", cursor->path);
}

ob_status shore_data_read(const char *path, int columns, shore_data_table *table, ob_error *error)
{
    table->columns = columns;
    table->count = 0;
    return ob_lines_read(path, read_rows, table, error);
}
