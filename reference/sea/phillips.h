/* Psi = A exp(-1/(k Lw)^2) k^-4 cos^2(theta) exp(-k^2 l^2), with Lw = U^2/g. */
#pragma once

#include "reference/sea/spectrum.h"

/* Sets peak_omega, m0 and level from `given` and `water`; a calm leaves them zero. */
void ref_phillips_settle(ref_system *system);

/* Psi in m4, and its integral round the circle of radius k in m3. Both need k > 0. */
double ref_phillips_psi(const ref_system *system, double k, double cos_theta);
double ref_phillips_density(const ref_system *system, double k);
