// Elementary functions that are good to the last bits. Vulkan and WebGPU let their own sine be off
// by 2^-11, their logarithm by 2^-21 near 1, and their arc tangent by 4096 units.
#ifndef OCEAN_FUNCTIONS_GLSL
#define OCEAN_FUNCTIONS_GLSL

const float PI = 3.14159265358979324, LN_2 = 0.69314718055994531;

float power_of_two(int exponent)
{
    return intBitsToFloat(clamp(exponent + 127, 0, 254) << 23);
}

int exponent_of(float x)
{
    return (floatBitsToInt(x) >> 23) - 127;
}

// Cosine and sine of turn/2^32 of a circle. The nearest quarter comes off exactly.
vec2 phasor(uint turn)
{
    uint quarter = (turn + 0x20000000u) >> 30;
    float x = float(int(turn - (quarter << 30))) * (PI / 2147483648.0), xx = x * x;
    float sine =
        x + x * xx * (-1.0 / 6.0 + xx * (1.0 / 120.0 + xx * (-1.0 / 5040.0 + xx / 362880.0)));
    float cosine = 1.0 + xx * (-0.5 + xx * (1.0 / 24.0 + xx * (-1.0 / 720.0 + xx / 40320.0)));
    uvec2 signs = uvec2(quarter + 1u, quarter) >> 1 << 31;
    vec2 turned = (quarter & 1u) != 0u ? vec2(sine, cosine) : vec2(cosine, sine);
    return uintBitsToFloat(floatBitsToUint(turned) ^ signs);
}

// One step of Newton's method takes out the bias that the spectrum's exponent would magnify.
float square_root(float x)
{
    float root = sqrt(x);
    return root > 0.0 ? root + fma(-root, root, x) / (2.0 * root) : 0.0;
}

// exp(x) is scale (1 + rest), where scale is a power of two. This returns (scale, rest).
vec2 exponential_parts(float x)
{
    float bounded = clamp(x, -100.0, 88.0), whole = floor(bounded / LN_2 + 0.5);
    float r = fma(whole, 2.12194440e-4, fma(whole, -0.693359375, bounded));
    float tail = 1.0 / 24.0 + r * (1.0 / 120.0 + r * (1.0 / 720.0 + r / 5040.0));
    return vec2(power_of_two(int(whole)), r + r * r * (0.5 + r * (1.0 / 6.0 + r * tail)));
}

float exponential(float x)
{
    vec2 parts = exponential_parts(x);
    return parts.x * (1.0 + parts.y);
}

float exponential_less_one(float x)
{
    vec2 parts = exponential_parts(x);
    return parts.x == 1.0 ? parts.y : parts.x * (1.0 + parts.y) - 1.0;
}

// For x >= 0.
float hyperbolic_tangent(float x)
{
    float grown = exponential_less_one(2.0 * min(x, 20.0));
    return x < 1.0 ? grown / (grown + 2.0) : 1.0 - 2.0 / (grown + 2.0);
}

// x (1 + y/3 + y^2/5 + ...), which is atanh x for y = x^2 and atan x for y = -x^2.
float odd_series(float x, float y)
{
    float tail = 1.0 / 11.0 + y * (1.0 / 13.0 + y * (1.0 / 15.0 + y * (1.0 / 17.0 + y / 19.0)));
    return x + x * y * (1.0 / 3.0 + y * (1.0 / 5.0 + y * (1.0 / 7.0 + y * (1.0 / 9.0 + y * tail))));
}

// ln(1 + x), for x from -1/2 to 1.
float logarithm_near_one(float x)
{
    float s = x / (2.0 + x);
    return 2.0 * odd_series(s, s * s);
}

float logarithm(float x)
{
    int exponent = exponent_of(x * 1.41421356);
    return float(exponent) * LN_2 + logarithm_near_one(x * power_of_two(-exponent) - 1.0);
}

float power(float x, float y)
{
    return exponential(y * logarithm(x));
}

// The angle from +x, between -pi and pi, of a vector that is not zero.
float angle_of(vec2 v)
{
    float small = min(abs(v.x), abs(v.y)), large = max(abs(v.x), abs(v.y));
    bool is_diagonal = small > 0.41421356 * large;
    float t = is_diagonal ? (small - large) / (small + large) : small / large;
    float angle = odd_series(t, -t * t) + (is_diagonal ? PI / 4.0 : 0.0);
    angle = abs(v.y) > abs(v.x) ? PI / 2.0 - angle : angle;
    angle = v.x < 0.0 ? PI - angle : angle;
    return v.y < 0.0 ? -angle : angle;
}

#endif
