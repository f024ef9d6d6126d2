/* The beach in two passes: the opaque bed with its depth buffer, then the water over it. Needs
 * -D N and CASCADES, of the ripples. */
#include "optics/beach_shape.cl"
#include "optics/waves.cl"
#include "surf/fields.cl"

#define BEACH_ARGUMENTS                                                                            \
    __constant ob_scene *view, __constant ob_sea_scales *shape, __global const float4 *pyramids,   \
        ob_beach_grid grid, __global const float4 *maps, __global const float4 *layers,            \
        __global const float *distances, __global const float2 *outlines, __global float *depths,  \
        __global float *colours, __global uchar *pixels, __global float *tones
#define BEACH                                                                                      \
    {                                                                                              \
        grid, maps, layers, distances, outlines                                                    \
    }

/* Ripples die down in thin water. */
INLINE float ripple_gain(float depth)
{
    return 0.15f * smoothstep(0.0f, 0.02f, depth) + 0.85f * smoothstep(0.0f, 0.8f, depth);
}

INLINE float3 bed_colour(const beach *shore, waves sea, const daylight *day, float3 point,
                         float3 ray, float width)
{
    const float depth = min(ground_at(shore, point.xy).z, 10.0f);
    const float blur = width / sqrt(max(fabs(ray.z), 0.03f));
    const float3 normal = beach_normal(shore, point, shore->grid.spacing.x, false);
    const float grain = mottle(25 * point.xy, 25 * blur, 3, 70);
    const float3 albedo = sand_albedo(point.xy, blur) * (float3)(1.15f, 1, 0.8f) *
                          (1 + 0.25f * grain) *
                          (1 - 0.45f * beach_map(shore, BEACH_FLOW_A, point.xy).w);
    const float dapple = depth > 0 ? caustics(sea, day, point.xy, depth, blur + 0.03f) : 1;
    return albedo * matte(day->sunlight, day->skylight, dapple * dot(normal, day->sun)) *
           transmission(2 * depth);
}

/* One work-item for each ray. Where there is no bed the depth is infinite. */
PICTURE_KERNEL void draw_bed(BEACH_ARGUMENTS)
{
    const int2 index = (int2)(get_global_id(0), get_global_id(1));
    if (index.x >= view->lens.width)
        return;
    const beach shore = BEACH;
    const waves sea = {shape, pyramids};
    const float3 ray = ray_through(view->lens, convert_float2(index) + 0.5f);
    const float range = meet_beach(&shore, view->eye.xyz, ray, false);
    const size_t at = (size_t)index.y * view->lens.width + index.x;
    daylight day;
    find_daylight(view, &day);
    /* The water's march may touch a skyline that this one passes. */
    const float3 colour = range < 0 ? SAND * matte(day.sunlight, day.skylight, day.sun.z)
                                    : bed_colour(&shore, sea, &day, view->eye.xyz + range * ray,
                                                 ray, (range + 0.01f) / view->lens.focal);
    depths[at] = range >= 0 ? range * dot(ray, view->lens.forward.xyz) : INFINITY;
    vstore3(colour, at, colours);
}

/* The lace as one material map carries it, in patches of 2 m that do not turn with the water. */
static float carried_lace(float2 material, float turn, float shift, float width)
{
    const float2 corner = floor(material / 2), f = material / 2 - corner;
    float sum = 0;
    ROLLED
    for (int patch = 0; patch < 4; patch++) {
        const float2 side = (float2)(patch & 1, patch >> 1), share = 1 - fabs(side - f);
        sum +=
            share.x * share.y *
            lace(1.6f * pattern_point(material, turn, 2 * (corner + side)) + shift, 1.6f * width);
    }
    return sum;
}

/* The share of foam. A steep face takes its pattern from its height as well. */
INLINE float surf_foam(const beach *shore, float3 point, float lift, float spume, float width)
{
    const float4 froth = beach_map(shore, BEACH_FROTH, point.xy);
    const float amount = -1.15f * expm1(-(2 * froth.x + 1.2f * froth.y + 1.5f * froth.z + spume));
    if (amount < 1e-4f)
        return 0;
    const float4 a = beach_map(shore, BEACH_FLOW_A, point.xy),
                 b = beach_map(shore, BEACH_FLOW_B, point.xy);
    const float2 place = folded(shore->grid, point.xy) + (float2)(lift, 0);
    const float2 weights = normalize((float2)(froth.w, 1 - froth.w));
    const float threads = 0.4f + weights.x * (carried_lace(place + a.xy, a.z, 0, width) - 0.4f) +
                          weights.y * (carried_lace(place + b.xy, b.z, 17, width) - 0.4f);
    return min(foam_share(amount, threads, 1.6f * width), 1.0f);
}

/* The water under a point, layer by layer. */
typedef struct {
    float vertical, sheet, mask;
    float shade; /* 1 inside the tunnel */
    float glow;  /* of a face that stands up into the light */
    float spume; /* foam torn from the lip */
} water_column;

INLINE water_column column_at(const beach *shore, curl wave, float column, float bed)
{
    water_column water = {column};
    if (wave.weight == 0)
        return water;
    const float4 layers = section_layers(shore, wave);
    const float in_lip = smoothstep(-0.12f, -0.02f, wave.at.y - layers.y);
    water.sheet = wave.height * max(layers.x - layers.y, 0.01f);
    water.mask = wave.weight * layers.w * in_lip;
    water.shade = wave.weight * layers.w * (1 - in_lip);
    water.vertical = layered_depth(column, water.sheet, wave.base + wave.height * layers.z - bed,
                                   smoothstep(0.7f, 0.8f, wave.phase), water.mask);
    water.glow = wave.weight * square(saturate(wave.at.y)) * smoothstep(-1.0f, 0.0f, wave.at.x);
    const float tip = 1 - smoothstep(0.0f, wave.phase, distance(wave.at, section_tip(shore, wave)));
    water.spume =
        wave.weight * (1.6f * smoothstep(0.3f, 0.7f, wave.phase) * tip * tip +
                       2 * smoothstep(0.74f, 0.86f, wave.phase) * saturate(2 * wave.at.y));
    return water;
}

typedef struct {
    __global const float *depths, *colours;
    int own; /* the ray's entry */
} bed_buffer;

INLINE float3 beach_colour(__constant ob_scene *view, const daylight *day, const beach *shore,
                           waves sea, bed_buffer bed, float3 ray, float range)
{
    const float3 point = view->eye.xyz + range * ray;
    const float4 ground = ground_at(shore, point.xy);
    const curl wave = curl_at(shore, point, ground.w);
    const float wet = smoothstep(0.0f, 0.005f, ground.z),
                lift = wave.weight * wave.height * wave.at.y;
    const float column = wet * max(point.z - ground.x, 0.0f);
    const water_column layers = column_at(shore, wave, column, ground.x);

    const float3 smooth =
        beach_normal(shore, point, mix(shore->grid.spacing.x, 0.05f, wave.weight), true);
    facet water =
        facet_at(sea, point.xy + (float2)(lift, 0), ray, (range + 0.01f) / view->lens.focal);
    const float gain = ripple_gain(ground.z);
    water.normal = normalize(smooth + (float3)(gain * water.normal.xy / water.normal.z, 0));
    water.variance *= gain * gain;

    const float3 down =
        refracted(ray, visible_normal(water.normal, -ray, LEAST_SPREAD), 1 / WATER_INDEX);
    const int found = search_refraction(view->lens, bed.depths, range * ray, down, column).pixel;
    const float3 light = matte(day->sunlight, day->skylight, day->sun.z);
    const float3 murk = light * mix((float3)(0.01f, 0.11f, 0.12f), (float3)(0.004f, 0.04f, 0.07f),
                                    smoothstep(1.0f, 8.0f, column));
    const float3 body = through_water(vload3(found < 0 ? bed.own : found, bed.colours), murk,
                                      2 * slanted_path(layers.vertical, ray.z)) *
                            (1 - 0.5f * layers.shade) +
                        (float3)(0.01f, 0.13f, 0.11f) *
                            (layers.glow * light + lip_backlight(day->sunlight, layers.sheet,
                                                                 layers.mask, -ray, day->sun));

    const float gloss =
        max(wet, 0.8f * beach_map(shore, BEACH_FLOW_B, point.xy).w) * (1 - 0.7f * layers.shade);
    const float3 clear =
        mix(body, water_colour(view, day, water, ray, body, 1 - layers.shade), gloss);
    const float2 lumps = 5 * (point.xy + (float2)(point.z, 0));
    const float3 white = lit_foam(day->sunlight, day->skylight,
                                  0.45f + square(0.55f + 0.55f * dot(smooth, day->sun))) *
                         (1 + 0.7f * mottle(lumps, 5 * water.width, 4, 80)) *
                         (1 - 0.4f * layers.shade);
    return mix(clear, white, surf_foam(shore, point, lift, layers.spume, water.width));
}

PICTURE_KERNEL void draw_beach(BEACH_ARGUMENTS)
{
    const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
    const int samples = view->samples, width = view->lens.width / samples;
    if (pixel.x >= width)
        return;
    const beach shore = BEACH;
    const waves sea = {shape, pyramids};
    daylight day;
    find_daylight(view, &day);
    float3 sum = 0;
    ROLLED
    for (int sample = 0; sample < samples * samples; sample++) {
        const float2 centre = ray_centre(pixel, sample, samples);
        const bed_buffer bed = {depths, colours, (int)centre.y * view->lens.width + (int)centre.x};
        const float3 ray = ray_through(view->lens, centre);
        float range = meet_beach(&shore, view->eye.xyz, ray, true);
        if (range < 0 && view->eye.z < -AIR_RANGE * ray.z)
            range = view->eye.z / -ray.z;
        const float3 colour =
            range < 0
                ? seen_sky(&day, ray, 1 / view->lens.focal)
                : hazed(&day, beach_colour(view, &day, &shore, sea, bed, ray, range), ray, range);
        sum += tone_map(colour, view->exposure);
    }
    store_pixel(sum / (samples * samples), (size_t)pixel.y * width + pixel.x, pixels, tones);
}
