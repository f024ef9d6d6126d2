/* What the columns of a file of waves hold, from its header or from their order. */
#pragma once

#include "io/text/table.h"

/* In the order of a .Comp. */
enum { OB_WAVE_OMEGA, OB_WAVE_AMPLITUDE, OB_WAVE_HEADING, OB_WAVE_PHASE, OB_WAVE_ROLES };

typedef struct {
    const char *name; /* for messages */
    double scale;     /* to rad/s or s, m of amplitude, and degrees */
    int position;
    bool has_unit;
    bool is_period, is_from;
} ob_wave_column;

/* Moves from the start of the file to its first row. */
ob_status ob_wave_columns_read(ob_table *table, ob_wave_column columns[OB_WAVE_ROLES],
                               ob_error *error);
