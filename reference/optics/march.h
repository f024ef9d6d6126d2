/* Where a ray from the eye meets the open sea. */
#pragma once

#include "reference/optics/waves.h"

typedef struct {
    const ref_waves *waves;
    ref_vec3 eye, direction;
} ref_sea_ray;

/* The point of the surface below or above the ray at a range, in less detail the further it is. */
typedef struct {
    ref_vec3 rest;
    double clearance; /* of the ray above it */
} ref_sounding;

ref_sounding ref_march_sound(const ref_sea_ray *ray, double range);

/* The range of the first hit, or infinity if there is none before `limit`. `side` is 1 from the air
 * and -1 from the water; the surface stays within `layer` of still water. */
double ref_march(const ref_sea_ray *ray, int side, double layer, double limit);
