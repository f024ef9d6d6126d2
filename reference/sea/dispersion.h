/* omega^2 = (g k + sigma k^3) tanh(k d), and what follows from it. k in rad/m, omega in rad/s. */
#pragma once

#include "params/params.h"

typedef struct {
    double gravity;
    double tension; /* sigma: surface tension over density, m3/s2 */
    double depth;   /* INFINITY for deep water */
} ref_water;

ref_water ref_water_of(const ob_sea_params *params);

double ref_omega(const ref_water *water, double k);
double ref_wavenumber(const ref_water *water, double omega);

/* The next three need k > 0. */
double ref_group_speed(const ref_water *water, double k);
double ref_coth_kd(const ref_water *water, double k);
double ref_tma_factor(const ref_water *water, double k);

/* The frequency at which a mode evolves: omega, rounded to fit the loop period if there is one. */
double ref_looped_omega(double omega, double loop_period);

/* In s, less whole loops. That is exact, so they add no rounding to a phase. */
double ref_looped_time(int64_t ticks, double loop_period);
