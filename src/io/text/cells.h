/* A line of a table as cells. */
#pragma once

#include "io/text/lines.h"

enum { OB_MAX_CELLS = 64 };

typedef struct {
    char separator;             /* ' ' for runs of blanks */
    int count;                  /* up to the last that is not empty */
    int kept;                   /* the count, or OB_MAX_CELLS if that is less */
    ob_span cell[OB_MAX_CELLS]; /* without blanks and quotes around them; the spare ones empty */
} ob_cells;

/* Stops at a comment. Between blanks, a unit in brackets stays with the name before it. */
void ob_cells_split(ob_span line, char separator, ob_cells *cells);

/* By the line's own separator. The words of a comment count, since headers often are comments. */
ob_cells ob_cells_of(ob_span line);

bool ob_cell_is_number(ob_span cell);
bool ob_cells_hold_number(const ob_cells *cells);

bool ob_line_is_comment(ob_span line);

/* The line without the marks that start a comment. */
ob_span ob_line_uncomment(ob_span line);
