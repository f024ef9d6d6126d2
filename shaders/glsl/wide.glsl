// Numbers that are not negative, with 64 binary digits. A frequency needs some 50 of them to hold
// its phase for a month. They are made of whole numbers, so no compiler's shortcuts can harm them.
#ifndef OCEAN_WIDE_GLSL
#define OCEAN_WIDE_GLSL
#include "functions.glsl"
#include "words.glsl"

struct Wide {
    uvec2 digits; // the top bit is set, unless all are 0
    int exponent; // the value is digits 2^exponent
};

Wide wide(uvec2 digits, int exponent)
{
    if (digits.y == 0u) {
        if (digits.x == 0u)
            return Wide(digits, -10000);
        digits = digits.yx;
        exponent -= 32;
    }
    int shift = 31 - findMSB(digits.y);
    return Wide(uvec2(digits.x << shift, digits.y << shift | digits.x >> 1 >> (31 - shift)),
                exponent - shift);
}

Wide wide_whole(uint value)
{
    return wide(uvec2(value, 0u), 0);
}

Wide wide_from_double(uvec2 bits)
{
    int biased = int(bits.y >> 20 & 0x7ffu);
    return wide(uvec2(bits.x, bits.y & 0xfffffu | (biased > 0 ? 0x100000u : 0u)), biased - 1075);
}

float wide_to_float(Wide a)
{
    return float(a.digits.y) / 2147483648.0 * power_of_two(a.exponent + 63);
}

// a 2^exponent
Wide wide_scaled(Wide a, int exponent)
{
    return Wide(a.digits, a.exponent + exponent);
}

// The digits of a, in units of 2^exponent. The exponent is not below its own.
uvec2 wide_in_units(Wide a, int exponent)
{
    return long_shifted_right(a.digits, exponent - a.exponent);
}

Wide wide_sum(Wide a, Wide b)
{
    int exponent = max(a.exponent, b.exponent) + 1;
    return wide(long_sum(wide_in_units(a, exponent), wide_in_units(b, exponent)), exponent);
}

// For a >= b.
Wide wide_difference(Wide a, Wide b)
{
    return wide(~long_sum(~a.digits, wide_in_units(b, a.exponent)), a.exponent);
}

Wide wide_product(Wide a, Wide b)
{
    uvec2 x = a.digits, y = b.digits;
    uvec2 middle = long_sum(uvec2(high_product(x.y, y.x), 0u), uvec2(high_product(x.x, y.y), 0u));
    return wide(long_sum(uvec2(x.y * y.y, high_product(x.y, y.y)), middle),
                a.exponent + b.exponent + 64);
}

// Each step of Newton's method doubles the digits of the device's own estimate.
Wide wide_inverse_root(Wide a)
{
    int halved = (a.exponent + 64) >> 1;
    float estimate = inversesqrt(wide_to_float(wide_scaled(a, -2 * halved)));
    Wide y = wide(uvec2(uint(estimate * 536870912.0), 0u), -29 - halved);
    for (int i = 0; i < 2; i++) {
        Wide nearly_one = wide_product(a, wide_product(y, y));
        y = wide_product(wide_scaled(y, -1), wide_difference(wide_whole(3u), nearly_one));
    }
    return y;
}

Wide wide_root(Wide a)
{
    return wide_product(a, wide_inverse_root(a));
}

Wide wide_inverse(Wide a)
{
    Wide root = wide_inverse_root(a);
    return wide_product(root, root);
}

// The nearest whole number, which must be below 2^64.
uvec2 wide_rounded(Wide a)
{
    return wide_in_units(wide_sum(a, wide(uvec2(1u, 0u), -1)), 0);
}

// E = exp(2 x) - 1 starts from its series at x/2^40, and E (E + 2) doubles x. Nothing cancels.
Wide wide_tanh(Wide x)
{
    Wide one = wide_whole(1u), two = wide_whole(2u);
    if (wide_to_float(x) >= 20.0)
        return one;
    Wide grown = wide_product(wide_scaled(x, -39), wide_sum(one, wide_scaled(x, -40)));
    for (int i = 0; i < 40; i++)
        grown = wide_product(grown, wide_sum(grown, two));
    return wide_product(grown, wide_inverse(wide_sum(grown, two)));
}

#endif
