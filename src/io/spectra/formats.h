/* What each format's reader offers. */
#pragma once

#include "io/spectra/bins.h"
#include "io/spectra/choice.h"
#include "io/spectrum_file.h"

/* How far to look for the start of a format, so that other text is refused at once. */
enum { OB_MAX_TITLE_BYTES = 1 << 16 };

/* A reader offers every record to `choice`, and fills `bins` from the chosen one. */
typedef struct {
    int location;
    const char *text; /* from its first title, where the file is text */
    const ob_warnings *warnings;
    ob_record_choice choice;
    ob_bins bins;
    ob_place place;
} ob_reading;

/* Both kinds of function get a cursor on the line that starts the format. */
bool ob_ndbc_starts(const ob_cursor *line);
ob_status ob_ndbc_read(ob_cursor *cursor, ob_reading *reading, ob_error *error);

bool ob_swan_starts(const ob_cursor *line);
ob_status ob_swan_read(ob_cursor *cursor, ob_reading *reading, ob_error *error);

bool ob_csv_starts(const ob_cursor *line);
ob_status ob_csv_read(ob_cursor *cursor, ob_reading *reading, ob_error *error);

ob_status ob_netcdf_spectrum_read(const char *path, ob_reading *reading, ob_error *error);
