/* The rows of an NDBC spectral file, whichever quantity it holds. */
#pragma once

#include "io/spectra/formats.h"

enum { OB_NDBC_MAX_BINS = 512 };

typedef struct {
    /* From the header in force. */
    int time_columns;
    bool real_time; /* rows hold "value (frequency)" pairs */
    bool has_separation_frequency;
    ob_span first_label; /* of the real-time columns, such as spec_1 or alpha1_1 */

    int64_t time; /* OB_NO_TIME at the end of the file */
    int count;
    double frequency[OB_NDBC_MAX_BINS];
    double value[OB_NDBC_MAX_BINS]; /* NAN where missing */
} ob_ndbc_row;

/* Reads the header on the current line. */
ob_status ob_ndbc_read_header(ob_cursor *cursor, ob_ndbc_row *row, ob_error *error);

/* Moves to the next record, past comments and further headers, and reads it. */
ob_status ob_ndbc_next_row(ob_cursor *cursor, ob_ndbc_row *row, ob_error *error);

/* Refuses a directional file, told by its name or by the row that the cursor is on. */
ob_status ob_ndbc_require_density(const ob_cursor *cursor, const ob_ndbc_row *row, ob_error *error);

/* Gives the chosen record its moments from the files that lie beside `path`, if any do. */
ob_status ob_ndbc_add_directions(const char *path, ob_reading *reading, ob_error *error);
