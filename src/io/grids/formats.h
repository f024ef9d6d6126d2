/* The readers behind ob_grid_file_read(). Their messages leave the file's name out. */
#pragma once

#include "io/grid_file.h"

#include <stdint.h>
#include <stdio.h>

typedef struct {
    const char *path; /* absolute, of a regular file */
    const char *part; /* a variable or a band, or NULL */
    int most;
} ob_grid_request;

ob_status ob_grid_read_npy(FILE *stream, uint64_t size, int most, ob_grid_file *grid,
                           ob_error *error);

/* Both may leave a spacing negative. */
ob_status ob_grid_read_raster(const ob_grid_request *request, ob_grid_file *grid, ob_error *error);
ob_status ob_grid_read_netcdf(const ob_grid_request *request, ob_grid_file *grid, ob_error *error);

/* Checks the shape, and makes room for the values. */
ob_status ob_grid_allocate(uint64_t nx, uint64_t ny, int most, ob_grid_file *grid, ob_error *error);

#define OB_GRID_FORMATS "a GeoTIFF, netCDF, ESRI ASCII or gridded XYZ file, or one from numpy.save"
