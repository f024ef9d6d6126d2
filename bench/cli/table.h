/* One table, aligned on the screen and quoted in the CSV. Add its cells in reading order. */
#pragma once

#include "cli/report.h"

/* A list of these ends in {0}. */
typedef struct {
    const char *heading;  /* on the screen; NULL for a column that only the CSV has */
    const char *csv_name; /* NULL for a column that only the screen has */
    bool left;            /* aligned left, as suits text */
} cli_column;

/* One table is open at a time, and borrows `columns`. CSV rows are written as they come, under the
 * header of the first table that has CSV columns. Screen cells are held until the end. */
void cli_table_begin(cli_report *report, const cli_column *columns);
void cli_table_end(cli_report *report);

/* Whether --csv was given, so that a long table need not be formatted for nothing. */
bool cli_table_has_csv(const cli_report *report);

void cli_cell_text(cli_report *report, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void cli_cell_integer(cli_report *report, long long value);

/* `format`, such as "%.2e", is for the screen; the CSV has every digit. */
void cli_cell_number(cli_report *report, const char *format, double value);

/* As cli_cell_number, except that NAN leaves the cell empty. */
void cli_cell_optional(cli_report *report, const char *format, double value);

/* As cli_cell_number, with the nine digits that a float has. */
void cli_cell_float(cli_report *report, const char *format, float value);

/* A dash on the screen, and nothing in the CSV. */
void cli_cell_empty(cli_report *report);
