/* The continuous spectrum of a sea, before any grid. Its values need no destroying, may be shared
 * between threads, and borrow the parameters' tables. */
#pragma once

#include "core/error.h"
#include "reference/sea/dispersion.h"
#include "reference/sea/spreading.h"

/* A wave system with its peak and level settled. */
typedef struct {
    ob_wave_system given;
    ref_water water;
    ref_spreading spreading;
    double travel_x, travel_y; /* the unit vector w */
    double peak_omega;         /* rad/s; for Phillips, where the undamped Psi peaks; 0 if none */
    double m0;                 /* m2: the integral of Psi over the plane; 0 for a flat system */
    double level;              /* the factor on the spectrum's shape that gives this m0 */
} ref_system;

typedef struct {
    int system_count;
    ref_system systems[OB_MAX_SYSTEMS];
    double m0; /* of all systems */
} ref_spectrum;

/* Fails when a height is asked of a system that has no energy. */
ob_status ref_spectrum_init(const ob_sea_params *params, ref_spectrum *spectrum, ob_error *error);

/* Psi in m4, of all systems and of one. */
double ref_psi(const ref_spectrum *spectrum, double kx, double ky);
double ref_system_psi(const ref_system *system, double kx, double ky);

/* S(omega) over all directions, m2 s/rad. */
double ref_system_density(const ref_system *system, double omega);

/* Such a system has no Psi. */
bool ref_system_is_long_crested(const ref_system *system);
