/* A cascade's lattice of modes. ref_band() and ref_omega_max() are declared in reference.h. */
#pragma once

#include "params/params.h"

/* dk, in rad/m. */
double ref_mode_spacing(const ob_sea_params *params, int cascade);
