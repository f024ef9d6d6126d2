// Directional spreading D(theta). `turn` is (cos theta, sin theta) and x is omega/omega_p.
#ifndef OCEAN_SPREADING_GLSL
#define OCEAN_SPREADING_GLSL
#include "functions.glsl"

const uint COS2 = 0u, COS2S = 1u, MITSUYASU = 2u, HASSELMANN = 3u, DONELAN = 4u, ISOTROPIC = 5u;

// Gamma(s + 1)/Gamma(s + 1/2). The asymptotic series needs s above 4.
float gamma_ratio(float s)
{
    float shift = 1.0, z = s + 0.25;
    if (s < 4.0) {
        shift = (s + 0.5) * (s + 1.5) * (s + 2.5) * (s + 3.5) /
                ((s + 1.0) * (s + 2.0) * (s + 3.0) * (s + 4.0));
        z = s + 4.25;
    }
    float small = 1.0 / (z * z);
    return shift * square_root(z) *
           (1.0 + small * (1.0 / 64.0 + small * (-19.0 / 8192.0 + small * (631.0 / 524288.0))));
}

float cos2s(vec2 turn, float s)
{
    // Of cos^2 and sin^2 of theta/2, this is the smaller, so nothing cancels.
    float smaller = turn.y * turn.y / (2.0 * (1.0 + abs(turn.x)));
    float log_cos2 = turn.x > 0.0 ? logarithm_near_one(-smaller) : logarithm(max(smaller, 1e-12));
    return gamma_ratio(s) * 0.28209479177387814 * exponential(s * log_cos2);
}

float donelan(vec2 turn, float x, uint piece)
{
    float powered = power(max(x, 0.56), piece == 0u ? 1.3 : piece == 1u ? -1.3 : -1.134);
    float beta = piece == 2u ? exponential(2.30258509299404568 * (0.8393 * powered - 0.4))
                             : (piece == 0u ? 2.61 : 2.28) * powered;
    float falling = exponential(-2.0 * beta * abs(angle_of(turn)));
    float sech2 = 4.0 * falling / ((1.0 + falling) * (1.0 + falling));
    return beta * sech2 / (2.0 * hyperbolic_tangent(beta * PI));
}

// `piece` counts the law's breakpoints at or below x. Some laws jump there, so the caller decides
// it in integers. `shape` is s for cos2s, s at the peak for Mitsuyasu, and mu for Hasselmann.
float spreading(uint law, float shape, vec2 turn, float x, uint piece)
{
    if (law == COS2)
        return turn.x > 0.0 ? 2.0 / PI * turn.x * turn.x : 0.0;
    if (law == ISOTROPIC)
        return 1.0 / (2.0 * PI);
    if (law == DONELAN)
        return donelan(turn, x, piece);

    // s = factor x^exponent
    vec2 growth = vec2(shape, 0.0);
    if (law == MITSUYASU)
        growth.y = piece == 0u ? 5.0 : -2.5;
    if (law == HASSELMANN)
        growth = piece == 0u ? vec2(6.97, 4.06) : vec2(9.77, shape);
    return cos2s(turn, growth.x * power(x, growth.y));
}

#endif
