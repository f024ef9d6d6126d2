/* The cascades as one surface: its facets, and the light that it gathers. Needs -D N and CASCADES.
 */
#include "optics/pyramid.cl"
#include "optics/scene.cl"

typedef struct {
    __constant ob_sea_scales *shape;
    __global const float4 *pyramids;
} waves;

/* `level` is the log2 of the filter's width in m. */
INLINE float4 read_cascade(waves sea, int cascade, int map, float2 rest, float level)
{
    return read_filtered(sea.pyramids, (cascade * MAP_COUNT + map) * pyramid_size(N), N,
                         rest * sea.shape->per_metre[cascade],
                         level + sea.shape->level_of_metre[cascade]);
}

/* One of the maps summed over the cascades. */
static float4 summed(waves sea, int map, float2 rest, float level)
{
    float4 sum = 0;
    ROLLED
    for (int cascade = 0; cascade < CASCADES; cascade++)
        sum += read_cascade(sea, cascade, map, rest, level);
    return sum;
}

/* A ray of that width covers a long strip of the sea, which four taps share. Slope that the filter
 * removes, or that differs between the taps, becomes variance. */
INLINE facet facet_at(waves sea, float2 rest, float3 ray, float width)
{
    const float2 swell = summed(sea, MAP_SLOPE, rest, log2(8 * width)).xy;
    const float stretch =
        1 / clamp(fabs(ray.z) + max(-sign(ray.z) * dot(swell, ray.xy), 0.0f), 0.03f, 1.0f);
    const float level = log2(0.7f * width * max(1.0f, stretch / 4));
    float4 slope = 0;
    float power = 0;
    ROLLED
    for (int tap = 0; tap < 4; tap++) {
        const float4 one =
            summed(sea, MAP_SLOPE, rest + (tap - 1.5f) / 4 * width * stretch * ray.xy, level);
        slope += one / 4;
        power += dot(one.xy, one.xy) / 4;
    }
    const float2 a = 1 + summed(sea, MAP_STRETCH, rest, log2(width * stretch)).xy;
    facet water;
    water.normal = normalize(
        (float3)(slope.z * slope.yx - a.yx * slope.xy, max(a.x * a.y - slope.z * slope.z, 0.2f)));
    water.variance = slope.w + max(power - dot(slope.xy, slope.xy), 0.0f);
    water.rest = rest;
    water.width = width * sqrt(stretch);
    return water;
}

/* The sun's direction as the light comes down through level water. */
INLINE float3 sunbeam(const daylight *day)
{
    return refracted(-day->sun, UP, 1 / WATER_INDEX);
}

/* The light on the bed over its mean: the surface's curvature gathers the beam into lines. */
INLINE float caustics(waves sea, const daylight *day, float2 place, float depth, float width)
{
    const float gap = 0.02f * depth + width, level = log2(gap);
    const float3 beam = sunbeam(day);
    const float2 entry = place + depth / beam.z * beam.xy;
    const float2 slope = summed(sea, MAP_SLOPE, entry, level).xy;
    const float bend = 0.7f * depth / gap;
    const float2 along_x =
        bend * (summed(sea, MAP_SLOPE, entry + (float2)(gap, 0), level).xy - slope);
    const float2 along_y =
        bend * (summed(sea, MAP_SLOPE, entry + (float2)(0, gap), level).xy - slope);
    const float area = (1 + along_x.x) * (1 + along_y.y) - along_x.y * along_y.x;
    return 0.35f + 0.65f * sqrt(1.04f / (area * area + 0.04f));
}
