/* IEEE half precision, for which C11 has no type. */
#pragma once

#include <math.h>
#include <stdint.h>

static inline float ob_half_to_float(uint16_t bits)
{
    const int exponent = bits >> 10 & 31, fraction = bits & 1023;
    float size = (float)fraction * 0x1p-24F;
    if (exponent == 31)
        size = fraction ? NAN : INFINITY;
    else if (exponent > 0)
        size = (float)(1024 + fraction) * 0x1p-25F * (float)(1 << exponent);
    return bits >> 15 ? -size : size;
}
