#include "sea/dispersion.h"

#include <math.h>

#define DEEP_KD 20

double ob_mode_spacing(const ob_sea_params *params, int cascade)
{
    return 2 * M_PI / params->tiles[cascade];
}

double ob_tanh_kd(const ob_sea_params *params, double k)
{
    return k < DEEP_KD / params->depth ? tanh(k * params->depth) : 1;
}

double ob_shallowness(const ob_sea_params *params, double k)
{
    const double twice = 2 * k * params->depth;
    return twice < 2 * DEEP_KD ? twice / sinh(twice) : 0;
}

static double capillary_share(const ob_sea_params *params, double k)
{
    return params->surface_tension / (OB_WATER_DENSITY * params->gravity) * k * k;
}

double ob_omega(const ob_sea_params *params, double k)
{
    return sqrt(params->gravity * k * (1 + capillary_share(params, k)) * ob_tanh_kd(params, k));
}

double ob_omega_max(const ob_sea_params *params, int cascade)
{
    return ob_omega(params, M_SQRT2 * params->n / 2 * ob_mode_spacing(params, cascade));
}

double ob_evolution_omega(const ob_sea_params *params, double k)
{
    const double omega = ob_omega(params, k);
    if (params->loop_period == 0)
        return omega;
    const double step = 2 * M_PI / params->loop_period;
    return round(omega / step) * step;
}

long double ob_mode_hertz(const ob_sea_params *params, int cascade, int n, int m)
{
    const long double turn = 6.283185307179586476925286766559005768L,
                      k = turn * sqrtl(n * n + m * m) / params->tiles[cascade];
    /* tanhl is slow, and from twice DEEP_KD on it is 1 in any long double. */
    const long double depth_factor = k < 2 * DEEP_KD / params->depth ? tanhl(k * params->depth) : 1;
    const long double pull = params->gravity + k * k * params->surface_tension / OB_WATER_DENSITY;
    const long double hertz = sqrtl(pull * k * depth_factor) / turn;
    return params->loop_period == 0 ? hertz
                                    : roundl(hertz * params->loop_period) / params->loop_period;
}

double ob_group_ratio(const ob_sea_params *params, double k)
{
    const double capillary = capillary_share(params, k);
    return (1 + 2 * capillary / (1 + capillary) + ob_shallowness(params, k)) / 2;
}

/* Newton's method on the logarithms, between which the slope is always from 1/2 to 2. */
double ob_wavenumber(const ob_sea_params *params, double omega)
{
    double k = omega * omega / params->gravity;
    for (int i = 0; i < 60 && isnormal(ob_omega(params, k)); i++) {
        const double step = log(omega / ob_omega(params, k)) / ob_group_ratio(params, k);
        k *= exp(step);
        if (fabs(step) < 1e-10)
            break;
    }
    return k;
}

static double own_limit(const ob_sea_params *params, int cascade)
{
    return (params->n - 1) / 2.0 * ob_mode_spacing(params, cascade);
}

static double upper_edge(const ob_sea_params *params, int cascade)
{
    if (cascade == params->cascades - 1)
        return own_limit(params, cascade);
    return fmin(params->band_edge * ob_mode_spacing(params, cascade + 1),
                own_limit(params, cascade));
}

void ob_band(const ob_sea_params *params, int cascade, double *k_min, double *k_max)
{
    switch (params->bands) {
    case OB_BANDS_SPLIT:
        *k_min = cascade > 0 ? upper_edge(params, cascade - 1) : 0;
        *k_max = upper_edge(params, cascade);
        break;
    case OB_BANDS_OVERLAP:
        *k_min = 0;
        *k_max = M_SQRT2 * own_limit(params, cascade);
        break;
    }
}

int ob_live_columns(const ob_sea_params *params, int cascade)
{
    double k_min = 0, k_max = 0;
    ob_band(params, cascade, &k_min, &k_max);
    const double last = floor(k_max / ob_mode_spacing(params, cascade) + 0.5);
    return (int)fmin(last + 1, params->n / 2.0);
}

int64_t ob_radius_threshold(const ob_sea_params *params, int cascade, double k)
{
    const double radius = 16 * k / ob_mode_spacing(params, cascade);
    return (int64_t)fmin(ceil(radius * radius), 0x1p62);
}
