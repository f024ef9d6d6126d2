// The formats of the textures, and of the planes between the passes.
#ifndef OCEAN_STORAGE_GLSL
#define OCEAN_STORAGE_GLSL

// Many devices cut off what half precision cannot hold, which doubles the error. This rounds first,
// by adding a number whose last bit is worth that of the half: 1.5 x 2^13 times the value's power
// of two, which for a half is at least 2^-14.
vec2 rounded_to_half(vec2 value)
{
    uvec2 binade = max(floatBitsToUint(value) & 0x7f800000u, 0x38800000u);
    vec2 large = uintBitsToFloat(binade + 0x06c00000u);
    precise vec2 rounded = (value + large) - large;
    return rounded;
}

#if FP16
#define TEXEL_FORMAT rgba16f
#define storable(value) rounded_to_half(value)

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

#if FP16_PLANES
#define PlaneElement uint
#define to_plane(value) packHalf2x16(rounded_to_half(value))
#define from_plane(element) unpackHalf2x16(element)
#else
#define PlaneElement vec2
#define to_plane(value) (value)
#define from_plane(element) (element)
#endif

#endif
