/* The JONSWAP family: Pierson-Moskowitz has gamma = 1, and TMA adds a factor for the depth. */
#pragma once

#include "reference/sea/spectrum.h"

/* Sets peak_omega, m0 and level from `given` and `water`; a calm leaves them zero. */
void ref_jonswap_settle(ref_system *system);

/* S(omega) in m2 s/rad. k is the wavenumber of omega. */
double ref_jonswap_density(const ref_system *system, double omega, double k);
