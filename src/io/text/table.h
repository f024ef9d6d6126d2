/* The table reader: titles, perhaps a header, then rows, as people and spreadsheets write them. A
 * format says only what its headings and its cells mean. */
#pragma once

#include "io/text/cells.h"

#include <stddef.h>

/* Start from {.at = cursor}. */
typedef struct {
    ob_cursor at;
    ob_cells cells;        /* of that line */
    ob_cursor header;      /* its line number is 0 while there is none */
    int width;             /* the header's cells, else the first row's */
    char separator;        /* the first row's, unless the format has set one */
    bool starts_with_name; /* set by the format: "#1" may then be a name as well as a comment */
} ob_table;

typedef enum { OB_TABLE_TITLE, OB_TABLE_HEADER, OB_TABLE_ROW } ob_table_line;

/* Is shown each line down to the first row. `*kind` starts as a row or a title, by where the line
 * has numbers, and the format may know better. A later header replaces an earlier one. */
typedef ob_status ob_table_top_reader(ob_table *table, ob_table_line *kind, void *context,
                                      ob_error *error);

/* Moves from the cursor's line, or the start, to the first row. `if_empty` ends the message for a
 * file that has none. */
ob_status ob_table_find_rows(ob_table *table, ob_table_top_reader *read, void *context,
                             const char *if_empty, ob_error *error);

/* Both go from the first row on. No row has more cells than the table is wide. */
size_t ob_table_count_rows(const ob_table *table);
typedef ob_status ob_table_row_reader(ob_table *table, void *context, ob_error *error);
ob_status ob_table_read_rows(ob_table *table, ob_table_row_reader *read, void *context,
                             ob_error *error);

/* A finite number from the row. `what` names it in the message. */
ob_status ob_table_number(ob_table *table, int column, const char *what, double *value,
                          ob_error *error);
