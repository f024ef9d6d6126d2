/* The header of a SWAN spectral file, and the ways of reading that its data shares. */
#pragma once

#include "io/spectra/bins.h"

#include <stdint.h>

/* The columns of a 1-D table. A 2-D table has only the first. */
enum { OB_SWAN_DENSITY, OB_SWAN_DIRECTION, OB_SWAN_SPREAD, OB_SWAN_QUANTITIES };
enum { OB_SWAN_TIME_CODINGS = 6 };

typedef struct {
    int time_coding; /* 0 in a stationary file */
    int locations;
    int quantities;
    bool cartesian;
    bool spread_is_power;   /* m of cos^m, else degrees */
    bool has_spare_numbers; /* which were ignored, at the ends of lines */
    double to_variance;
    double exception[OB_SWAN_QUANTITIES]; /* may be NAN */
} ob_swan_header;

/* Reads from the SWAN line on. Allocates `bins` and fills their axes. */
ob_status ob_swan_read_header(ob_cursor *cursor, ob_swan_header *header, ob_bins *bins,
                              ob_error *error);

double ob_swan_nautical(const ob_swan_header *header, double degrees);

/* Moves to the next line that is no comment. */
bool ob_swan_next_line(ob_cursor *cursor);

/* The same, where the end of the file would mean that `what` is lost. */
ob_status ob_swan_require_line(ob_cursor *cursor, const char *what, ob_error *error);

/* Words after a line's numbers are a remark, but a further number is a fault. */
ob_status ob_swan_end_line(ob_cursor *cursor, ob_error *error);

/* Where SWAN reads a fixed count of numbers from a line, it ignores any more. */
ob_status ob_swan_skip_line(ob_cursor *cursor, ob_swan_header *header, ob_error *error);

/* swan_time.c. OB_NO_TIME for the coding that has no date. */
ob_status ob_swan_read_time(const ob_cursor *cursor, int coding, int64_t *time, ob_error *error);
