#include "reference/optics/patterns.h"

#include <stdint.h>

static uint32_t cell_of(double coordinate)
{
    return (uint32_t)(int64_t)floor(coordinate);
}

static double hash(uint32_t i, uint32_t j, int stream)
{
    const uint32_t a = 0x9e3779b1U * i + 0x85ebca77U * j + 0xc2b2ae3dU * (uint32_t)stream;
    const uint32_t b = 0x2c1b3c6dU * (a ^ a >> 15), c = 0x297a2d39U * (b ^ b >> 12);
    return ((c ^ c >> 15) >> 8) * 0x1p-24;
}

double ref_pattern_uniform(ref_vec3 at, int stream)
{
    return hash(cell_of(at.x), cell_of(at.y), stream);
}

double ref_pattern_noise(ref_vec3 at, int stream)
{
    const uint32_t i = cell_of(at.x), j = cell_of(at.y);
    const double east = ref_smoothstep(0, 1, at.x - floor(at.x));
    const double north = ref_smoothstep(0, 1, at.y - floor(at.y));
    return ref_mix(ref_mix(hash(i, j, stream), hash(i + 1, j, stream), east),
                   ref_mix(hash(i, j + 1, stream), hash(i + 1, j + 1, stream), east), north);
}

double ref_pattern_shown(double width)
{
    return 1 - ref_smoothstep(0.25, 1, width);
}

/* Twice as fine, and turned so that no two lattices line up. */
static ref_vec3 next_octave(ref_vec3 at)
{
    return (ref_vec3){1.6 * at.x - 1.2 * at.y, 1.2 * at.x + 1.6 * at.y, 0};
}

double ref_pattern_mottle(ref_vec3 at, double width, int octaves, int stream)
{
    double sum = 0;
    for (int k = 0; k < octaves; k++, at = next_octave(at))
        sum += 0.8 * pow(0.6, k) * ref_pattern_shown(ldexp(width, k)) *
               (ref_pattern_noise(at, stream + k) - 0.5);
    return sum;
}

double ref_pattern_lace(ref_vec3 at, double width)
{
    double sum = 0.4;
    for (int k = 0; k < 6; k++, at = next_octave(at))
        sum += 0.36 * pow(0.85, k) * ref_pattern_shown(ldexp(width, k)) *
               (fabs(2 * ref_pattern_noise(at, 20 + k) - 1) - 0.36);
    return sum;
}

double ref_pattern_white(double amount, double threads, double width)
{
    const double sharp =
        ref_smoothstep(-0.05, 0.65, amount - threads) * ref_clamp(8 * amount, 0, 1);
    return ref_mix(0.8 * amount * amount, sharp, ref_pattern_shown(width));
}

ref_rgb ref_pattern_sand(ref_vec3 at, double width)
{
    return ref_scale(REF_SAND_ALBEDO,
                     1 + 0.3 * ref_pattern_mottle(ref_scale(at, 0.4), 0.4 * width, 7, 30));
}
