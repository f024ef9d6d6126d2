/* Where a netCDF file keeps its spectra, and what their numbers mean. */
#pragma once

#include "io/netcdf/file.h"
#include "io/spectra/formats.h"

enum { OB_NO_AXIS = -1 };

typedef struct {
    ob_cursor at; /* names the file in messages */
    ob_nc_variable density;

    /* Positions among the density's dimensions, or OB_NO_AXIS. */
    int frequency, direction, time;
    int places[2]; /* stations, or latitude and then longitude */
    int version;   /* ERA5's expver, of which each time has one */
    ob_nc_variable dates;
    bool has_dates;

    /* The density is scale (10^value - floor) if it is a logarithm, else scale value. */
    bool is_era5, is_logarithm;
    double floor, scale;
} ob_spectra_layout;

/* Also allocates the bins, and fills their axes. */
ob_status ob_spectra_layout_read(const ob_nc_file *file, ob_reading *reading,
                                 ob_spectra_layout *layout, ob_error *error);

/* 1 for OB_NO_AXIS. */
size_t ob_spectra_length(const ob_spectra_layout *layout, int axis);

/* netcdf_axes.c. The first needs only the layout's density and positions. */
ob_status ob_spectra_read_axes(ob_spectra_layout *layout, ob_reading *reading, ob_error *error);

/* A time for each record, or OB_NO_TIME. The caller frees them even after a failure. */
ob_status ob_spectra_read_times(const ob_spectra_layout *layout, const ob_warnings *warnings,
                                int64_t **times, ob_error *error);
