/* The optical functions by themselves, at listed points. */
#include "optics/lobes.cl"
#include "optics/search.cl"
#include "optics/sky.cl"

__kernel void evaluate_optics(__global const ob_optics_point *points, int count,
                              __global float *results)
{
    const int index = get_global_id(0);
    if (index >= count)
        return;
    const ob_optics_point p = points[index];
    const float3 normal = vload3(0, p.normal), view = vload3(0, p.view), sun = vload3(0, p.sun);
    const float3 halfway = normalize(view + sun), colour = (float3)(p.column, p.sheet, p.residual);
    const float cosine = dot(normal, view), spread = lobe_spread(p.roughness, p.variance);
    const float2 place = (float2)(p.x, p.y);
    const float width = p.width;
#define PUT(name, value) vstore3((float3)(value), OB_OPTICS_##name *count + index, results)
    PUT(SCHLICK, fresnel_schlick(cosine));
    PUT(FRESNEL_FROM_AIR, fresnel_exact(cosine, 1 / WATER_INDEX));
    PUT(FRESNEL_FROM_WATER, fresnel_exact(cosine, WATER_INDEX));
    PUT(REFRACTED, refracted(-view, normal, 1 / WATER_INDEX));
    PUT(REFLECTED, reflected(-view, normal));
    PUT(TRANSMISSION, transmission(p.column));
    PUT(THROUGH_WATER, through_water(colour, fabs(sun), p.column));
    PUT(LAYERED_PATH,
        slanted_path(layered_depth(p.column, p.sheet, p.residual, p.contact, p.share), view.z));
    PUT(BACKLIGHT, lip_backlight(fabs(normal), p.sheet, p.share, view, sun));
    PUT(PIXEL_VARIANCE, pixel_variance(view, colour));
    PUT(GGX_DENSITY, PI * spread * ggx_density(normal, halfway, spread));
    PUT(BLINN_PHONG_DENSITY, PI * spread * blinn_phong_density(normal, halfway, spread));
    PUT(GGX_HIGHLIGHT, spread * highlight(LOBE_GGX, normal, view, sun, spread));
    PUT(BLINN_PHONG_HIGHLIGHT, spread * highlight(LOBE_BLINN_PHONG, normal, view, sun, spread));
    PUT(GLINT, glint(place, width, normal, halfway));
    PUT(SKY, sky_scattered(view, sun, p.turbidity));
    PUT(AIR, air_transmission(sun, p.turbidity));
    PUT(BODY, body_colour(p.contact, view, sun));
    PUT(FOAM_LIGHT, lit_foam(fabs(normal), fabs(view), p.residual));
    PUT(MOTTLE, mottle(place, width, 6, 10));
    PUT(FOAM_SHARE, foam_share(p.share, lace(place, width), width));
    PUT(TONE_MAP, tone_map(p.share * p.share * fabs(colour), p.turbidity));
    PUT(BYTES, convert_float3(pixel_bytes(vload3(0, p.tones))));
}

__kernel void search_queries(ob_pinhole lens, __global const float *depths,
                             __global const ob_search_query *queries, int count,
                             __global ob_search_hit *hits)
{
    const int index = get_global_id(0);
    if (index >= count)
        return;
    const ob_search_query query = queries[index];
    hits[index] =
        search_refraction(lens, depths, vload3(0, query.entry), vload3(0, query.ray), query.column);
}
