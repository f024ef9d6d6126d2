/* Sunlight scattered once in a slab of air, for each unit of sunlight above it. */
#include "optics/light.cl"

#define RAYLEIGH_DEPTH ((float3)(0.046f, 0.108f, 0.265f))

INLINE float mie_depth(float turbidity)
{
    return 0.025f * turbidity;
}

INLINE float elevation_sine(float3 direction)
{
    return max(direction.z, 0.02f);
}

INLINE float rayleigh_phase(float cosine)
{
    return 3 * (1 + cosine * cosine) / (16 * PI);
}

INLINE float mie_phase(float cosine)
{
    const float forward = 0.76f, gap = square(1 - forward) + 2 * forward * (1 - cosine);
    return (1 - forward * forward) / (4 * PI * gap * sqrt(gap));
}

/* The share of light that crosses the slab in that direction. */
INLINE float3 air_transmission(float3 direction, float turbidity)
{
    return exp(-(RAYLEIGH_DEPTH + mie_depth(turbidity)) / elevation_sine(direction));
}

/* The difference of the two exponentials is the larger one times -expm1(-x), which keeps its digits
 * at the sun's own elevation and cannot overflow. */
INLINE float3 sky_scattered(float3 direction, float3 sun, float turbidity)
{
    const float view_sine = elevation_sine(direction), sun_sine = elevation_sine(sun);
    const float3 depth = RAYLEIGH_DEPTH + mie_depth(turbidity);
    const float3 x = fmax(depth * fabs(sun_sine - view_sine) / (sun_sine * view_sine), 1e-12f);
    const float cosine = dot(direction, sun);
    return (RAYLEIGH_DEPTH * rayleigh_phase(cosine) + mie_depth(turbidity) * mie_phase(cosine)) /
           view_sine * exp(-depth / max(view_sine, sun_sine)) * -expm1(-x) / x;
}
