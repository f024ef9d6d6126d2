/* Triples: points, directions with z up, and colours with x, y, z as red, green, blue. */
#pragma once

#include "reference/scalar.h"

typedef struct {
    double x, y, z;
} ref_vec3;

typedef ref_vec3 ref_rgb;

#define REF_UP ((ref_vec3){0, 0, 1})

static inline ref_rgb ref_grey(double value)
{
    return (ref_rgb){value, value, value};
}

static inline ref_vec3 ref_add(ref_vec3 a, ref_vec3 b)
{
    return (ref_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline ref_vec3 ref_sub(ref_vec3 a, ref_vec3 b)
{
    return (ref_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline ref_vec3 ref_times(ref_vec3 a, ref_vec3 b)
{
    return (ref_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline ref_vec3 ref_scale(ref_vec3 a, double factor)
{
    return ref_times(a, ref_grey(factor));
}

/* a + factor b */
static inline ref_vec3 ref_along(ref_vec3 a, ref_vec3 b, double factor)
{
    return ref_add(a, ref_scale(b, factor));
}

static inline ref_vec3 ref_blend(ref_vec3 a, ref_vec3 b, double share_of_b)
{
    return ref_along(a, ref_sub(b, a), share_of_b);
}

static inline double ref_dot(ref_vec3 a, ref_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline ref_vec3 ref_cross(ref_vec3 a, ref_vec3 b)
{
    return (ref_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double ref_length(ref_vec3 a)
{
    return sqrt(ref_dot(a, a));
}

static inline ref_vec3 ref_unit(ref_vec3 a)
{
    return ref_scale(a, 1 / ref_length(a));
}
