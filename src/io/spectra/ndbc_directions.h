/* The four directional files that NDBC publishes with a density file. */
#pragma once

#include "io/spectra/formats.h"
#include "io/spectra/ndbc_rows.h"

/* Refuses a directional file, told by its name or by the row that the cursor is on. */
ob_status ob_ndbc_require_density(const ob_cursor *cursor, const ob_ndbc_row *row, ob_error *error);

/* Gives the chosen record its moments from the files that lie beside `path`, if any do. */
ob_status ob_ndbc_add_directions(const char *path, ob_reading *reading, ob_error *error);
