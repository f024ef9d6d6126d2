/* The dispersion relation and the cascades' bands, for the device side. k is in rad/m. */
#pragma once

#include "params/params.h"

double ob_mode_spacing(const ob_sea_params *params, int cascade);

double ob_tanh_kd(const ob_sea_params *params, double k);

/* 2kd/sinh(2kd): 1 in the shallows, 0 in the deep. */
double ob_shallowness(const ob_sea_params *params, double k);

double ob_omega(const ob_sea_params *params, double k);

/* ob_omega at the corner of the cascade's square of modes. */
double ob_omega_max(const ob_sea_params *params, int cascade);

/* As ob_omega, but rounded to the loop period where there is one. */
double ob_evolution_omega(const ob_sea_params *params, double k);

/* The same in cycles a second, for mode (n, m). A double's last bit would be a visible phase after
 * some 10^9 radians. */
long double ob_mode_hertz(const ob_sea_params *params, int cascade, int n, int m);

/* d ln omega/d ln k, which is the group speed over the phase speed. */
double ob_group_ratio(const ob_sea_params *params, double k);

double ob_wavenumber(const ob_sea_params *params, double omega);

/* The cascade owns k_min <= k < k_max. */
void ob_band(const ob_sea_params *params, int cascade, double *k_min, double *k_max);

/* Columns from n = 0 whose cells reach into the band. */
int ob_live_columns(const ob_sea_params *params, int cascade);

/* The least whole squared radius, in sixteenths of the cascade's cells, that reaches k. */
int64_t ob_radius_threshold(const ob_sea_params *params, int cascade, double k);
