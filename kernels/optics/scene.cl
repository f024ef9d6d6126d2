/* What all pictures share: the daylight, the sky as it is seen, and the look of rough water. */
#include "optics/lobes.cl"
#include "optics/search.cl"
#include "optics/sky.cl"

#define SUN_POWER 3.0f
#define UP ((float3)(0, 0, 1))
#define SAND ((float3)(0.52f, 0.42f, 0.28f))
#define AIR_RANGE 1e5f

/* Intel's runtime mixes up the channels of colours when it vectorises a picture across pixels.
 * The hint tells it that the kernel has vectors of its own. */
#define PICTURE_KERNEL __kernel __attribute__((vec_type_hint(float4)))

typedef struct {
    float3 sun, sunlight, skylight;
    float3 ambient; /* of the light that is scattered more than once */
    float turbidity;
} daylight;

/* Single scattering alone leaves the horizon brown, so a blue glow stands in for the rest. */
static float3 clear_sky(const daylight *day, float3 direction)
{
    return SUN_POWER * sky_scattered(direction, day->sun, day->turbidity) +
           day->ambient * (1 - air_transmission(direction, day->turbidity));
}

/* Through a pointer, because Oclgrind cannot run what LLVM makes of returning this struct. */
INLINE void find_daylight(__constant ob_scene *view, daylight *day)
{
    day->sun = view->sun.xyz;
    day->turbidity = view->turbidity;
    day->sunlight = SUN_POWER * air_transmission(day->sun, day->turbidity);
    day->ambient = (float3)(0.2f, 0.42f, 0.74f) * sqrt(day->sun.z + 0.03f);
    day->skylight = PI * (clear_sky(day, UP) + 0.75f * day->ambient);
}

/* With thin clouds and the sun's disc. `pixel` is a ray's angular width. */
INLINE float3 seen_sky(const daylight *day, float3 direction, float pixel)
{
    const float height = max(direction.z, 0.0f) + 0.06f;
    const float2 place = (float2)(1.1f, 1.7f) * direction.xy / height;
    const float density = mottle(place, 1.7f * pixel / (height * height), 6, 10);
    const float cloud = smoothstep(0.03f, 0.45f, density) * smoothstep(0.0f, 0.15f, direction.z);
    const float3 white =
        day->sunlight * (0.22f + 0.4f * mie_phase(dot(direction, day->sun))) + 0.7f * day->ambient;
    const float off = distance(direction, day->sun);
    const float disc = 1 - smoothstep(0.007f - pixel, 0.007f + pixel, off);
    return mix(clear_sky(day, direction), white, 0.8f * cloud) +
           day->sunlight * (4 * disc + 0.5f * exp(-off / 0.015f));
}

INLINE float3 hazed(const daylight *day, float3 colour, float3 ray, float range)
{
    return mix(clear_sky(day, ray), colour, exp(-range / 9e3f));
}

/* Of the slopes within a pixel, those that face the eye fill most of it. The result faces the eye
 * even where the mean normal does not. */
INLINE float3 visible_normal(float3 normal, float3 view, float spread)
{
    const float cosine = dot(normal, view);
    return normalize(normal + (sqrt(cosine * cosine + 3 * spread) - cosine) / 2 * view);
}

/* A piece of the water's surface, as wide as a ray. */
typedef struct {
    float3 normal;
    float variance; /* of the slopes that the ray cannot resolve */
    float2 rest;    /* where this water rests */
    float width;    /* m */
} facet;

/* The water seen from the air, with `body` the light that comes up through it. */
INLINE float3 water_colour(__constant ob_scene *view, const daylight *day, facet water, float3 ray,
                           float3 body, float sunlit)
{
    const float spread = lobe_spread(view->roughness, water.variance);
    const float3 normal = visible_normal(water.normal, -ray, spread);
    float3 mirrored = reflected(ray, normal);
    mirrored.z = fabs(mirrored.z);
    const float3 halfway = normalize(day->sun - ray);
    /* Near the eye a finer grid takes over, before a facet is large enough to show its shape. */
    const float glints = glint(3 * water.rest, 3 * water.width, water.normal, halfway) +
                         (1 - resolved(3 * GLINT_CELLS * water.width)) *
                             glint(water.rest, water.width, water.normal, halfway);
    const float sparkle = highlight(view->lobe, normal, -ray, day->sun, spread) +
                          30 * fresnel_schlick(-dot(ray, halfway)) * glints;
    return mix(body, clear_sky(day, mirrored), fresnel_schlick(-dot(normal, ray))) +
           0.15f * sunlit * sparkle * day->sunlight;
}

/* Light spreads within foam, so its shaded side is not dark. */
INLINE float3 foam_colour(const daylight *day, float3 normal)
{
    return lit_foam(day->sunlight, day->skylight, 0.65f + 0.55f * dot(normal, day->sun));
}

/* The albedo of dry sand. */
INLINE float3 sand_albedo(float2 place, float width)
{
    const float patches = mottle(0.4f * place, 0.4f * width, 7, 30);
    return SAND * (1 + 0.3f * patches);
}

/* Two ranges along a ray, before and beyond a surface, with the ray's gap to it at each. */
typedef struct {
    float near, near_gap, far, far_gap;
} crossing;

INLINE float middle_of(crossing span)
{
    return (span.near + span.far) / 2;
}

/* With one end moved to a range between them. */
INLINE crossing narrowed(crossing span, float range, float gap)
{
    const crossing beyond = {range, gap, span.far, span.far_gap};
    const crossing before = {span.near, span.near_gap, range, gap};
    return gap > 0 ? beyond : before;
}

INLINE float root_of(crossing span)
{
    return span.near + (span.far - span.near) * span.near_gap / (span.near_gap - span.far_gap);
}

INLINE float2 ray_centre(int2 pixel, int sample, int samples)
{
    return convert_float2(samples * pixel + (int2)(sample % samples, sample / samples)) + 0.5f;
}

/* Only a verification asks for the unrounded tones. */
INLINE void store_pixel(float3 colour, size_t pixel, __global uchar *pixels, __global float *tones)
{
    if (tones)
        vstore3(colour, pixel, tones);
    vstore3(pixel_bytes(colour), pixel, pixels);
}
