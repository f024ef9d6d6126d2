/* Pyramids: each map, followed by its copies at half the size, down to one texel. A texel holds
 * three values, and the variance that filtering has taken from the first two. Needs the sea's
 * -D N, FP64 and FP16_STORAGE. */
#include "optics/layout.h"
#include "optics/pyramid.cl"
#include "sea/fields.cl"

#if FP16_STORAGE
#define FIELD(field) vload_half(first + (size_t)(field)*N * N, frame)
#else
#define FIELD(field) ((float)frame[first + (size_t)(field)*N * N])
#endif

INLINE float4 unfiltered(float first, float second, float third)
{
    return (float4)(first, second, third, 0);
}

__kernel void pack_cascades(__global const stored *frame, __global float4 *pyramids)
{
    const size_t texel = get_global_id(0), cascade = get_global_id(1);
    const size_t first = cascade * FIELD_COUNT * N * N + texel, size = pyramid_size(N);
    __global float4 *maps = pyramids + cascade * MAP_COUNT * size + texel;
    maps[MAP_SHAPE * size] = unfiltered(FIELD(DISP_X), FIELD(DISP_Y), FIELD(HEIGHT));
    maps[MAP_SLOPE * size] = unfiltered(FIELD(SLOPE_X), FIELD(SLOPE_Y), FIELD(DISP_XY));
    maps[MAP_STRETCH * size] = unfiltered(FIELD(DISP_XX), FIELD(DISP_YY), FIELD(DISP_XY));
}

/* Thin cover is not white. That is decided before filtering, so that far whitecaps stay. */
__kernel void pack_foam(__global const real *covers, __global float4 *pyramid)
{
    const size_t texel = get_global_id(0);
    const float amount = smoothstep(0.1f, 0.6f, (float)covers[texel]);
    pyramid[texel] = unfiltered(amount, amount, amount);
}

/* Weights of 1, 3, 3, 1 let far less through than a box, whose aliases repeat with the tile. */
__kernel void halve_level(__global float4 *pyramids, int n, int level)
{
    const int side = n >> level, finer = 2 * side;
    const int column = get_global_id(0) & (side - 1), row = get_global_id(0) / side;
    if (row >= side)
        return;
    __global float4 *pyramid = pyramids + get_global_id(1) * pyramid_size(n);
    __global const float4 *source = pyramid + level_start(n, level - 1);
    float4 mean = 0;
    float power = 0;
    for (int j = -1; j < 3; j++)
        for (int i = -1; i < 3; i++) {
            const float4 texel =
                source[((2 * row + j) & (finer - 1)) * finer + ((2 * column + i) & (finer - 1))];
            const float weight = (i & 2 ? 0.125f : 0.375f) * (j & 2 ? 0.125f : 0.375f);
            mean += weight * texel;
            power += weight * dot(texel.xy, texel.xy);
        }
    mean.w += max(power - dot(mean.xy, mean.xy), 0.0f);
    pyramid[level_start(n, level) + get_global_id(0)] = mean;
}
