/* A plain array of shape (y, x) from a NumPy file. */
#pragma once

#include "core/error.h"

typedef struct {
    int nx, ny;
    double *values; /* [y][x]; may be non-finite */
} ob_npy_grid;

/* Refuses an axis of more than `most` values. Free `values` even after a failure. */
ob_status ob_npy_grid_read(const char *path, int most, ob_npy_grid *grid, ob_error *error);
