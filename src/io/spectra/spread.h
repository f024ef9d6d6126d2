/* From directional moments to a distribution that is nowhere negative. */
#pragma once

#include "io/spectra/bins.h"

enum { OB_SPREAD_KNOTS = 72 };

bool ob_moments_known(const ob_moments *moments);

/* The share of energy per degree at evenly spaced directions from 0. Taken as linear between them,
 * it integrates to 1 and has the given first moment. Isotropic unless the moments are known. */
void ob_spread_from_moments(const ob_moments *moments, double share[OB_SPREAD_KNOTS]);
