/* The radiance of a point of the open sea, before the tone map. */
#ifndef OB_REFERENCE_OPTICS_SHADING_H
#define OB_REFERENCE_OPTICS_SHADING_H

#include "reference/optics/lobes.h"

typedef struct {
    ref_vec3 sun;     /* the unit vector towards it */
    ref_rgb sunlight; /* irradiance at the ground, facing the sun */
    ref_rgb skylight; /* irradiance from the sky */
} ref_daylight;

typedef struct {
    ref_vec3 normal, view; /* unit vectors, away from the surface */
    ref_rgb mirrored;      /* the sky along the reflected view */
    double crest;          /* the height over the significant wave height */
    double foam;           /* coverage, 0 to 1 */
    ref_lobe lobe;
    double alpha2;
} ref_water_point;

/* A matt surface under sun and sky. */
ref_rgb ref_shade_matt(const ref_daylight *light, ref_vec3 normal, ref_rgb albedo);

ref_rgb ref_shade_foam(const ref_daylight *light, ref_vec3 normal);

ref_rgb ref_shade_water(const ref_daylight *light, const ref_water_point *point);

#endif
