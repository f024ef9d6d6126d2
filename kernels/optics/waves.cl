/* The cascades as one surface, and where a ray meets it. Needs -D N and CASCADES. */
#include "optics/pyramid.cl"
#include "optics/scene.cl"

typedef struct {
    __constant ob_sea_scales *shape;
    __global const float4 *pyramids;
} waves;

/* One of the maps summed over the cascades. `level` is the log2 of the filter's width in m. */
static float4 summed(waves sea, int map, float2 rest, float level)
{
    float4 sum = 0;
    ROLLED
    for (int cascade = 0; cascade < CASCADES; cascade++)
        sum += read_filtered(sea.pyramids + (cascade * MAP_COUNT + map) * pyramid_size(N), N,
                             rest * sea.shape->per_metre[cascade],
                             level + sea.shape->level_of_metre[cascade]);
    return sum;
}

/* The rest position of the water over a place, and its height. Detail falls with the range, so that
 * steps may grow with it. */
INLINE float3 surface_over(waves sea, float2 place, float range)
{
    const float level = log2(range + 1) - 8;
    const float4 shape =
        summed(sea, MAP_SHAPE, place - summed(sea, MAP_SHAPE, place, level).xy, level);
    return (float3)(place - shape.xy, shape.z);
}

/* How far a ray's point is above the surface. */
static float clearance(waves sea, float3 eye, float3 ray, float range)
{
    const float3 point = eye + range * ray;
    return point.z - surface_over(sea, point.xy, range).z;
}

/* The range at which a ray first crosses the surface, or `limit`. `side` is 1 in the air and -1 in
 * the water. */
INLINE float meet_surface(waves sea, float3 eye, float3 ray, float side, float limit)
{
    const float layer = 1.5f * sea.shape->hs + 0.01f, away = side * eye.z, leaving = side * ray.z;
    if (away > layer && (away - layer) >= -leaving * limit)
        return limit;
    float far = away > layer ? (away - layer) / -leaving : 0;
    float far_gap = side * clearance(sea, eye, ray, far), near = far, near_gap = far_gap;
    ROLLED
    while (far_gap > 0) {
        if (far >= limit || (leaving >= 0 && away + far * leaving > layer))
            return limit;
        near = far;
        near_gap = far_gap;
        far += max(near_gap / (fabs(ray.z) + 0.3f), (far + 1) / 64);
        far_gap = side * clearance(sea, eye, ray, far);
    }
    if (near == far)
        return far;
    crossing span = {near, near_gap, far, far_gap};
    ROLLED
    for (int halving = 0; halving < 3; halving++)
        span = halved(span, side * clearance(sea, eye, ray, middle_of(span)));
    return min(root_of(span), limit);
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
