// A tabulated spectrum, linear between its knots. A measured table can be so jagged that the
// rounding of f itself would show, so a wave is placed by its distance from the knot below.
#ifndef OCEAN_TABLE_GLSL
#define OCEAN_TABLE_GLSL
#include "wave.glsl"

layout(std430, binding = 1) readonly buffer Spectra { uint spectra[]; };

// The words of a table's head, of a frequency knot, and of a direction knot after its heading.
const uint FREQUENCY_COUNT = 0u, DIRECTION_COUNT = 1u, DIRECTIONS = 2u, DENSITIES = 3u, HEAD = 4u;
const uint KNOT_R2 = 0u, KNOT_R2_EXCESS = 1u, KNOT_R = 2u, KNOT_TANH_KD = 3u, KNOT_FREQUENCY = 4u;
const uint KNOT_AZIMUTH = 4u, KNOT_WIDTH = 5u, KNOT_WORDS = 6u;

float number_at(uint word)
{
    return uintBitsToFloat(spectra[word]);
}

// How many knots have, in the word `first` of each, a value not above `limit`. The bits of floats
// that are not negative are in the same order as their values.
uint knots_up_to(uint first, uint count, uint limit)
{
    uint low = 0u, high = count;
    while (low < high) {
        uint middle = (low + high) / 2u;
        if (spectra[first + middle * KNOT_WORDS] <= limit)
            low = middle + 1u;
        else
            high = middle;
    }
    return low;
}

// omega^2 at the wave less omega^2 at the knot, over g k at radius 1.
float rise_from_knot(Wave w, Water water, uint knot)
{
    float r = number_at(knot + KNOT_R);
    float gap =
        (float(w.r2 - spectra[knot + KNOT_R2]) + number_at(knot + KNOT_R2_EXCESS)) / (w.r + r);
    float tanh_gap =
        hyperbolic_tangent(gap * water.depth) * (1.0 - w.tanh_kd * number_at(knot + KNOT_TANH_KD));
    float cubic = water.stiffness * (w.r * (w.r + r) + r * r);
    return gap * (1.0 + cubic) * w.tanh_kd + r * (1.0 + water.stiffness * r * r) * tanh_gap;
}

// The direction knot at or anticlockwise of the wave, and the way from it to the next.
uint direction_below(uint table, Wave w, out float fraction)
{
    uint first = spectra[table + DIRECTIONS], count = spectra[table + DIRECTION_COUNT];
    float azimuth = angle_of(vec2(-w.point.yx));
    azimuth += azimuth < 0.0 ? 2.0 * PI : 0.0;
    uint index =
        (knots_up_to(first + KNOT_AZIMUTH, count, floatBitsToUint(azimuth)) + count - 1u) % count;
    uint knot = first + index * KNOT_WORDS;
    vec2 turn = bearing(
        w, vec4(number_at(knot), number_at(knot + 1u), number_at(knot + 2u), number_at(knot + 3u)));
    float angle = angle_of(vec2(turn.x, -turn.y));
    angle += angle < -1e-5 ? 2.0 * PI : 0.0;
    fraction = clamp(angle / number_at(knot + KNOT_WIDTH), 0.0, 1.0);
    return index;
}

// Unlike mix(), which may form b - a, this keeps the digits of a small end.
float blend(float a, float b, float fraction)
{
    return a * (1.0 - fraction) + b * fraction;
}

// The density at the wave, whose frequency is f.
float table_density(uint table, bool has_tail, Wave w, Water water, float f)
{
    uint count = spectra[table + FREQUENCY_COUNT];
    uint passed = knots_up_to(table + HEAD + KNOT_R2, count, w.r2);
    if (passed == 0u || (passed == count && !has_tail))
        return 0.0;

    uint columns = max(spectra[table + DIRECTION_COUNT], 1u), left = 0u;
    float across = 0.0;
    if (columns > 1u)
        left = direction_below(table, w, across);
    uint right = (left + 1u) % columns, row = spectra[table + DENSITIES] + (passed - 1u) * columns;
    float below = blend(number_at(row + left), number_at(row + right), across);

    uint knot = table + HEAD + (passed - 1u) * KNOT_WORDS;
    float knot_f = number_at(knot + KNOT_FREQUENCY), ratio = knot_f / f;
    if (passed == count)
        return below * (ratio * ratio) * (ratio * ratio) * ratio;
    float above = blend(number_at(row + columns + left), number_at(row + columns + right), across);
    float past = water.unit_f2 * rise_from_knot(w, water, knot) / (f + knot_f);
    return blend(below, above, min(past / number_at(knot + KNOT_WIDTH), 1.0));
}

#endif
