/* The sun's reflection in rough water. Directions are unit vectors that point away from the
 * surface; `alpha2` is the square of the roughness. */
#pragma once

#include "params/optics.h"
#include "reference/vector.h"

#define REF_LEAST_ALPHA2 4e-4

/* The variance of a normal that is linear over a square pixel, from its change in one pixel. */
double ref_normal_variance(ref_vec3 change_across, ref_vec3 change_down);

/* alpha2, widened by the variance of normals and slopes that the pixel does not resolve. */
double ref_lobe_width(double alpha, double variance);

/* D, the density of facets whose normal is `facet`. */
double ref_lobe_density(ob_lobe lobe, double alpha2, ref_vec3 normal, ref_vec3 facet);

/* The radiance for a sun of unit irradiance, with Schlick's Fresnel: the BRDF times normal . sun.
 * It is 0 when either direction is below the surface. */
double ref_highlight(ob_lobe lobe, double alpha2, ref_vec3 normal, ref_vec3 view, ref_vec3 sun);
