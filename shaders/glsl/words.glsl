// Whole numbers of 64 bits as two words, the low one first.
#ifndef OCEAN_WORDS_GLSL
#define OCEAN_WORDS_GLSL

// The high word of a b. HLSL and WGSL have no umulExtended.
uint high_product(uint a, uint b)
{
    uint a_low = a & 0xffffu, a_high = a >> 16, b_low = b & 0xffffu, b_high = b >> 16;
    uint middle = a_high * b_low + (a_low * b_low >> 16);
    return a_high * b_high + (middle >> 16) + ((a_low * b_high + (middle & 0xffffu)) >> 16);
}

uvec2 long_sum(uvec2 a, uvec2 b)
{
    uint low = a.x + b.x;
    return uvec2(low, a.y + b.y + (low < a.x ? 1u : 0u));
}

uvec2 long_shifted_right(uvec2 a, int bits)
{
    if (bits >= 32)
        return uvec2(bits >= 64 ? 0u : a.y >> (bits - 32), 0u);
    return uvec2(a.x >> bits | a.y << 1 << (31 - bits), a.y >> bits);
}

#endif
