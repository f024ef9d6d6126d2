/* One record of WAVEWATCH III's point output, of ERA5's spectra or of wavespectra's netCDF. Such a
 * file may be huge, so only that record is read. */
#include "core/memory.h"
#include "io/spectra/netcdf_layout.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* How many records, and then locations, to try on each side of a missing one. */
enum { SEARCH_REACH = 24 };

typedef struct {
    ob_spectra_layout layout;
    ob_reading *reading;
    int64_t *times;
    double *values; /* of one spectrum, in the file's order */
    size_t missing; /* among them */
} survey;

static int location_count(const ob_spectra_layout *layout)
{
    return (int)(ob_spectra_length(layout, layout->places[0]) *
                 ob_spectra_length(layout, layout->places[1]));
}

static size_t bin_count(const ob_bins *bins)
{
    return (size_t)bins->frequency_count * ob_bins_columns(bins);
}

static size_t index_along(const ob_spectra_layout *layout, int axis, int record, int location)
{
    const size_t row = ob_spectra_length(layout, layout->places[1]);
    if (axis == layout->time)
        return (size_t)record;
    return axis == layout->places[0]   ? location / row
           : axis == layout->places[1] ? location % row
                                       : 0;
}

static ob_status read_spectrum(survey *in, int record, int location, bool *is_good, ob_error *error)
{
    const ob_spectra_layout *layout = &in->layout;
    const size_t total = bin_count(&in->reading->bins);
    size_t start[OB_NC_MAX_RANK], count[OB_NC_MAX_RANK];
    *is_good = false;
    for (size_t version = 0; version < ob_spectra_length(layout, layout->version) && !*is_good;
         version++) {
        for (int axis = 0; axis < layout->density.rank; axis++) {
            const bool is_whole = axis == layout->frequency || axis == layout->direction;
            start[axis] =
                axis == layout->version ? version : index_along(layout, axis, record, location);
            count[axis] = is_whole ? ob_spectra_length(layout, axis) : 1;
        }
        OB_TRY(ob_nc_read(&layout->density, start, count, in->values, error));
        in->missing = 0;
        for (size_t i = 0; i < total; i++)
            in->missing += isnan(in->values[i]) != 0;
        *is_good = in->missing < total;
    }
    return OB_OK;
}

/* NAN if the file does not say. A ship's moves with time. */
static double read_position(const ob_spectra_layout *layout, const char *name, const char *other,
                            int record, int location)
{
    const ob_nc_variable *density = &layout->density;
    ob_nc_variable variable;
    if (!ob_nc_find(density->file, name, &variable) && !ob_nc_find(density->file, other, &variable))
        return NAN;
    size_t start[OB_NC_MAX_RANK], count[OB_NC_MAX_RANK];
    for (int i = 0; i < variable.rank; i++) {
        int axis = 0;
        while (axis < density->rank && density->dimensions[axis].id != variable.dimensions[i].id)
            axis++;
        if (axis == density->rank && variable.dimensions[i].length != 1)
            return NAN;
        start[i] = index_along(layout, axis, record, location);
        count[i] = 1;
    }
    double degrees = NAN;
    ob_error ignored;
    return ob_nc_read(&variable, start, count, &degrees, &ignored) == OB_OK ? degrees : NAN;
}

static ob_place place_of(const ob_spectra_layout *layout, int record, int location)
{
    const double north = read_position(layout, "latitude", "lat", record, location);
    const double east = read_position(layout, "longitude", "lon", record, location);
    ob_place place = {""};
    if (fabs(north) <= 90 && fabs(east) <= 360)
        snprintf(place.text, sizeof place.text, "%.6g %c, %.7g %c", fabs(north),
                 north < 0 ? 'S' : 'N', fabs(east), east < 0 ? 'W' : 'E');
    return place;
}

static ob_error name_location(const ob_spectra_layout *layout, int record, int location)
{
    const ob_place place = place_of(layout, record, location);
    ob_error name;
    ob_error_set(&name, "location %d%s%s%s", location, *place.text ? " (" : "", place.text,
                 *place.text ? ")" : "");
    return name;
}

static ob_status refuse_missing(survey *in, int record, int location, ob_error *error)
{
    const ob_spectra_layout *layout = &in->layout;
    const int records = (int)ob_spectra_length(layout, layout->time);
    ob_error remedy = {"nor has any record or location next to it"};
    bool found = false;
    ob_nc_expect_many_reads(&layout->density);
    for (int tried = 0; tried < 4 * SEARCH_REACH && !found; tried++) {
        const bool in_time = tried < 2 * SEARCH_REACH;
        const int step = (tried / 2 % SEARCH_REACH + 1) * (tried % 2 ? 1 : -1);
        const long other = (long)(in_time ? record : location) + step;
        if (other < 0 || other >= (in_time ? records : location_count(layout)))
            continue;
        OB_TRY(read_spectrum(in, in_time ? (int)other : record, in_time ? location : (int)other,
                             &found, error));
        if (found)
            ob_error_set(&remedy, "%s has some",
                         in_time ? ob_record_name_of((int)other, in->times[other]).text
                                 : name_location(layout, record, (int)other).message);
    }
    return OB_FAIL_AT(&layout->at, error, "%s has no data at %s, which %s; %s",
                      ob_record_name_of(record, in->times[record]).text,
                      name_location(layout, record, location).message,
                      layout->is_era5 ? "is land or ice" : "may be land, ice or a gap",
                      remedy.message);
}

static ob_status fill_bins(const survey *in, ob_error *error)
{
    const ob_spectra_layout *layout = &in->layout;
    ob_bins *bins = &in->reading->bins;
    const size_t rows = (size_t)bins->frequency_count, columns = (size_t)ob_bins_columns(bins);
    double lowest = INFINITY;
    for (size_t i = 0; i < rows * columns; i++) {
        double value =
            in->values[layout->frequency < layout->direction ? i
                                                             : i % columns * rows + i / columns];
        lowest = fmin(lowest, value);
        if (layout->is_logarithm) {
            value = pow(10, value) - layout->floor;
            value = value < layout->floor / 100 ? 0 : value; /* what packing leaves of a zero */
        }
        bins->density[i] = isnan(value) ? 0 : value * layout->scale;
        OB_TRY(ob_check_density(&layout->at, bins->density[i], error));
    }
    if (layout->is_era5 && lowest >= 0)
        return OB_FAIL_AT(&layout->at, error,
                          "ERA5's d2fd is a logarithm, but this one is nowhere negative; give the "
                          "file as it was downloaded");
    /* ERA5 leaves out whatever is too small to pack. */
    if (in->missing && !layout->is_era5)
        ob_warn(in->reading->warnings, "%s: missing densities count as zero (%zu of %zu)",
                layout->at.path, in->missing, rows * columns);
    return OB_OK;
}

static ob_status read_record(const ob_nc_file *file, void *context, ob_error *error)
{
    survey *in = context;
    const ob_spectra_layout *layout = &in->layout;
    ob_reading *reading = in->reading;
    OB_TRY(ob_spectra_layout_read(file, reading, &in->layout, error));
    if (reading->location < 0 || reading->location >= location_count(layout))
        return OB_FAIL_AT(&layout->at, error, "there is no location %d: they run from 0 to %d",
                          reading->location, location_count(layout) - 1);
    OB_TRY(ob_spectra_read_times(layout, reading->warnings, &in->times, error));
    for (size_t i = 0; i < ob_spectra_length(layout, layout->time); i++)
        ob_record_choice_offer(&reading->choice, in->times[i], NULL, &layout->at);
    OB_TRY(ob_record_choice_check(&reading->choice, file->path, error));
    const int record = reading->choice.chosen.position;
    bool is_good = false;
    OB_TRY(OB_ALLOCATE(in->values, bin_count(&reading->bins), error));
    OB_TRY(read_spectrum(in, record, reading->location, &is_good, error));
    reading->place = place_of(layout, record, reading->location);
    return is_good ? fill_bins(in, error) : refuse_missing(in, record, reading->location, error);
}

ob_status ob_netcdf_spectrum_read(const char *path, ob_reading *reading, ob_error *error)
{
    survey in = {.reading = reading};
    const ob_status status = ob_nc_file_read(path, read_record, &in, error);
    free(in.times);
    free(in.values);
    return status;
}
