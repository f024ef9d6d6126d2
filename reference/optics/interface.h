/* Light at the boundary between air and water. Directions are unit vectors, and `normal` points to
 * the side from which the ray comes. */
#pragma once

#include "reference/vector.h"

#define REF_WATER_INDEX 1.333

/* Schlick's reflectance from the air, for the cosine of the angle of incidence. */
double ref_fresnel_schlick(double cosine);

/* The unpolarised reflectance. `ratio` is the near side's refractive index over the far side's. */
double ref_fresnel_exact(double cosine, double ratio);

ref_vec3 ref_reflect(ref_vec3 ray, ref_vec3 normal);

/* Beyond the critical angle, a vector along the surface. */
ref_vec3 ref_refract(ref_vec3 ray, ref_vec3 normal, double ratio);
