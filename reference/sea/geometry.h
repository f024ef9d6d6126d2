/* The shape of the displaced surface, from the linear fields at a rest position. */
#pragma once

#include "params/fields.h"

typedef struct {
    double x, y;
} ref_vector;

typedef struct {
    double field[OB_LINEAR_FIELD_COUNT];
} ref_point;

/* The determinant of [1 + xx, xy; yx, 1 + yy]. */
double ref_determinant(double xx, double xy, double yx, double yy);

double ref_point_jacobian(const ref_point *point);
double ref_point_min_stretch(const ref_point *point);
void ref_point_normal(const ref_point *point, double normal[3]);

/* The fields at some offset, in m, from a position that the context knows. */
typedef ref_point ref_sampler(const void *context, ref_vector offset);

typedef struct {
    ref_vector offset; /* of the rest position from the position asked for */
    ref_point point;
    double min_stretch;
} ref_query;

/* Inverts the horizontal displacement by a fixed number of iterations. */
ref_query ref_query_point(ref_sampler *sample, const void *context, int iterations);
