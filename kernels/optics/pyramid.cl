/* Reading a periodic map through a filter of any width. optics/pack.cl builds the pyramids. */
#include "common/large.cl"

/* Texels are counted in 32 bits without a sign, because 64-bit addresses would cost a GPU more than
 * the filter itself. */
INLINE uint pyramid_size(int n)
{
    return (uint)n * n * 4 / 3;
}

/* The levels from this one on are a smaller pyramid. */
INLINE uint level_start(int n, int level)
{
    return pyramid_size(n) - (pyramid_size(n) >> 2 * level);
}

/* Of the pyramid that begins at texel `start`. `cells` counts texels of level 0, from the first
 * one's centre. */
INLINE float4 read_level(__global const float4 *texels, uint start, int n, int level, float2 cells)
{
    const uint side = n >> level;
    const float scale = as_float((127 - level) << 23);
    /* Counted from one texel back, it is above 0. Truncation is much cheaper than floor on a CPU.
     */
    const float2 place = cells * scale + (0.5f * scale + 0.5f);
    const uint2 high = as_uint2(convert_int2(place));
    const float2 f = place - convert_float2(as_int2(high)), g = 1 - f;
    const uint2 first = (high - 1) & (side - 1), second = high & (side - 1);
    const uint south = start + level_start(n, level) + first.y * side,
               north = start + level_start(n, level) + second.y * side;
    return g.y * g.x * texels[south + first.x] + g.y * f.x * texels[south + second.x] +
           f.y * g.x * texels[north + first.x] + f.y * f.x * texels[north + second.x];
}

/* `tiles` is the place in tiles, and `level` the log2 of the filter's width in texels. */
INLINE float4 read_filtered(__global const float4 *texels, uint start, int n, float2 tiles,
                            float level)
{
    const float2 cells = (tiles - floor(tiles)) * n;
    const float held = clamp(level, 0.0f, (float)(31 - clz(n)));
    const int finer = (int)held;
    const float4 fine = read_level(texels, start, n, finer, cells);
    if (held == finer)
        return fine;
    return fine + (held - finer) * (read_level(texels, start, n, finer + 1, cells) - fine);
}
