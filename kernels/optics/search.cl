/* A pinhole camera, and the search for what a refracted ray meets in that camera's depth buffer.
 * Depths are in m along the camera's axis, and places are relative to the camera. */
#include "optics/layout.h"

/* (0, 0) is the top left corner of the top left pixel. */
INLINE float3 ray_through(ob_pinhole lens, float2 pixel)
{
    return normalize(lens.focal * lens.forward.xyz +
                     (pixel.x - 0.5f * lens.width) * lens.right.xyz +
                     (0.5f * lens.height - pixel.y) * lens.up.xyz);
}

/* The pixel that shows a place, or -1. */
INLINE int pixel_of(ob_pinhole lens, float3 place)
{
    const float depth = dot(place, lens.forward.xyz);
    const float column = 0.5f * lens.width + lens.focal * dot(place, lens.right.xyz) / depth;
    const float row = 0.5f * lens.height - lens.focal * dot(place, lens.up.xyz) / depth;
    const bool is_shown =
        depth > 0 && column >= 0 && column < lens.width && row >= 0 && row < lens.height;
    return is_shown ? (int)row * lens.width + (int)column : -1;
}

/* What stands in front of the water is foreground, and hides nothing from a ray within it. */
INLINE bool is_behind_bed(ob_pinhole lens, __global const float *depths, float3 place,
                          float foreground)
{
    const int pixel = pixel_of(lens, place);
    if (pixel < 0)
        return false;
    const float stored = depths[pixel];
    return stored >= foreground && dot(place, lens.forward.xyz) > stored;
}

/* `column` is the depth of the water below `entry`. */
INLINE ob_search_hit search_refraction(ob_pinhole lens, __global const float *depths, float3 entry,
                                       float3 ray, float column)
{
    const float foreground = dot(entry, lens.forward.xyz) - 1e-4f;
    const float step = min(2 * column / max(fabs(ray.z), 0.2f), 20.0f) / 12;
    ob_search_hit hit = {-1, -1};
    int taken = 1;
    ROLLED
    while (!is_behind_bed(lens, depths, entry + taken * step * ray, foreground))
        if (++taken > 12)
            return hit;
    float before = (taken - 1) * step, behind = taken * step;
    ROLLED
    for (int halving = 0; halving < 4; halving++) {
        const float middle = (before + behind) / 2;
        if (is_behind_bed(lens, depths, entry + middle * ray, foreground))
            behind = middle;
        else
            before = middle;
    }
    const float middle = (before + behind) / 2;
    const int pixel = pixel_of(lens, entry + middle * ray);
    if (pixel >= 0 && depths[pixel] >= foreground) {
        hit.distance = middle;
        hit.pixel = pixel;
    }
    return hit;
}
