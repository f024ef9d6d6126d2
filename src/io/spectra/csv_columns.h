/* What the columns of a CSV spectrum hold, from its header or from their order. */
#pragma once

#include "io/spectra/formats.h"
#include "io/text/table.h"

/* In the order that a file without a header has them. */
enum { OB_CSV_FREQUENCY, OB_CSV_DENSITY, OB_CSV_DIRECTION, OB_CSV_SPREAD, OB_CSV_ROLES };

typedef enum { OB_CSV_UNSTATED, OB_CSV_PER_FREQUENCY, OB_CSV_PER_DIRECTION } ob_csv_density;

typedef struct {
    int position[OB_CSV_ROLES]; /* -1 where there is no such column */
    double scale[OB_CSV_ROLES]; /* to Hz, m2/Hz or m2/Hz/degree, and degrees */
    bool is_period;             /* the frequency column holds its reciprocal */
    ob_csv_density density;
} ob_csv_columns;

/* From a line for which ob_csv_starts() holds, moves on to the first row of data. */
ob_status ob_csv_read_columns(ob_table *table, const ob_reading *reading, ob_csv_columns *columns,
                              ob_error *error);

/* csv_labels.c: the names and units that a header may give its columns. */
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
