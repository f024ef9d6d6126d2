/* A cascade's lattice of modes. ref_band() and ref_omega_max() are declared in reference.h. */
#ifndef OB_REFERENCE_SEA_BANDS_H
#define OB_REFERENCE_SEA_BANDS_H

#include "params/params.h"

/* dk, in rad/m. */
double ref_mode_spacing(const ob_sea_params *params, int cascade);

#endif
