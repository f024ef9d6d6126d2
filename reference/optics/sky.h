/* Sunlight scattered once in a uniform slab of air and haze. */
#pragma once

#include "reference/vector.h"

/* Phase functions, of the cosine of the angle from the sun. */
double ref_phase_rayleigh(double cosine);
double ref_phase_mie(double cosine);

/* The slab's vertical optical depth. */
ref_rgb ref_sky_depth(double turbidity);

/* The radiance seen along the unit vector `ray`, for unit irradiance above the slab. */
ref_rgb ref_sky_radiance(ref_vec3 ray, ref_vec3 sun, double turbidity);

/* The share of light from a direction that crosses the slab. */
ref_rgb ref_sky_transmission(ref_vec3 direction, double turbidity);
