#include "io/spectra/netcdf_layout.h"

#include "core/memory.h"
#include "io/spectra/foreign.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

enum { MOST_RECORDS = 1 << 24 };

static ob_status find_density(const ob_nc_file *file, ob_spectra_layout *layout, ob_error *error)
{
    static const char *const ours[] = {"efth", "d2fd", "ef"};
    static const struct {
        const char *variable, *kind, *reader;
    } others[] = {
        {"density", "SWAN's netCDF", "read_ncswan"},
        {"AC", "WWM's netCDF", "read_wwm"},
        {"spectral_wave_density", "NDBC's netCDF", "read_ndbc"},
        {"waveEnergyDensity", "CDIP's netCDF", "read_ndbc"},
    };
    for (int i = 0; i < OB_COUNT(ours); i++)
        if (ob_nc_find(file, ours[i], &layout->density))
            return OB_OK;
    for (int i = 0; i < OB_COUNT(others); i++)
        if (ob_nc_find(file, others[i].variable, &layout->density))
            return ob_foreign_for_wavespectra(file->path, others[i].kind, others[i].reader, error);
    return OB_FAIL_AT(&layout->at, error,
                      "holds no spectrum: expected a variable efth (WAVEWATCH III's point output, "
                      "or wavespectra's) or d2fd (ERA5's 2D wave spectra). For a wave height and "
                      "period, give hs and tp instead of a file");
}

/* The first of the density's dimensions that has one of these names, between blanks. */
static int axis_named(const ob_nc_variable *density, const char *names)
{
    for (int i = 0; i < density->rank; i++) {
        char word[sizeof(ob_nc_text) + 2];
        snprintf(word, sizeof word, " %s ", density->dimensions[i].name.text);
        if (strcasestr(names, word))
            return i;
    }
    return OB_NO_AXIS;
}

/* A forecast's `time` is its start, so valid_time comes first. A lone record's is a scalar. */
static void find_time(const ob_nc_file *file, ob_spectra_layout *layout)
{
    static const char *const names[] = {"valid_time", "time"};
    const ob_nc_variable *density = &layout->density;
    layout->time = axis_named(density, " valid_time time ");
    for (int i = 0; i < OB_COUNT(names) && !layout->has_dates; i++) {
        if (!ob_nc_find(file, names[i], &layout->dates))
            continue;
        layout->has_dates = layout->dates.rank == 0 && ob_spectra_length(layout, layout->time) == 1;
        for (int axis = 0; axis < density->rank && layout->dates.rank == 1; axis++) {
            if (density->dimensions[axis].id == layout->dates.dimensions[0].id) {
                layout->time = axis;
                layout->has_dates = true;
            }
        }
    }
}

static ob_status check_axis(const ob_spectra_layout *layout, int axis, ob_error *error)
{
    const ob_nc_dimension *dimension = &layout->density.dimensions[axis];
    const int known[] = {layout->frequency, layout->direction, layout->time,
                         layout->places[0], layout->places[1], layout->version};
    int roles = 0;
    for (int i = 0; i < OB_COUNT(known); i++)
        roles += known[i] == axis;
    if (dimension->length == 0)
        return OB_FAIL_AT(&layout->at, error, "holds a header but no record: its %s is empty",
                          dimension->name.text);
    if (roles == 1 || (roles == 0 && dimension->length == 1))
        return OB_OK;
    return ob_foreign_for_selection(layout->at.path, dimension->name.text, dimension->length,
                                    error);
}

size_t ob_spectra_length(const ob_spectra_layout *layout, int axis)
{
    return axis == OB_NO_AXIS ? 1 : layout->density.dimensions[axis].length;
}

ob_status ob_spectra_layout_read(const ob_nc_file *file, ob_reading *reading,
                                 ob_spectra_layout *layout, ob_error *error)
{
    *layout = (ob_spectra_layout){.at.path = file->path};
    OB_TRY(find_density(file, layout, error));
    const ob_nc_variable *density = &layout->density;
    layout->is_era5 = strcmp(density->name, "d2fd") == 0;
    layout->frequency = axis_named(density, " frequency freq f frequencyNumber ");
    layout->direction = axis_named(density, " direction dir directionNumber ");
    layout->places[0] =
        axis_named(density, " station site point points location node values latitude lat y ");
    layout->places[1] = axis_named(density, " longitude lon x ");
    layout->version = axis_named(density, " expver ");
    find_time(file, layout);
    if (layout->frequency == OB_NO_AXIS)
        return OB_FAIL_AT(&layout->at, error, "%s has no dimension named frequency or freq",
                          density->name);
    for (int axis = 0; axis < density->rank; axis++)
        OB_TRY(check_axis(layout, axis, error));
    const double places = (double)ob_spectra_length(layout, layout->places[0]) *
                          (double)ob_spectra_length(layout, layout->places[1]);
    if (ob_spectra_length(layout, layout->time) > MOST_RECORDS || places > INT_MAX)
        return OB_FAIL_AT(&layout->at, error, "a file may have up to %d times and %d locations",
                          MOST_RECORDS, INT_MAX);
    return ob_spectra_read_axes(layout, reading, error);
}
