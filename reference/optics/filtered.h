/* A periodic map with its ever coarser copies, to be read with a filter of any width. */
#pragma once

#include "core/error.h"
#include "reference/vector.h"

typedef struct {
    int n;          /* a power of two */
    double side;    /* m */
    double *values; /* every level, finest first, each as [y][x] */
} ref_filtered;

/* A copy of n x n values. Release after a failure too. */
ob_status ref_filtered_init(ref_filtered *map, int n, double side, const double *values,
                            ob_error *error);

/* The variance that filtering removes from the vector (x, y). */
ob_status ref_filtered_init_variance(ref_filtered *map, const ref_filtered *x,
                                     const ref_filtered *y, ob_error *error);

void ref_filtered_release(ref_filtered *map);

double ref_filtered_read(const ref_filtered *map, ref_vec3 at, double width);
