/* Spectral density files of the US National Data Buoy Center, historical and real-time. */
#include "io/spectra/ndbc_rows.h"

#include <math.h>
#include <stddef.h>

#define QUIET_SHARE 0.01 /* of the peak density */

/* A 999 is an empty bin where its neighbours are quiet. Anywhere else energy has been lost. */
static const char *find_fault(const ob_ndbc_row *row)
{
    double peak = NAN, beside_gap = 0;
    for (int i = 0; i < row->count; i++) {
        peak = fmax(peak, row->value[i]);
        if (i > 0 && isnan(row->value[i]) != isnan(row->value[i - 1]))
            beside_gap = fmax(beside_gap, fmax(row->value[i], row->value[i - 1]));
    }
    if (isnan(peak))
        return "is missing (999)";
    return beside_gap > QUIET_SHARE * fabs(peak) ? "is missing in part (999)" : NULL;
}

static ob_status find_record(ob_cursor *cursor, ob_record_choice *choice, ob_ndbc_row *chosen,
                             ob_error *error)
{
    ob_ndbc_row row = {0};
    OB_TRY(ob_ndbc_read_header(cursor, &row, error));
    for (;;) {
        OB_TRY(ob_ndbc_next_row(cursor, &row, error));
        if (row.time == OB_NO_TIME)
            return ob_record_choice_check(choice, cursor->path, error);
        OB_TRY(ob_ndbc_require_density(cursor, &row, error));
        ob_record_choice_offer(choice, row.time, find_fault(&row), cursor);
        if (choice->found && choice->chosen.position == choice->count - 1)
            *chosen = row;
    }
}

ob_status ob_ndbc_read(ob_cursor *cursor, ob_reading *reading, ob_error *error)
{
    const ob_cursor *line = &reading->choice.chosen.start;
    ob_bins *bins = &reading->bins;
    ob_ndbc_row row = {0};
    int empty = 0;
    OB_TRY(find_record(cursor, &reading->choice, &row, error));
    OB_TRY(ob_bins_allocate(bins, row.count, line, error));
    for (int i = 0; i < row.count; i++) {
        empty += isnan(row.value[i]) != 0;
        bins->frequency[i] = row.frequency[i];
        bins->density[i] = isnan(row.value[i]) ? 0 : row.value[i];
        OB_TRY(ob_check_density(line, bins->density[i], error));
    }
    if (empty)
        ob_warn(reading->warnings, "%s:%d: bins marked 999 count as empty (%d of them)", line->path,
                line->number, empty);
    return ob_ndbc_add_directions(cursor->path, reading, error);
}
