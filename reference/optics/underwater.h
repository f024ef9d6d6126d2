/* What rays meet under the open sea: its bed, its murk, and the surface from below. */
#pragma once

#include "reference/optics/waves.h"

typedef struct {
    const ref_setting *setting;
    const ref_waves *waves;
    double depth; /* of the level bed; may be infinite */
} ref_basin;

typedef struct {
    ref_vec3 start, direction;
    double width, spread; /* in m at the start, and in rad */
} ref_beam;

/* The range of the bed, or the furthest that anything shows through water. */
double ref_floor_range(double depth, ref_vec3 start, ref_vec3 direction);

/* The factor on the sunlight at a place on the bed. */
double ref_caustic(const ref_basin *basin, ref_vec3 at, double width);

/* The bed with its caustics, fading into `murk`. */
ref_rgb ref_look_down(const ref_basin *basin, const ref_beam *beam, ref_rgb murk);

/* The radiance of endless water along a direction, at a depth. */
ref_rgb ref_murk(const ref_daylight *light, ref_vec3 direction, double depth);

/* A facet without foam that `ray` meets from below at `point`. */
ref_rgb ref_shade_underside(const ref_basin *basin, ref_vec3 ray, const ref_facet *facet,
                            ref_vec3 point);

/* Adds floating specks, lit by `murk`, and the vignette. */
ref_rgb ref_through_port(const ref_setting *setting, ref_vec3 ray, ref_rgb radiance, ref_rgb murk);
