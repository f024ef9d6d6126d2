/* Plain tables: a row for each frequency, or a row for each frequency and direction. */
#include "core/memory.h"
#include "io/spectra/csv_columns.h"
#include "io/spectra/formats.h"

#include <math.h>
#include <stdlib.h>

#define DEFAULT_SPREAD 30.0 /* degrees; usual for a wind sea */
#define LOWEST_BARE_FREQUENCY 1.0

enum { ROWS_THAT_SET_A_FORMAT = 5 };

typedef struct {
    double value[OB_CSV_ROLES]; /* NAN where not given */
    int line;
} row;

typedef struct {
    ob_csv_columns columns;
    row *rows;
    int count;
    /* The run of rows whose last cells have equally many characters after the decimal mark. */
    long decimals;
    int run;
} sheet;

static ob_status check_last_cell(const ob_cursor *cursor, ob_span cell, sheet *table,
                                 ob_error *error)
{
    const char *mark = cell.begin;
    while (mark < cell.end && *mark != cursor->decimal_mark)
        mark++;
    const long decimals = cell.end - mark;
    if (*cell.end == '\0' && decimals < table->decimals && table->run == table->count &&
        table->run >= ROWS_THAT_SET_A_FORMAT)
        return OB_FAIL_AT(cursor, error,
                          "the file is cut short inside its last number, '%.*s'; if the number is "
                          "whole, end the line",
                          OB_SPAN_ARGS(cell));
    table->run = decimals == table->decimals ? table->run + 1 : 1;
    table->decimals = decimals;
    return OB_OK;
}

static ob_status read_row(ob_table *text, void *context, ob_error *error)
{
    static const char *const names[OB_CSV_ROLES] = {"the frequency", "the density", "the direction",
                                                    "the spread"};
    sheet *table = context;
    ob_cursor *cursor = &text->at;
    const ob_cells *cells = &text->cells;
    const ob_csv_columns *columns = &table->columns;
    row *read = &table->rows[table->count];
    read->line = cursor->number;
    for (int role = 0; role < OB_CSV_ROLES; role++) {
        double *value = &read->value[role];
        *value = NAN;
        if (columns->position[role] < 0)
            continue;
        const ob_span cell = cells->cell[columns->position[role]];
        const bool calm = role > OB_CSV_DENSITY && read->value[OB_CSV_DENSITY] <= 0;
        if (!(calm && (ob_span_empty(cell) || ob_span_is(cell, "nan"))))
            OB_TRY(ob_cursor_number(cursor, cell, names[role], value, error));
        if (role == OB_CSV_DENSITY && (*value == 999 || *value == 9999))
            return OB_FAIL_AT(cursor, error,
                              "a density of %g marks a gap; give the value, or leave the row out",
                              *value);
        *value *= columns->scale[role];
    }
    if (columns->is_period)
        read->value[OB_CSV_FREQUENCY] = 1 / read->value[OB_CSV_FREQUENCY];
    OB_TRY(ob_check_density(cursor, read->value[OB_CSV_DENSITY], error));
    OB_TRY(
        check_last_cell(cursor, cells->cell[cells->kept > 0 ? cells->kept - 1 : 0], table, error));
    table->count++;
    return OB_OK;
}

static ob_cursor at_row(const ob_cursor *cursor, const row *which)
{
    return (ob_cursor){.path = cursor->path, .number = which->line};
}

/* Without a header, a first column of periods, of row numbers or of the whole parts of numbers with
 * decimal commas would pass for frequencies. */
static ob_status check_bare_frequencies(const ob_cursor *cursor, const sheet *table,
                                        ob_error *error)
{
    const ob_cursor first = at_row(cursor, table->rows);
    bool low_fraction = false;
    for (int i = 0; i < table->count; i++) {
        const double frequency = table->rows[i].value[OB_CSV_FREQUENCY];
        low_fraction = low_fraction || (frequency != 0 && frequency < LOWEST_BARE_FREQUENCY);
    }
    if (!low_fraction)
        return OB_FAIL_AT(&first, error,
                          "the first column has no value between 0 and 1, so it may not be "
                          "frequency in Hz: add a header that says what it is; decimal commas need "
                          "semicolons between the columns");
    return OB_OK;
}

static ob_status fill_by_frequency(const ob_cursor *cursor, const sheet *table, ob_reading *reading,
                                   ob_error *error)
{
    ob_bins *bins = &reading->bins;
    const bool has_spread = table->columns.position[OB_CSV_SPREAD] >= 0;
    OB_TRY(ob_bins_allocate(bins, table->count, cursor, error));
    if (table->columns.position[OB_CSV_DIRECTION] >= 0)
        OB_TRY(ob_bins_add_moments(bins, error));
    for (int i = 0; i < table->count; i++) {
        const double *value = table->rows[i].value;
        const ob_cursor line = at_row(cursor, &table->rows[i]);
        bins->frequency[i] = value[OB_CSV_FREQUENCY];
        bins->density[i] = value[OB_CSV_DENSITY];
        OB_TRY(ob_check_frequency(&line, bins->frequency, i, error));
        if (!bins->moments || bins->density[i] <= 0)
            continue;
        bins->moments[i].alpha1 = value[OB_CSV_DIRECTION];
        OB_TRY(ob_check_direction(&line, value[OB_CSV_DIRECTION], error));
        OB_TRY(ob_r1_from_spread(&line, has_spread ? value[OB_CSV_SPREAD] : DEFAULT_SPREAD,
                                 &bins->moments[i].r1, error));
    }
    if (bins->moments && !has_spread)
        ob_warn(reading->warnings,
                "%s: column %d is each frequency's mean direction, and with no column named spread "
                "the spread is %g degrees",
                cursor->path, table->columns.position[OB_CSV_DIRECTION] + 1, DEFAULT_SPREAD);
    return OB_OK;
}

static int compare_rows(const void *a, const void *b)
{
    const double *left = ((const row *)a)->value, *right = ((const row *)b)->value;
    const int role =
        left[OB_CSV_FREQUENCY] != right[OB_CSV_FREQUENCY] ? OB_CSV_FREQUENCY : OB_CSV_DIRECTION;
    return (left[role] > right[role]) - (left[role] < right[role]);
}

static int rows_with_first_frequency(const sheet *table)
{
    int count = 1;
    for (int i = 1; i < table->count; i++)
        count += table->rows[i].value[OB_CSV_FREQUENCY] == table->rows->value[OB_CSV_FREQUENCY];
    return count;
}

/* The rows are sorted. */
static ob_status check_grid(const ob_cursor *cursor, const sheet *table, int directions,
                            ob_error *error)
{
    for (int i = 0; i < table->count; i++) {
        const int column = i % directions;
        const double *value = table->rows[i].value;
        const ob_cursor line = at_row(cursor, &table->rows[i]);
        if (value[OB_CSV_FREQUENCY] != table->rows[i - column].value[OB_CSV_FREQUENCY] ||
            value[OB_CSV_DIRECTION] != table->rows[column].value[OB_CSV_DIRECTION] ||
            (column > 0 && value[OB_CSV_DIRECTION] == table->rows[i - 1].value[OB_CSV_DIRECTION]) ||
            (i == table->count - 1 && column != directions - 1))
            return OB_FAIL_AT(&line, error,
                              "frequencies repeat, so each must come once with each of the same "
                              "directions (column %d), but near %g Hz a row is missing or doubled",
                              table->columns.position[OB_CSV_DIRECTION] + 1,
                              value[OB_CSV_FREQUENCY]);
    }
    return OB_OK;
}

static ob_status fill_grid(const ob_cursor *cursor, sheet *table, ob_bins *bins, ob_error *error)
{
    if (table->columns.density == OB_CSV_PER_FREQUENCY)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "%s: frequencies repeat, so the density must be per direction too: state it "
                       "in m2/Hz/deg, m2/Hz/rad or m2 s/rad2",
                       cursor->path);
    for (int i = 0; i < table->count; i++) {
        const ob_cursor line = at_row(cursor, &table->rows[i]);
        OB_TRY(ob_check_direction(&line, table->rows[i].value[OB_CSV_DIRECTION], error));
    }
    qsort(table->rows, table->count, sizeof *table->rows, compare_rows);
    const int directions = rows_with_first_frequency(table);
    /* A density that states no unit is per the direction's unit. */
    const double per =
        table->columns.density == OB_CSV_UNSTATED ? table->columns.scale[OB_CSV_DIRECTION] : 1;
    OB_TRY(check_grid(cursor, table, directions, error));
    OB_TRY(ob_bins_allocate(bins, table->count / directions, cursor, error));
    OB_TRY(ob_bins_add_directions(bins, directions, cursor, error));
    for (int i = 0; i < table->count; i++) {
        const double *value = table->rows[i].value;
        const ob_cursor line = at_row(cursor, &table->rows[i]);
        bins->frequency[i / directions] = value[OB_CSV_FREQUENCY];
        bins->direction[i % directions] = value[OB_CSV_DIRECTION];
        bins->density[i] = value[OB_CSV_DENSITY] / per;
        OB_TRY(ob_check_frequency(&line, bins->frequency, i / directions, error));
    }
    return OB_OK;
}

static ob_status read_sheet(ob_cursor *cursor, sheet *table, ob_reading *reading, ob_error *error)
{
    const ob_csv_columns *columns = &table->columns;
    ob_table text = {.at = *cursor};
    OB_TRY(ob_csv_read_columns(&text, reading, &table->columns, error));
    ob_record_choice_offer(&reading->choice, OB_NO_TIME, NULL, &text.at);
    OB_TRY(ob_record_choice_check(&reading->choice, cursor->path, error));
    const size_t rows = ob_table_count_rows(&text);
    if (rows > OB_MAX_BINS)
        return OB_FAIL_AT(&text.at, error, "a table may have at most %d rows", OB_MAX_BINS);
    OB_TRY(OB_ALLOCATE(table->rows, rows, error));
    OB_TRY(ob_table_read_rows(&text, read_row, table, error));
    *cursor = text.at;
    if (!text.header.number)
        OB_TRY(check_bare_frequencies(cursor, table, error));
    if (columns->position[OB_CSV_DIRECTION] >= 0 &&
        (columns->density == OB_CSV_PER_DIRECTION || rows_with_first_frequency(table) > 1))
        return fill_grid(cursor, table, &reading->bins, error);
    return fill_by_frequency(cursor, table, reading, error);
}

ob_status ob_csv_read(ob_cursor *cursor, ob_reading *reading, ob_error *error)
{
    sheet table = {0};
    const ob_status status = read_sheet(cursor, &table, reading, error);
    free(table.rows);
    return status;
}
