/* Light at the surface and in the water: docs/models/optics.md. The optics are fp32 throughout.
 * Directions are unit vectors, and `view` and `sun` point away from the surface. */
#include "common/large.cl"

#define WATER_INDEX 1.333f
#define ABSORPTION ((float3)(0.38f, 0.14f, 0.085f)) /* 1/m */

INLINE float square(float x)
{
    return x * x;
}

INLINE float saturate(float x)
{
    return clamp(x, 0.0f, 1.0f);
}

INLINE float fresnel_schlick(float cosine)
{
    const float head_on = square((WATER_INDEX - 1) / (WATER_INDEX + 1));
    const float away = 1 - cosine;
    return head_on + (1 - head_on) * square(square(away)) * away;
}

/* `ratio` is the index that the light leaves over the one that it enters. The result is negative
 * where the reflection is total. */
INLINE float refracted_cosine_squared(float cosine, float ratio)
{
    return 1 - ratio * ratio * (1 - cosine * cosine);
}

/* Unpolarised. */
INLINE float fresnel_exact(float cosine, float ratio)
{
    const float inside = refracted_cosine_squared(cosine, ratio);
    if (inside <= 0)
        return 1;
    const float beyond = sqrt(inside);
    return (square((ratio * cosine - beyond) / (ratio * cosine + beyond)) +
            square((ratio * beyond - cosine) / (ratio * beyond + cosine))) /
           2;
}

/* The normal faces the incoming ray. */
INLINE float3 refracted(float3 ray, float3 normal, float ratio)
{
    const float cosine = -dot(normal, ray);
    const float beyond = sqrt(max(refracted_cosine_squared(cosine, ratio), 0.0f));
    return ratio * ray + (ratio * cosine - beyond) * normal;
}

INLINE float3 reflected(float3 ray, float3 normal)
{
    return ray - 2 * dot(normal, ray) * normal;
}

INLINE float3 transmission(float path)
{
    return exp(-ABSORPTION * path);
}

INLINE float3 through_water(float3 scene, float3 murk, float path)
{
    return murk + transmission(path) * (scene - murk);
}

/* The depth of water under a point, where the air of a breaker's tunnel does not count. */
INLINE float layered_depth(float column, float sheet, float residual, float contact, float mask)
{
    const float layers =
        sheet > 0 ? sheet + (0.22f + 0.78f * saturate(contact)) * max(residual, 0.0f) : column;
    return (1 - mask) * column + mask * min(column, layers);
}

INLINE float slanted_path(float vertical, float view_z)
{
    return vertical / (fabs(view_z) + 0.35f);
}

/* How nearly the eye looks into the sun. */
INLINE float against_sun(float3 view, float3 sun)
{
    return square(square(max(-dot(view, sun), 0.0f)));
}

INLINE float3 lip_backlight(float3 sunlight, float sheet, float mask, float3 view, float3 sun)
{
    return sunlight * transmission(sheet) * mask * against_sun(view, sun);
}

/* `rise` is the height over Hs. */
INLINE float3 body_colour(float rise, float3 view, float3 sun)
{
    return (float3)(0.004f, 0.03f, 0.05f) +
           (float3)(0.02f, 0.20f, 0.16f) * saturate(rise) * against_sun(view, sun);
}

/* The radiance of a white matte surface. */
INLINE float3 matte(float3 sunlight, float3 skylight, float sun_cosine)
{
    return (sunlight * max(sun_cosine, 0.0f) + skylight) / PI;
}

INLINE float3 lit_foam(float3 sunlight, float3 skylight, float sun_cosine)
{
    return 0.8f * matte(sunlight, skylight, sun_cosine);
}

/* From radiance to sRGB between 0 and 1. The toe deepens the shadows, and nothing clips. */
INLINE float3 tone_map(float3 radiance, float exposure)
{
    const float3 x = exposure * radiance;
    const float3 y = x * x / (x + 0.04f), shown = y / sqrt(1 + y * (1 + y));
    /* powr() costs several times as much, for digits that no tone shows. */
    const float3 power = exp2(log2(shown) * (1 / 2.4f));
    return select(1.055f * power - 0.055f, 12.92f * shown, shown <= 0.0031308f);
}

/* Magenta marks a value that is not finite. */
INLINE uchar3 pixel_bytes(float3 tones)
{
    return all(isfinite(tones)) ? convert_uchar3_sat(255 * tones + 0.5f) : (uchar3)(255, 0, 255);
}
