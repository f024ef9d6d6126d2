// One point of the wavenumber plane. Lengths are in sixteenths of a cell, in which every point of
// the cell integral has whole coordinates and a whole squared radius.
#ifndef OCEAN_WAVE_GLSL
#define OCEAN_WAVE_GLSL
#include "functions.glsl"

struct Water {
    float depth;     // k d at radius 1
    float stiffness; // sigma k^2/(rho g) at radius 1
    float unit_f2;   // g k/(2 pi)^2 at radius 1
};

struct Wave {
    ivec2 point;
    uint r2;
    float r;
    float tanh_kd;
    float shallowness;  // 2 k d/sinh(2 k d)
    float restoring;    // omega^2/(g k)
    float group_factor; // 2 cg k/omega
};

uint radius_squared(ivec2 point)
{
    return uint(point.x * point.x + point.y * point.y);
}

Wave wave_at(ivec2 point, Water water)
{
    Wave w;
    w.point = point;
    w.r2 = radius_squared(point);
    w.r = square_root(float(w.r2));
    w.tanh_kd = 1.0;
    w.shallowness = 0.0;
    // Beyond 20 the water is deep to the last bit.
    float kd = w.r * water.depth, capillary = water.stiffness * float(w.r2);
    if (kd < 20.0) {
        float grown = exponential_less_one(2.0 * kd);
        w.tanh_kd = hyperbolic_tangent(kd);
        w.shallowness = 4.0 * kd / (grown + grown / (grown + 1.0));
    }
    w.restoring = (1.0 + capillary) * w.tanh_kd;
    w.group_factor = 1.0 + 2.0 * capillary / (1.0 + capillary) + w.shallowness;
    return w;
}

// Cosine and sine of the angle from a heading to the wave. The heading is 2^17 times a unit vector,
// as whole numbers and what they leave, so that each result is accurate near its zero.
vec2 bearing(Wave w, vec4 heading)
{
    ivec2 p = w.point, whole = ivec2(heading.xy);
    vec2 rest = vec2(dot(vec2(p), heading.zw), dot(vec2(p.y, -p.x), heading.zw));
    return (vec2(p.x * whole.x + p.y * whole.y, p.y * whole.x - p.x * whole.y) + rest) /
           (131072.0 * w.r);
}

#endif
