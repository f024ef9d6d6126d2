// The textures' format.
#ifndef OCEAN_STORAGE_GLSL
#define OCEAN_STORAGE_GLSL

#if FP16
#define TEXEL_FORMAT rgba16f

// Many devices cut off what half precision cannot hold, which doubles the error. This rounds first.
vec2 storable(vec2 value)
{
    return uintBitsToFloat((floatBitsToUint(value) + 0x1000u) & 0xffffe000u);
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
