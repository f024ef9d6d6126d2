/* Published measurements, as text tables in the folder of --data. */
#pragma once

#include "core/error.h"

#include <limits.h>
#include <stdbool.h>

enum { SHORE_MAX_DATA_ROWS = 256, SHORE_MAX_DATA_COLUMNS = 9 };

typedef struct {
    int count, columns;
    double rows[SHORE_MAX_DATA_ROWS][SHORE_MAX_DATA_COLUMNS];
} shore_data_table;

/* `name` is a path in the layout of docs/guide/testing.md. The folder, which may be NULL, is the
 * top of that layout or any folder on the way to the file. False if the file is not there. */
bool shore_data_find(const char *folder, const char *name, char path[PATH_MAX]);

/* Headings may stand above the first row, and comments anywhere. */
ob_status shore_data_read(const char *path, int columns, shore_data_table *table, ob_error *error);
