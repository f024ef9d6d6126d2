/* The small functions that the model documents take for granted. */
#pragma once

#include <math.h>

static inline double ref_square(double x)
{
    return x * x;
}

static inline double ref_clamp(double x, double low, double high)
{
    return fmin(fmax(x, low), high);
}

static inline double ref_mix(double a, double b, double share_of_b)
{
    return a + (b - a) * share_of_b;
}

static inline double ref_smoothstep(double low, double high, double x)
{
    const double s = ref_clamp((x - low) / (high - low), 0, 1);
    return s * s * (3 - 2 * s);
}
