/* Light that has travelled through water. Lengths are in m. */
#pragma once

#include "reference/vector.h"

ref_rgb ref_transmission(double path);

/* `scene` from a distance of `path` along the ray, fading into `murk`. */
ref_rgb ref_through_water(ref_rgb scene, ref_rgb murk, double path);

/* The water below a point of a breaker. */
typedef struct {
    double column;   /* from the top to the bed, any tunnel included */
    double sheet;    /* the lip's thickness; 0 without a lip */
    double residual; /* the depth under the tunnel */
    double contact;  /* how far the lip has landed, 0 to 1 */
    double mask;     /* the lip's coverage, 0 to 1 */
} ref_layers;

/* The height of water, without the air under the lip. */
double ref_layers_vertical(const ref_layers *layers);

/* The path for a view with this vertical component: tuned for looks, or along the ray that a level
 * surface refracts. For light off the bed, add the refracted path of the sun's direction. */
double ref_path_artistic(double vertical, double view_z);
double ref_path_refracted(double vertical, double view_z);

/* Sunlight through the lip. `view` and `sun` point away from the surface. */
ref_rgb ref_backlight(const ref_layers *layers, ref_rgb sunlight, ref_vec3 view, ref_vec3 sun);

/* How nearly the eye looks into the sun, 0 to 1. */
double ref_against_sun(ref_vec3 view, ref_vec3 sun);
