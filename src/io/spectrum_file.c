#include "io/spectrum_file.h"

#include "core/memory.h"
#include "io/spectra/foreign.h"
#include "io/spectra/formats.h"

#include <stdlib.h>

static const struct {
    bool (*starts)(const ob_cursor *line);
    ob_status (*read)(ob_cursor *cursor, ob_reading *reading, ob_error *error);
    bool has_locations;
} formats[] = {
    {ob_ndbc_starts, ob_ndbc_read, false},
    {ob_swan_starts, ob_swan_read, true},
    {ob_csv_starts, ob_csv_read, false},
};

/* Lines before the one that starts a format are titles. */
static ob_status read_any_format(ob_cursor *cursor, void *context, ob_error *error)
{
    ob_reading *reading = context;
    reading->text = cursor->next;
    while (ob_cursor_next_line(cursor) && cursor->line.end - reading->text <= OB_MAX_TITLE_BYTES) {
        for (int i = 0; i < OB_COUNT(formats); i++) {
            if (!formats[i].starts(cursor))
                continue;
            if (reading->location != 0 && !formats[i].has_locations)
                return OB_FAIL(
                    error, OB_BAD_INPUT,
                    "%s: there is no location %d, as only SWAN and netCDF files have several",
                    cursor->path, reading->location);
            return formats[i].read(cursor, reading, error);
        }
    }
    if (ob_span_empty(cursor->line))
        return OB_FAIL(error, OB_BAD_INPUT, "%s: the file is empty", cursor->path);
    return OB_FAIL(error, OB_BAD_INPUT,
                   "%s: holds no spectrum: expected an NDBC header (#YY MM DD hh), a SWAN header "
                   "(SWAN 1), rows of frequency and density, or netCDF",
                   cursor->path);
}

static ob_status read_bins(const char *path, ob_reading *reading, ob_error *error)
{
    ob_file_start start;
    ob_file_start_read(path, &start);
    if (ob_file_start_is_netcdf(&start) && !start.is_gzipped)
        return ob_netcdf_spectrum_read(path, reading, error);
    const ob_status status = ob_lines_read(path, read_any_format, reading, error);
    /* Only after a failure, since some reports of buoys are also good tables. */
    if (status == OB_BAD_INPUT)
        ob_foreign_explain(path, &start, error);
    return status;
}

static ob_status read_record(const ob_spectrum_request *request, ob_reading *reading,
                             ob_spectrum_record *record, ob_error *error)
{
    OB_TRY(ob_record_choice_init(request->record, &reading->choice, error));
    OB_TRY(read_bins(request->path, reading, error));
    record->place = reading->place;
    record->record = reading->choice.chosen.position;
    ob_time_format(reading->choice.chosen.time, record->time);
    record->is_long_crested =
        request->allow_long_crested && ob_bins_take_lone_direction(&reading->bins, &record->from);
    return ob_bins_to_table(&reading->bins, request->path, request->tail, reading->warnings,
                            &record->table, error);
}

ob_status ob_spectrum_file_read(const ob_spectrum_request *request, const ob_warnings *warnings,
                                ob_spectrum_record **record, ob_error *error)
{
    OB_TRY(OB_ALLOCATE(*record, 1, error));
    ob_reading reading = {.location = request->location, .warnings = warnings};
    const ob_status status = read_record(request, &reading, *record, error);
    ob_bins_free(&reading.bins);
    if (status != OB_OK)
        ob_spectrum_record_destroy(record);
    return status;
}

void ob_spectrum_record_destroy(ob_spectrum_record **record)
{
    if (!*record)
        return;
    free((*record)->table.frequency);
    free((*record)->table.direction);
    free((*record)->table.density);
    free(*record);
    *record = NULL;
}
