/* Integrals of the continuous spectrum: the sea that was asked for, before any grid. */
#pragma once

#include "reference/sea/spectrum.h"

/* What weighs Psi: 1, k^2, omega or omega^2. */
typedef enum { THEORY_VARIANCE, THEORY_MSS, THEORY_M1, THEORY_M2 } theory_weight;

/* Over the wavenumbers that lie within both a circle and a square about k = 0. Either size, in
 * rad/m, may be INFINITY if the integral converges. */
double theory_within(const ref_spectrum *spectrum, theory_weight weight, double radius,
                     double half_side);

bool theory_mss_diverges(const ref_spectrum *spectrum);

/* Where S(omega) of all systems together is largest, in s; 0 for a flat sea. */
double theory_peak_period(const ref_spectrum *spectrum);
