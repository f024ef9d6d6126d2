#pragma once

#include "sea/components.h"

/* The standard deviation between seeds of the Hs that one point measures in `duration` seconds,
 * over that Hs; 0 for a flat sea. */
ob_status ob_hs_scatter(const ob_components *list, bool has_fixed_amplitudes, double duration,
                        double *scatter, ob_error *error);
