/* A line of a delimited file as cells. */
#ifndef OB_IO_TEXT_CELLS_H
#define OB_IO_TEXT_CELLS_H

#include "io/text/lines.h"

enum { OB_CSV_MAX_CELLS = 64 };

typedef struct {
    int count;                      /* up to the last that is not empty; may exceed those kept */
    ob_span cell[OB_CSV_MAX_CELLS]; /* without blanks and quotes around them */
} ob_csv_cells;

/* The line's separator, with ' ' for runs of blanks. */
char ob_csv_separator(ob_span line);

/* Stops at a comment. Between blanks, a unit in brackets stays with the name before it. */
void ob_csv_split(ob_span line, char separator, ob_csv_cells *cells);

bool ob_csv_is_comment(ob_span line);

/* The line without the marks that start a comment, since headers often have them. */
ob_span ob_csv_uncomment(ob_span line);

/* Moves to the next line that is no comment. */
bool ob_csv_next_line(ob_cursor *cursor);

#endif
