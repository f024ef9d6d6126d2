/* Reflections of the sun. `spread` is alpha^2 with the slope variance added. */
#include "optics/layout.h"
#include "optics/noise.cl"

#define LEAST_SPREAD 4e-4f

/* Of a normal that changes evenly across a square pixel. */
INLINE float pixel_variance(float3 change_across, float3 change_down)
{
    return (dot(change_across, change_across) + dot(change_down, change_down)) / 12;
}

INLINE float lobe_spread(float roughness, float variance)
{
    return clamp(roughness * roughness + variance, LEAST_SPREAD, 1.0f);
}

/* Both densities take the sine from a cross product: 1 - cosine^2 has no digits left at the peak.
 */
INLINE float ggx_density(float3 normal, float3 halfway, float spread)
{
    const float3 off = cross(normal, halfway);
    const float cosine = dot(normal, halfway);
    return cosine > 0 ? spread / (PI * square(dot(off, off) + spread * cosine * cosine)) : 0;
}

INLINE float blinn_phong_density(float3 normal, float3 halfway, float spread)
{
    const float3 off = cross(normal, halfway);
    const float cosine = dot(normal, halfway);
    if (cosine <= 0)
        return 0;
    const float tangent_squared = dot(off, off) / max(cosine * cosine, FLT_MIN);
    return exp((1 - 1 / spread) * log1p(tangent_squared)) / (PI * spread);
}

/* Smith's G1 over twice the cosine, which stays finite at grazing angles. */
INLINE float smith_visibility(float cosine, float spread)
{
    return 1 / (cosine + sqrt(spread + (1 - spread) * cosine * cosine));
}

/* Radiance for each unit of sunlight: the BRDF times the cosine of the sun. */
INLINE float highlight(int lobe, float3 normal, float3 view, float3 sun, float spread)
{
    const float seen = dot(normal, view), lit = dot(normal, sun);
    if (seen <= 0 || lit <= 0)
        return 0;
    const float3 halfway = normalize(view + sun);
    const float facing = dot(view, halfway), mirror = fresnel_schlick(facing);
    if (lobe == LOBE_GGX)
        return mirror * ggx_density(normal, halfway, spread) * smith_visibility(seen, spread) *
               smith_visibility(lit, spread) * lit;
    const float unmasked = min(1.0f, 2 * dot(normal, halfway) * min(seen, lit) / facing);
    return mirror * blinn_phong_density(normal, halfway, spread) * unmasked / (4 * seen);
}

#define GLINT_CELLS 2.8f /* in a metre */

INLINE float glint_brightness(float3 facet, float3 halfway)
{
    const float3 gap = facet - halfway;
    return exp(-dot(gap, gap) / 2 / 0.002f);
}

/* The brightness of the diamond facet at a place, seen by a pixel of that width in m. */
INLINE float glint(float2 place, float width, float3 normal, float3 halfway)
{
    const float shown = resolved(GLINT_CELLS * width);
    if (shown == 0)
        return 0;
    const float2 cells = GLINT_CELLS * place, corner = floor(cells);
    const int2 cell = convert_int2(corner);
    const float2 centre = 0.25f + 0.5f * (float2)(lattice_value(cell, 0), lattice_value(cell, 1));
    const float turn = 2 * PI * lattice_value(cell, 2), tilt = 0.1f * lattice_value(cell, 3);
    const float2 axis = (float2)(cos(turn), sin(turn)), off = cells - corner - centre;
    if (fabs(dot(off, axis)) + fabs(off.y * axis.x - off.x * axis.y) >= 0.25f)
        return 0;
    return shown * glint_brightness(normalize(normal + (float3)(tilt * axis, 0)), halfway);
}
