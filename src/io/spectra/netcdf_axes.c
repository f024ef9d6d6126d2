/* The frequencies, directions, times and units of a netCDF file's spectra. */
#include "core/memory.h"
#include "io/spectra/netcdf_layout.h"
#include "io/text/iso_time.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* ECMWF numbers its bins from 1. ERA5 has 24 directions, and the forecasts have 36. */
#define ERA5_FIRST_HZ 0.03453
#define ERA5_RATIO 1.1
enum { ERA5_DIRECTIONS = 24, FORECAST_DIRECTIONS = 36, MOST_ERA5_BINS = 36 };

/* Its letters and digits, so that "m**2 s rad**-1" and "m^{2}.s.rad^{-1}" are both "m2srad1". */
static ob_nc_text key_of(const ob_nc_variable *variable, const char *attribute)
{
    const ob_nc_text given = ob_nc_attribute(variable, attribute);
    ob_nc_text key = {""};
    char *out = key.text;
    for (const char *c = given.text; *c; c++)
        if (isalnum((unsigned char)*c) || *c == '\xB2') /* the end of a superscript two */
            *out++ = (char)(*c == '\xB2' ? '2' : tolower((unsigned char)*c));
    return key;
}

/* Moves past the first of the words, which stand between blanks, that the key starts with. */
static bool take(const char **key, const char *words)
{
    for (; *words; words += strspn(words, " ")) {
        const size_t length = strcspn(words, " ");
        if (strncmp(*key, words, length) == 0) {
            *key += length;
            return true;
        }
        words += length;
    }
    return false;
}

#define RADIANS "radians radian rad"
#define DEGREES "degreestrue degreetrue degrees degree degr deg"
#define PER_HERTZ "hertz1 hertz hz1 hz s"

static ob_status refuse_unit(const ob_spectra_layout *layout, const ob_nc_variable *variable,
                             const char *wanted, ob_error *error)
{
    return OB_FAIL_AT(&layout->at, error, "the unit of %s is '%.60s'; give it in %s",
                      variable->name, ob_nc_attribute(variable, "units").text, wanted);
}

static bool has_names_of_wavespectra(const ob_spectra_layout *layout)
{
    return strcmp(layout->density.dimensions[layout->frequency].name.text, "freq") == 0;
}

/* wavespectra says "per degree" of its frequency spectra too, whose dir is absent or is [0]. */
static bool is_frequency_spectrum_of_wavespectra(const ob_spectra_layout *layout)
{
    ob_nc_variable dir;
    if (!has_names_of_wavespectra(layout))
        return false;
    if (!ob_nc_find(layout->density.file, "dir", &dir))
        return true;
    if (dir.rank != 1 || layout->direction == OB_NO_AXIS)
        return dir.rank > 0; /* another variable's, unless it is a scalar that selection left */
    double degrees = NAN;
    ob_error ignored;
    return ob_nc_read(&dir, &(size_t){0}, &(size_t){1}, &degrees, &ignored) == OB_OK &&
           degrees == 0;
}

static ob_status read_density_unit(ob_spectra_layout *layout, const ob_reading *reading,
                                   ob_error *error)
{
    const ob_nc_text unit = key_of(&layout->density, "units");
    const bool has_directions = reading->bins.direction_count > 0;
    const char *rest = unit.text;
    layout->is_logarithm = take(&rest, "log10") || layout->is_era5;
    const bool has_metres = take(&rest, "m2"), has_hertz = take(&rest, PER_HERTZ);
    bool per_radian = take(&rest, RADIANS);
    const bool per_angle = per_radian || take(&rest, DEGREES);
    if (layout->is_logarithm && take(&rest, "11e12 1e12"))
        layout->floor = 1e-12;
    take(&rest, "1");
    if (!*unit.text) {
        per_radian = !has_names_of_wavespectra(layout);
        if (has_directions && !layout->is_era5)
            ob_warn(reading->warnings, "%s: %s has no units, and is taken to be in m2 s %s-1",
                    layout->at.path, layout->density.name, per_radian ? "rad" : "degree");
    } else if (!has_metres || !(has_hertz || take(&rest, PER_HERTZ)) || *rest ||
               (has_directions && !per_angle)) {
        return refuse_unit(layout, &layout->density,
                           has_directions ? "m2 s rad-1 or m2 s degree-1" : "m2 s", error);
    }
    if (!has_directions && (per_angle || layout->is_era5) &&
        (per_radian || !is_frequency_spectrum_of_wavespectra(layout)))
        return OB_FAIL_AT(&layout->at, error,
                          "%s is a density per direction, but has only one; keep them all, or give "
                          "a frequency spectrum in m2/Hz",
                          layout->density.name);
    layout->scale = has_directions && per_radian ? M_PI / 180 : 1;
    return OB_OK;
}

static ob_status read_coordinate(const ob_spectra_layout *layout, int axis,
                                 ob_nc_variable *variable, double *values, ob_error *error)
{
    const ob_nc_dimension *dimension = &layout->density.dimensions[axis];
    if (!ob_nc_find(layout->density.file, dimension->name.text, variable) || variable->rank != 1 ||
        variable->dimensions[0].id != dimension->id)
        return OB_FAIL_AT(&layout->at, error,
                          "its dimension %s has no coordinates; add a variable of that name",
                          dimension->name.text);
    OB_TRY(ob_nc_read(variable, &(size_t){0}, &dimension->length, values, error));
    for (size_t i = 0; i < dimension->length && layout->is_era5; i++)
        if (!(values[i] >= 1 && values[i] <= MOST_ERA5_BINS && values[i] == floor(values[i])))
            return OB_FAIL_AT(&layout->at, error,
                              "ERA5 numbers its bins from 1, but %s holds %g; give the file as it "
                              "was downloaded",
                              variable->name, values[i]);
    return OB_OK;
}

static ob_status read_frequencies(const ob_spectra_layout *layout, ob_bins *bins, ob_error *error)
{
    ob_nc_variable variable;
    OB_TRY(read_coordinate(layout, layout->frequency, &variable, bins->frequency, error));
    const ob_nc_text unit = key_of(&variable, "units");
    const char *rest = unit.text;
    take(&rest, "hertz hz s1 1s");
    if (*rest && !layout->is_era5)
        return refuse_unit(layout, &variable, "Hz", error);
    for (int i = 0; i < bins->frequency_count; i++) {
        if (layout->is_era5)
            bins->frequency[i] = ERA5_FIRST_HZ * pow(ERA5_RATIO, bins->frequency[i] - 1);
        OB_TRY(ob_check_frequency(&layout->at, bins->frequency, i, error));
    }
    return OB_OK;
}

/* The first bin is half a width from north, and tells where the waves go. */
static void place_era5_directions(const ob_spectra_layout *layout, ob_reading *reading)
{
    ob_bins *bins = &reading->bins;
    int all = ERA5_DIRECTIONS;
    for (int j = 0; j < bins->direction_count; j++)
        all = bins->direction[j] > ERA5_DIRECTIONS ? FORECAST_DIRECTIONS : all;
    for (int j = 0; j < bins->direction_count; j++)
        bins->direction[j] = 180 + (bins->direction[j] - 0.5) * 360 / all;
    if (bins->direction_count < all)
        ob_warn(
            reading->warnings,
            "%s: holds %d directions, which are taken for some of ECMWF's %d; download them all",
            layout->at.path, bins->direction_count, all);
}

static bool waves_go_to(const ob_spectra_layout *layout, const ob_nc_variable *variable,
                        const ob_warnings *warnings)
{
    static const char *const attributes[] = {"standard_name", "long_name"};
    for (int i = 0; i < OB_COUNT(attributes); i++) {
        const ob_nc_text name = key_of(variable, attributes[i]);
        if (strstr(name.text, "fromdirection"))
            return false;
        if (!strstr(name.text, "todirection"))
            continue;
        const bool is_per_degree = layout->scale == 1;
        if (!has_names_of_wavespectra(layout) || !is_per_degree)
            return true;
        ob_warn(warnings,
                "%s: %s is taken for where the waves come from, against its %s, since wavespectra "
                "turns WAVEWATCH III's directions and keeps their attributes. Remove those; or, if "
                "the waves do go there, rename freq to frequency",
                layout->at.path, variable->name, attributes[i]);
        return false;
    }
    if (has_names_of_wavespectra(layout))
        return false;
    ob_warn(warnings,
            "%s: no standard_name says which way %s points, so it is taken for where the waves go "
            "to, as in WAVEWATCH III",
            layout->at.path, variable->name);
    return true;
}

static ob_status read_directions(const ob_spectra_layout *layout, ob_reading *reading,
                                 ob_error *error)
{
    ob_bins *bins = &reading->bins;
    ob_nc_variable variable;
    OB_TRY(read_coordinate(layout, layout->direction, &variable, bins->direction, error));
    if (layout->is_era5) {
        place_era5_directions(layout, reading);
        return OB_OK;
    }
    const ob_nc_text unit = key_of(&variable, "units");
    const char *rest = unit.text;
    const double scale = take(&rest, RADIANS) ? 180 / M_PI : 1;
    take(&rest, DEGREES);
    if (*rest)
        return refuse_unit(layout, &variable, "degree or rad", error);
    const double turn = waves_go_to(layout, &variable, reading->warnings) ? 180 : 0;
    for (int j = 0; j < bins->direction_count; j++) {
        OB_TRY(ob_check_direction(&layout->at, bins->direction[j] * scale, error));
        bins->direction[j] = bins->direction[j] * scale + turn;
    }
    return OB_OK;
}

static int count_of(const ob_spectra_layout *layout, int axis)
{
    return (int)fmin((double)ob_spectra_length(layout, axis), INT_MAX);
}

ob_status ob_spectra_read_axes(ob_spectra_layout *layout, ob_reading *reading, ob_error *error)
{
    ob_bins *bins = &reading->bins;
    OB_TRY(ob_bins_allocate(bins, count_of(layout, layout->frequency), &layout->at, error));
    OB_TRY(read_frequencies(layout, bins, error));
    /* wavespectra may give a frequency spectrum one direction. */
    const int directions = count_of(layout, layout->direction);
    if (directions > 1)
        OB_TRY(ob_bins_add_directions(bins, directions, &layout->at, error));
    OB_TRY(read_density_unit(layout, reading, error));
    return directions > 1 ? read_directions(layout, reading, error) : OB_OK;
}

/* From units such as "hours since 1900-01-01 00:00:00.0". */
static bool read_epoch(const ob_nc_variable *dates, double *step, ob_iso_time *epoch)
{
    static const struct {
        const char *names;
        double seconds;
    } steps[] = {{"days day d", 86400},       {"hours hour hr h", 3600}, {"minutes minute min", 60},
                 {"seconds second sec s", 1}, {"milliseconds", 1e-3},    {"microseconds", 1e-6},
                 {"nanoseconds", 1e-9}};
    const ob_nc_text unit = ob_nc_attribute(dates, "units"), key = key_of(dates, "units");
    const ob_nc_text calendar = key_of(dates, "calendar");
    const char *since = strcasestr(unit.text, " since "), *rest = calendar.text;
    const bool is_proleptic = take(&rest, "prolepticgregorian");
    take(&rest, "standard gregorian");
    if (!since || *rest)
        return false;
    *epoch = ob_iso_time_parse(since + strlen(" since "));
    /* The standard calendar is the Julian one before October 1582. */
    if (epoch->seconds == OB_NO_TIME ||
        (!is_proleptic && epoch->seconds < ob_time_from_parts((int[]){1582, 10, 15, 0, 0, 0})))
        return false;
    for (int i = 0; i < OB_COUNT(steps); i++) {
        rest = key.text;
        *step = steps[i].seconds;
        if (take(&rest, steps[i].names) && take(&rest, "since"))
            return true;
    }
    return false;
}

ob_status ob_spectra_read_times(const ob_spectra_layout *layout, const ob_warnings *warnings,
                                int64_t **times, ob_error *error)
{
    const size_t count = ob_spectra_length(layout, layout->time);
    OB_TRY(OB_ALLOCATE(*times, count, error));
    for (size_t i = 0; i < count; i++)
        (*times)[i] = OB_NO_TIME;
    double step = 0, *values = NULL;
    ob_iso_time epoch;
    if (!layout->has_dates)
        return OB_OK;
    if (!read_epoch(&layout->dates, &step, &epoch)) {
        ob_warn(warnings,
                "%s: the records have no dates, since %s (units '%.60s', calendar '%.30s') is not "
                "counted from a Gregorian date; choose one by position",
                layout->at.path, layout->dates.name, ob_nc_attribute(&layout->dates, "units").text,
                ob_nc_attribute(&layout->dates, "calendar").text);
        return OB_OK;
    }
    OB_TRY(OB_ALLOCATE(values, count, error));
    const ob_status status = ob_nc_read(&layout->dates, &(size_t){0}, &count, values, error);
    for (size_t i = 0; i < count && status == OB_OK; i++)
        if (fabs(values[i] * step) < 1e11)
            (*times)[i] = epoch.seconds + llround(values[i] * step + epoch.fraction);
    free(values);
    return status;
}
