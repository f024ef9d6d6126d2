/* Patterns that are fixed to the world. */
#include "optics/light.cl"

INLINE uint lattice_hash(int2 cell, uint stream)
{
    uint n = (uint)cell.x * 0x9e3779b1U + (uint)cell.y * 0x85ebca77U + stream * 0xc2b2ae3dU;
    n = (n ^ n >> 15) * 0x2c1b3c6dU;
    n = (n ^ n >> 12) * 0x297a2d39U;
    return n ^ n >> 15;
}

/* In [0, 1). */
INLINE float lattice_value(int2 cell, uint stream)
{
    return (lattice_hash(cell, stream) >> 8) * 0x1p-24f;
}

static float value_noise(float2 place, uint stream)
{
    const float2 corner = floor(place), f = place - corner, s = f * f * (3 - 2 * f);
    const int2 cell = convert_int2(corner);
    return mix(
        mix(lattice_value(cell, stream), lattice_value(cell + (int2)(1, 0), stream), s.x),
        mix(lattice_value(cell + (int2)(0, 1), stream), lattice_value(cell + 1, stream), s.x), s.y);
}

/* Each octave is turned, which hides the lattice. */
INLINE float2 next_octave(float2 place)
{
    return (float2)(1.6f * place.x - 1.2f * place.y, 1.2f * place.x + 1.6f * place.y);
}

/* How much of a pattern with cells of side 1 a pixel of that width shows. */
INLINE float resolved(float width)
{
    return 1 - smoothstep(0.25f, 1.0f, width);
}

/* Between -1 and 1, with a mean of 0. Octaves fade out as the pixel outgrows them. */
static float mottle(float2 place, float width, int octaves, uint stream)
{
    float sum = 0, weight = 0.8f;
    ROLLED
    for (int octave = 0; octave < octaves; octave++) {
        const float shown = resolved(width);
        if (shown == 0)
            break;
        sum += weight * shown * (value_noise(place, stream + octave) - 0.5f);
        place = next_octave(place);
        width *= 2;
        weight *= 0.6f;
    }
    return sum;
}

/* Between 0 and 1, and least along a net of winding threads, where foam lasts longest. */
static float lace(float2 place, float width)
{
    float sum = 0.4f, weight = 0.36f;
    ROLLED
    for (int octave = 0; octave < 6; octave++) {
        const float shown = resolved(width);
        if (shown == 0)
            break;
        sum += weight * shown * (fabs(2 * value_noise(place, 20 + octave) - 1) - 0.36f);
        place = next_octave(place);
        width *= 2;
        weight *= 0.85f;
    }
    return sum;
}

/* The share of a pixel that is white. From afar the threads merge into the plain amount. */
INLINE float foam_share(float amount, float threads, float width)
{
    const float near = smoothstep(-0.05f, 0.65f, amount - threads) * saturate(8 * amount);
    return mix(0.8f * amount * amount, near, resolved(width));
}
