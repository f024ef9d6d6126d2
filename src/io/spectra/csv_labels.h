/* The names and units that a CSV header may give its columns. */
#pragma once

#include "io/spectra/csv_columns.h"

typedef struct {
    int role;   /* OB_CSV_ROLES for a name that is not known */
    bool exact; /* else only its start is known, and what follows is no known unit */
    bool has_unit;
    double scale; /* as in ob_csv_columns; NAN where a density follows the frequency's unit */
    bool is_period;
    ob_csv_density density;
} ob_csv_label;

/* `unit` is from a row of units under the header, or empty. */
ob_csv_label ob_csv_read_label(ob_span name, ob_span unit);

/* The role's name and units, for messages. */
const char *ob_csv_role_help(int role);
