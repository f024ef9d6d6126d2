/* What the reference's tests share. Any failure in here fails the test that called. */
#pragma once

#include "core/memory.h"
#include "reference/sea/reference.h"
#include "reference/sea/spectrum.h"
#include "support/test.h"

#include <stdlib.h>

#define ASSERT_RELATIVE(actual, expected, tolerance)                                               \
    ASSERT_NEAR(actual, expected, (tolerance)*fabs(expected))

/* The default sea with this spectrum. */
ob_sea_params sea_of(ob_spectrum spectrum);

/* The default sea on one tile. */
ob_sea_params sea_on_tile(int n, double tile);

/* The first system, settled. */
ref_system system_of(const ob_sea_params *params);

/* Mode arrays, for free(). */
double *variance_of(const ob_sea_params *params, int cascade);
double complex *amplitudes_of(const ob_sea_params *params, int cascade);

int mode_index(const ob_sea_params *params, int n, int m);

/* The sum of k^power V over a cascade, and 4 sqrt(sum V) over all of them. */
double cascade_moment(const ob_sea_params *params, int cascade, int power);
double represented_hs(const ob_sea_params *params);

/* The integral of Psi round the circle of radius k, times k/cg: S(omega) by another route. */
double density_from_psi(const ref_system *system, double k);

/* Cascade 0 at this time, for ref_frame_destroy(). */
ref_frame *frame_at(const ob_sea_params *params, const double complex *h0, double seconds);

/* A seeded number, uniform in its logarithm. */
double log_uniform(uint64_t *state, double low, double high);
