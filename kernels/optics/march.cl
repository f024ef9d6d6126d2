/* Where each ray of the open sea meets the surface. Needs -D N and CASCADES.
 *
 * This is most of a picture's work. In a kernel of its own it needs few registers, and its one loop
 * stays in a GPU's instruction cache. */
#include "optics/waves.cl"

#define WATER_RANGE 150.0f
#define MISSED FLT_MAX

/* (Dx, Dy, h). The cascades are unrolled so that their reads overlap. */
INLINE float3 displacement(waves sea, float2 rest, float level)
{
    float3 sum = 0;
    UNROLL
    for (int cascade = 0; cascade < CASCADES; cascade++)
        sum += read_cascade(sea, cascade, MAP_SHAPE, rest, level).xyz;
    return sum;
}

/* The rest position of the water over a place, and its height. Detail falls with the range, so that
 * steps may grow with it. */
INLINE float3 surface_over(waves sea, float2 place, float range)
{
    const float level = log2(range + 1) - 8;
    const float3 shape = displacement(sea, place - displacement(sea, place, level).xy, level);
    return (float3)(place - shape.xy, shape.z);
}

/* How far a ray's point is above the surface. */
INLINE float clearance(waves sea, float3 eye, float3 ray, float range)
{
    const float3 point = eye + range * ray;
    return point.z - surface_over(sea, point.xy, range).z;
}

INLINE float bed_range(waves sea, float3 start, float3 ray)
{
    const float drop = max(start.z + sea.shape->depth, 0.0f);
    return drop < -ray.z * WATER_RANGE ? drop / -ray.z : WATER_RANGE;
}

/* The range at which a ray first crosses the surface, or MISSED if that is not before `limit`.
 * `side` is 1 in the air and -1 in the water. It steps until it has crossed, and then halves that
 * step three times. One loop does both, so that neighbouring rays need not wait for each other. */
INLINE float meet_surface(waves sea, float3 eye, float3 ray, float side, float limit)
{
    const float layer = 1.5f * sea.shape->hs + 0.01f, away = side * eye.z, leaving = side * ray.z;
    if (away > layer && (away - layer) >= -leaving * limit)
        return MISSED;
    float range = away > layer ? (away - layer) / -leaving : 0;
    crossing span = {range, 0, MISSED, 0};
    ROLLED
    for (int brackets = 0; brackets <= 3;) {
        const float gap = side * clearance(sea, eye, ray, range);
        span = narrowed(span, range, gap);
        if (span.far == MISSED) {
            if (range >= limit || (leaving >= 0 && away + range * leaving > layer))
                return MISSED;
            range += max(gap / (fabs(ray.z) + 0.3f), (range + 1) / 64);
        } else if (span.near == span.far) {
            return range < limit ? range : MISSED;
        } else {
            range = middle_of(span);
            brackets++;
        }
    }
    return root_of(span) < limit ? root_of(span) : MISSED;
}

/* A launch draws a band of rows, from `first_row` on. */
#define OPEN_SEA_ARGUMENTS                                                                         \
    __constant ob_scene *view, __constant ob_sea_scales *shape, __global const float4 *pyramids,   \
        __global const float4 *foam, __global float *ranges, int first_row,                        \
        __global uchar *pixels, __global float *tones

/* Of this work-item's ray, among those of the launch's rows. */
INLINE size_t range_slot(__constant ob_scene *view, int sample)
{
    const int samples = view->samples, width = view->lens.width / samples;
    return (get_global_id(1) * samples * samples + sample) * width + get_global_id(0);
}

/* Each ray's range has the sign of the eye's side. */
PICTURE_KERNEL void march_rays(OPEN_SEA_ARGUMENTS)
{
    const int2 pixel = (int2)(get_global_id(0), first_row + get_global_id(1));
    const int samples = view->samples;
    if (pixel.x >= view->lens.width / samples)
        return;
    const waves sea = {shape, pyramids};
    const float3 eye = view->eye.xyz;
    const float side = clearance(sea, eye, UP, 0) > 0 ? 1 : -1;
    ROLLED
    for (int sample = 0; sample < samples * samples; sample++) {
        const float3 ray = ray_through(view->lens, ray_centre(pixel, sample, samples));
        const float limit = side > 0 ? AIR_RANGE : bed_range(sea, eye, ray);
        ranges[range_slot(view, sample)] = side * meet_surface(sea, eye, ray, side, limit);
    }
}
