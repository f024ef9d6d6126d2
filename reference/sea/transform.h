/* The plain sum f(x) = sum F(k) exp(+i k.x) of a real field, by FFTW, one axis at a time.
 * Half arrays are as in reference.h. The bytes do not depend on the number of cores. */
#pragma once

#include "core/error.h"

#include <complex.h>
#include <fftw3.h>
#include <stddef.h>

typedef struct {
    int n, workers;
    double complex *scratch; /* a block of columns for each worker, and one more for its output */
    fftw_plan column, row;
} ref_transform;

size_t ref_transform_bytes(int n);

/* These two use FFTW's planner, which only one thread may be in. Release also follows a failure. */
ob_status ref_transform_plan(int n, ref_transform *transform, ob_error *error);
void ref_transform_release(ref_transform *transform);

/* In place. Only the first `columns` columns may hold anything but zeros. */
void ref_transform_y(ref_transform *transform, double complex *half, int columns);

/* Into N x N samples, spoiling `half`. Both arrays must be aligned as malloc's are. */
void ref_transform_x(const ref_transform *transform, double complex *half, double *samples);
