// The textures' format.
#ifndef OCEAN_STORAGE_GLSL
#define OCEAN_STORAGE_GLSL

#if FP16
#define TEXEL_FORMAT rgba16f

// Many devices cut off what half precision cannot hold, which doubles the error. This rounds first,
// by adding a number whose last bit is worth that of the half: 1.5 x 2^13 times the value's power
// of two, which for a half is at least 2^-14.
vec2 storable(vec2 value)
{
    uvec2 binade = max(floatBitsToUint(value) & 0x7f800000u, 0x38800000u);
    vec2 large = uintBitsToFloat(binade + 0x06c00000u);
    precise vec2 rounded = (value + large) - large;
    return rounded;
}

// Values that wait for the rest of their texel take half the registers.
#define Held uint
#define hold(value) packHalf2x16(value)
#define held(value) unpackHalf2x16(value)
#else
#define TEXEL_FORMAT rgba32f
#define storable(value) (value)
#define Held vec2
#define hold(value) (value)
#define held(value) (value)
#endif

#endif
