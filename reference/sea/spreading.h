/* How a system's energy at one frequency is shared among directions. */
#pragma once

#include "params/params.h"

typedef struct {
    ob_spreading kind;
    double spread;      /* as in ob_wave_system; may be NAN */
    double inverse_age; /* U omega_p/g */
} ref_spreading;

/* D in 1/rad, at x = omega/omega_p and at theta in [-pi, pi] from the direction of travel. */
double ref_spreading_density(const ref_spreading *spreading, double x, double theta);
