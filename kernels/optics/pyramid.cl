/* Reading a periodic map through a filter of any width. optics/pack.cl builds the pyramids. */
#include "common/large.cl"

INLINE int level_start(int n, int level)
{
    const int side = n >> level;
    return (n * n - side * side) / 3 * 4;
}

INLINE size_t pyramid_size(int n)
{
    return (size_t)n * n * 4 / 3;
}

/* `cells` counts texels of level 0, from the first one's centre. */
INLINE float4 read_level(__global const float4 *pyramid, int n, int level, float2 cells)
{
    const int side = n >> level;
    const float2 place = (cells + 0.5f) * as_float((127 - level) << 23) - 0.5f;
    /* Truncation is much cheaper than floor on a CPU, and `place` is above -1. */
    const int2 high = convert_int2(place + 1);
    const float2 f = place + 1 - convert_float2(high);
    const int2 first = (high - 1) & (side - 1), second = high & (side - 1);
    __global const float4 *texels = pyramid + level_start(n, level);
    __global const float4 *south = texels + first.y * side, *north = texels + second.y * side;
    return (1 - f.y) * ((1 - f.x) * south[first.x] + f.x * south[second.x]) +
           f.y * ((1 - f.x) * north[first.x] + f.x * north[second.x]);
}

/* `tiles` is the place in tiles, and `level` the log2 of the filter's width in texels. */
INLINE float4 read_filtered(__global const float4 *pyramid, int n, float2 tiles, float level)
{
    const float2 cells = (tiles - floor(tiles)) * n;
    const float held = clamp(level, 0.0f, (float)(31 - clz(n)));
    const int finer = (int)held;
    const float4 fine = read_level(pyramid, n, finer, cells);
    if (held == finer)
        return fine;
    return fine + (held - finer) * (read_level(pyramid, n, finer + 1, cells) - fine);
}
