/* The radiance of rough water. `ray` is the unit vector from the eye. */
#pragma once

#include "reference/optics/picture.h"

/* The patch of water that a ray covers. */
typedef struct {
    ref_vec3 normal;
    double variance; /* of the slopes within it */
    ref_vec3 rest;   /* where its water lies on a flat sea */
    double width;    /* m */
    double shade;    /* how far it is hidden from the sun, 0 to 1 */
} ref_facet;

/* The normal that is seen: slopes that face the eye fill most of a ray. */
ref_vec3 ref_lean(ref_vec3 normal, double alpha2, ref_vec3 ray);

/* The direction in which the ray goes on under the facet. */
ref_vec3 ref_facet_refract(const ref_facet *facet, ref_vec3 ray);

/* The albedo of deep water, for a height of `rise` significant wave heights. */
ref_rgb ref_water_body(const ref_daylight *light, ref_vec3 ray, double rise);

/* From the air, with the radiance `below` coming up through the facet. */
ref_rgb ref_shade_water(const ref_setting *setting, ref_vec3 ray, const ref_facet *facet,
                        ref_rgb below);

/* Foam, through which light wraps round to its shaded side. */
ref_rgb ref_shade_froth(const ref_daylight *light, ref_vec3 normal);
