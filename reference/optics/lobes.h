/* The sun's reflection in rough water. Directions are unit vectors that point away from the
 * surface; `alpha2` is the square of the roughness. */
#ifndef OB_REFERENCE_OPTICS_LOBES_H
#define OB_REFERENCE_OPTICS_LOBES_H

#include "reference/vector.h"

typedef enum { REF_LOBE_BLINN_PHONG, REF_LOBE_GGX } ref_lobe;

/* The variance of a normal that is linear over a square pixel, from its change in one pixel. */
double ref_normal_variance(ref_vec3 change_across, ref_vec3 change_down);

/* alpha2, widened by the variance of normals and slopes that the pixel does not resolve. */
double ref_lobe_width(double alpha, double variance);

/* D, the density of facets whose normal is `facet`. */
double ref_lobe_density(ref_lobe lobe, double alpha2, ref_vec3 normal, ref_vec3 facet);

/* The BRDF, with Schlick's Fresnel; 0 when either direction is below the surface. The highlight
 * is this times the sun's irradiance times normal . sun. */
double ref_lobe_brdf(ref_lobe lobe, double alpha2, ref_vec3 normal, ref_vec3 view, ref_vec3 sun);

#endif
