// The textures' format, which must agree with FP16.
#include "halves.wgsl"

#if FP16
alias WrittenMaps = texture_storage_2d_array<rgba16float, write>;
alias WrittenMap = texture_storage_2d<rgba16float, write>;
#else
alias WrittenMaps = texture_storage_2d_array<rgba32float, write>;
alias WrittenMap = texture_storage_2d<rgba32float, write>;
#endif

fn storable(value: vec2f) -> vec2f {
    return select(value, rounded_to_half(value), FP16 != 0);
}

// In half precision, values that wait for the rest of their texel take half the registers.
fn hold(value: vec2f) -> vec2u {
    return select(bitcast<vec2u>(value), vec2(pack2x16float(value), 0u), FP16 != 0);
}

fn held(bits: vec2u) -> vec2f {
    return select(bitcast<vec2f>(bits), unpack2x16float(bits.x), FP16 != 0);
}
