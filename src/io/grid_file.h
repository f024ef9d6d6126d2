/* A grid of values from a NumPy file or a survey's: docs/guide/shore.md. */
#pragma once

#include "core/error.h"

#include <stdbool.h>

typedef struct {
    int nx, ny;
    double *values; /* [y][x] from the south-west; NaN where the file declares no data */

    bool is_placed;        /* else the rest of this group is 0 */
    bool has_known_metres; /* else x and y are in a unit that the file does not name */
    bool is_mercator;
    double x0, y0, dx, dy; /* the centre of the first cell, and the spacing */

    char unit[32]; /* of the values, as the file spells it; may be empty */
    bool is_positive_down;
    bool may_be_depth; /* it is called one, without saying which way is positive */
} ob_grid_file;

/* `name` is a path, perhaps followed by :VARIABLE or :BAND. Refuses an axis of more than `most`
 * values. Free `values` even after a failure. */
ob_status ob_grid_file_read(const char *name, int most, ob_grid_file *grid, ob_error *error);

#define OB_GRID_REPROJECT                                                                          \
    "project it to metres, as with gdalwarp -t_srs EPSG:CODE -r bilinear, where CODE is 32600 "    \
    "plus the UTM zone, or 32700 plus it south of the equator"
