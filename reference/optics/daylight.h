/* The sun and the sky of a picture, and the matte surfaces that they light. */
#pragma once

#include "params/optics.h"
#include "reference/vector.h"

typedef struct {
    ref_vec3 sun;     /* the unit vector towards it */
    ref_rgb sunlight; /* irradiance at the ground, facing the sun */
    ref_rgb skylight; /* irradiance from the sky */
    ref_rgb blue;     /* stands in for multiple scattering */
    double turbidity;
} ref_daylight;

ref_daylight ref_daylight_of(const ob_picture_params *params);

/* The sky along a unit vector: as reflections show it, and with clouds and the sun's disc for a ray
 * that is `spread` rad wide. */
ref_rgb ref_clear_sky(const ref_daylight *light, ref_vec3 ray);
ref_rgb ref_full_sky(const ref_daylight *light, ref_vec3 ray, double spread);

ref_rgb ref_haze(const ref_daylight *light, ref_vec3 ray, ref_rgb radiance, double range);

/* The radiance of a white surface, and of foam, for the cosine between normal and sun. */
ref_rgb ref_matte(const ref_daylight *light, double cosine);
ref_rgb ref_lit_foam(const ref_daylight *light, double cosine);
