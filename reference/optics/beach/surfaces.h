/* The bed, and the water with its breakers, as surfaces that rays can meet. */
#pragma once

#include "reference/optics/beach/coast.h"

/* A point in the frame of the breaker around it. All is 0 away from breakers. */
typedef struct {
    double weight; /* of the section against the solver's surface */
    double height, base, phase;
    ref_point at;
} ref_curl;

ref_curl ref_curl_around(const ref_coast *coast, ref_vec3 point);

/* Positive above a surface, and 0 on it. */
typedef double ref_relief(const ref_coast *coast, ref_vec3 point);

double ref_bed_gap(const ref_coast *coast, ref_vec3 point);
double ref_water_gap(const ref_coast *coast, ref_vec3 point);

/* The range of the first hit, or infinity. */
double ref_relief_meet(ref_relief *gap, const ref_coast *coast, ref_vec3 eye, ref_vec3 ray);

ref_vec3 ref_relief_normal(ref_relief *gap, const ref_coast *coast, ref_vec3 point, double step);

/* Mottle that has `scale` cells to the metre on level and on upright faces alike. */
double ref_relief_mottle(ref_vec3 point, double scale, double width, int octaves, int stream);
