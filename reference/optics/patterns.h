/* Patterns that are fixed to the world. A place's z is ignored, and `width` is that of the ray, in
 * the units of the place. */
#pragma once

#include "reference/vector.h"

#define REF_SAND_ALBEDO ((ref_rgb){0.52, 0.42, 0.28})

/* In [0, 1), and constant over each unit cell. */
double ref_pattern_uniform(ref_vec3 at, int stream);

double ref_pattern_noise(ref_vec3 at, int stream);

/* 1 while a ray resolves a pattern's cells, and 0 once it spans one. */
double ref_pattern_shown(double width);

/* Octaves of noise about 0. */
double ref_pattern_mottle(ref_vec3 at, double width, int octaves, int stream);

/* Low along the threads on which foam lingers. */
double ref_pattern_lace(ref_vec3 at, double width);

/* The share of the surface that this amount of foam whitens. */
double ref_pattern_white(double amount, double threads, double width);

/* An albedo; `at` is in m. */
ref_rgb ref_pattern_sand(ref_vec3 at, double width);
