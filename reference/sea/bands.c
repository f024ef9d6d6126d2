
#include "reference/sea/dispersion.h"
#include "reference/sea/reference.h"

#include <math.h>

double ref_mode_spacing(const ob_sea_params *params, int cascade)
{
    return 2 * M_PI / params->tiles[cascade];
}

/* The radius of the largest circle inside the cells that can hold waves. */
static double inscribed_radius(const ob_sea_params *params, int cascade)
{
    return (params->n - 1) / 2.0 * ref_mode_spacing(params, cascade);
}

static double upper_edge(const ob_sea_params *params, int cascade)
{
    const double reach = inscribed_radius(params, cascade);
    if (cascade == params->cascades - 1)
        return reach;
    return fmin(params->band_edge * ref_mode_spacing(params, cascade + 1), reach);
}

void ref_band(const ob_sea_params *params, int cascade, double *k_min, double *k_max)
{
    switch (params->bands) {
    case OB_BANDS_SPLIT:
        *k_min = cascade > 0 ? upper_edge(params, cascade - 1) : 0;
        *k_max = upper_edge(params, cascade);
        break;
    case OB_BANDS_OVERLAP:
        *k_min = 0;
        *k_max = M_SQRT2 * inscribed_radius(params, cascade);
        break;
    }
}

double ref_omega_max(const ob_sea_params *params, int cascade)
{
    const ref_water water = ref_water_of(params);
    return ref_omega(&water, M_SQRT2 * (params->n / 2.0) * ref_mode_spacing(params, cascade));
}
