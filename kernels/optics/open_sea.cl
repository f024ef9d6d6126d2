/* The open sea, from above and from below. Needs -D N and CASCADES. */
#include "optics/march.cl"

#define MURK ((float3)(0.02f, 0.12f, 0.16f))
/* Over a lower sea a hit's height, in units of Hs, would be the rounding of the eye's. */
#define LEAST_HS 0.01f

INLINE float foam_on(waves sea, __global const float4 *foam, facet water)
{
    const int n = sea.shape->foam_n;
    const float2 wander =
        (float2)(value_noise(0.9f * water.rest, 5), value_noise(0.9f * water.rest, 6));
    const float2 place = water.rest + 1.2f * resolved(0.9f * water.width) * (wander - 0.5f);
    const float per_metre = sea.shape->foam_per_metre;
    const float amount = read_filtered(foam, 0, n, (place - sea.shape->foam_corner) * per_metre,
                                       log2(water.width * per_metre * n))
                             .x;
    if (amount == 0)
        return 0;
    return foam_share(amount, lace(0.8f * water.rest, 0.8f * water.width), 0.8f * water.width);
}

/* What a ray sees on its way down through the water. */
static float3 looking_down(waves sea, const daylight *day, float3 start, float3 ray, float width,
                           float pixel, float3 murk)
{
    const float range = bed_range(sea, start, ray);
    if (range == WATER_RANGE)
        return murk;
    const float2 place = start.xy + range * ray.xy;
    const float blur = (width + range * pixel) / sqrt(max(-ray.z, 0.04f));
    const float3 light = matte(day->sunlight * caustics(sea, day, place, sea.shape->depth, blur),
                               day->skylight, day->sun.z);
    const float3 bed = sand_albedo(place, blur) * light * transmission(0.4f * sea.shape->depth);
    return through_water(bed, murk, range);
}

/* Brighter towards the sun's beam, and darker with depth. */
INLINE float3 murk_along(const daylight *day, float3 ray, float depth)
{
    const float towards = -dot(ray, sunbeam(day));
    return MURK * matte(day->sunlight, day->skylight, day->sun.z) *
           transmission(0.3f * max(depth, 0.0f)) * exp(1.3f * towards - 0.6f);
}

INLINE float3 from_above(__constant ob_scene *view, const daylight *day, waves sea, facet water,
                         float3 point, float3 ray, float foam)
{
    const float3 glow = matte(day->sunlight, day->skylight, day->sun.z) *
                        body_colour(point.z / max(sea.shape->hs, LEAST_HS), -ray, day->sun);
    const float3 down =
        refracted(ray, visible_normal(water.normal, -ray, LEAST_SPREAD), 1 / WATER_INDEX);
    const float3 body =
        looking_down(sea, day, point, down, water.width + 4 * water.variance, 0, glow);
    return mix(water_colour(view, day, water, ray, body, 1), foam_colour(day, water.normal), foam);
}

/* The sky fills Snell's window. Around it the surface mirrors the water below. */
INLINE float3 from_below(__constant ob_scene *view, const daylight *day, waves sea, facet water,
                         float3 point, float3 ray, float foam)
{
    const float spread = lobe_spread(view->roughness, water.variance);
    const float3 normal = visible_normal(-water.normal, -ray, spread);
    float3 out = normalize(refracted(ray, normal, WATER_INDEX)), back = reflected(ray, normal);
    back.z = -fabs(back.z);
    const float3 sky =
        1.5f * clear_sky(day, out) + 0.02f * day->sunlight * ggx_density(day->sun, out, spread);
    const float3 below =
        looking_down(sea, day, point, back, water.width + 0.3f, 0, murk_along(day, back, 0));
    const float3 clear =
        mix(square(WATER_INDEX) * sky, below, fresnel_exact(-dot(normal, ray), WATER_INDEX));
    /* Ripples too small to draw scatter the sun a little way beyond the window's edge. */
    const float3 glow = 0.6f * day->sunlight * MURK * exp(9 * min(-dot(normal, ray) - 0.66f, 0.0f));
    return mix(clear + glow, 0.6f * foam_colour(day, UP), foam);
}

/* Specks in three sheets before the camera, and corners that fall into shade. */
INLINE float3 with_specks(ob_pinhole lens, float3 ray, float3 colour, float3 murk)
{
    const float ahead = dot(ray, lens.forward.xyz);
    const float2 aside = (float2)(dot(ray, lens.right.xyz), dot(ray, lens.up.xyz)) / ahead;
    ROLLED
    for (int sheet = 1; sheet <= 3; sheet++) {
        const float2 cells = 4 * sheet * aside, corner = floor(cells);
        const int2 cell = convert_int2(corner);
        const float2 centre =
            (float2)(lattice_value(cell, 40 + sheet), lattice_value(cell, 44 + sheet));
        const float2 off = cells - corner - (0.15f + 0.7f * centre);
        const float blur = 1.4e-4f + square(2 * sheet / lens.focal);
        colour +=
            2.5e-4f / blur * lattice_value(cell, 48 + sheet) * exp(-dot(off, off) / blur) * murk;
    }
    return (0.6f + 0.4f * ahead * ahead) * colour;
}

INLINE float3 radiance(__constant ob_scene *view, const daylight *day, waves sea,
                       __global const float4 *foam, float3 ray, float range, bool is_in_air)
{
    const float3 eye = view->eye.xyz;
    const float pixel = 1 / view->lens.focal;
    const float3 murk = is_in_air ? 0 : murk_along(day, ray, -eye.z);
    if (range == MISSED && is_in_air)
        return seen_sky(day, ray, pixel);
    float3 colour;
    if (range == MISSED) {
        colour = looking_down(sea, day, eye, ray, 0, pixel, murk);
    } else {
        const float3 point = eye + range * ray;
        const facet water =
            facet_at(sea, surface_over(sea, point.xy, range).xy, ray, (range + 0.01f) * pixel);
        const float white = foam_on(sea, foam, water);
        if (is_in_air)
            return hazed(day, from_above(view, day, sea, water, point, ray, white), ray, range);
        colour = through_water(from_below(view, day, sea, water, point, ray, white), murk, range);
    }
    return with_specks(view->lens, ray, colour, murk);
}

PICTURE_KERNEL void draw_open_sea(OPEN_SEA_ARGUMENTS)
{
    const int2 pixel = (int2)(get_global_id(0), first_row + get_global_id(1));
    const int samples = view->samples, width = view->lens.width / samples;
    if (pixel.x >= width)
        return;
    const waves sea = {shape, pyramids};
    daylight day;
    find_daylight(view, &day);
    float3 sum = 0;
    ROLLED
    for (int sample = 0; sample < samples * samples; sample++) {
        const float3 ray = ray_through(view->lens, ray_centre(pixel, sample, samples));
        const float range = ranges[range_slot(view, sample)];
        sum += tone_map(radiance(view, &day, sea, foam, ray, fabs(range), !signbit(range)),
                        view->exposure);
    }
    store_pixel(sum / (samples * samples), (size_t)pixel.y * width + pixel.x, pixels, tones);
}
