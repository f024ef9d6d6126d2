/* The optical functions by themselves, at listed points. Mirrors src/optics/points.h. */

typedef struct {
    float4 normal, view, sun; /* unit vectors */
    float4 place;             /* x, y and the ray's width */
    float4 layers;            /* column, sheet, residual, contact */
    float share, roughness, variance, turbidity;
} optics_point;

__kernel void evaluate_optics(__global const optics_point *points, int count,
                              __global float4 *results)
{
    const int index = get_global_id(0);
    if (index >= count)
        return;
    const optics_point p = points[index];
    const float3 normal = p.normal.xyz, view = p.view.xyz, sun = p.sun.xyz;
    const float3 halfway = normalize(view + sun), colour = p.layers.xyz;
    const float cosine = dot(normal, view), spread = lobe_spread(p.roughness, p.variance);
    const float2 place = p.place.xy;
    const float width = p.place.z;
    __global float4 *next = results + index;
#define PUT(value) (*next = (float4)((float3)(value), 0), next += count)
    PUT(fresnel_schlick(cosine));
    PUT(fresnel_exact(cosine, 1 / WATER_INDEX));
    PUT(fresnel_exact(cosine, WATER_INDEX));
    PUT(refracted(-view, normal, 1 / WATER_INDEX));
    PUT(reflected(-view, normal));
    PUT(transmission(p.layers.x));
    PUT(through_water(colour, fabs(sun), p.layers.x));
    PUT(slanted_path(layered_depth(p.layers.x, p.layers.y, p.layers.z, p.layers.w, p.share),
                     view.z));
    PUT(lip_backlight(fabs(normal), p.layers.y, p.share, view, sun));
    PUT(pixel_variance(view, colour));
    PUT(PI * spread * ggx_density(normal, halfway, spread));
    PUT(PI * spread * blinn_phong_density(normal, halfway, spread));
    PUT(spread * highlight(GGX, normal, view, sun, spread));
    PUT(spread * highlight(BLINN_PHONG, normal, view, sun, spread));
    PUT(glint(place, width, normal, halfway));
    PUT(sky_scattered(view, sun, p.turbidity));
    PUT(air_transmission(sun, p.turbidity));
    PUT(body_colour(p.layers.w, view, sun));
    PUT(lit_foam(fabs(normal), fabs(view), p.layers.z));
    PUT(mottle(place, width, 6, 10));
    PUT(foam_share(p.share, lace(place, width), width));
    PUT(tone_map(p.share * p.share * fabs(colour), p.turbidity));
}

/* A query is the entry point with the column's depth, and then the refracted ray. */
__kernel void search_queries(pinhole lens, __global const float *depths,
                             __global const float8 *queries, int count,
                             __global refraction_hit *hits)
{
    const int index = get_global_id(0);
    if (index >= count)
        return;
    const float8 query = queries[index];
    hits[index] = search_refraction(lens, depths, query.s012, query.s456, query.s3);
}
