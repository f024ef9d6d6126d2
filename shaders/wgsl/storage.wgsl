// The textures' format, which must agree with FP16.

alias WrittenMaps = texture_storage_2d_array<rgba16float, write>;
alias WrittenMap = texture_storage_2d<rgba16float, write>;

// Many devices cut off what half precision cannot hold, which doubles the error. This rounds first.
// A half's last bit is worth 2^-10 of its power of two, which is at least 2^-14.
fn storable(value: vec2f) -> vec2f {
    let last_bit = max(bitcast<vec2u>(value) & vec2(0x7f800000u), vec2(0x38800000u)) - (10u << 23u);
    let rounded = round(value * bitcast<vec2f>(0x7f000000u - last_bit)) * bitcast<vec2f>(last_bit);
    return select(value, rounded, FP16 != 0);
}

// In half precision, values that wait for the rest of their texel take half the registers.
fn hold(value: vec2f) -> vec2u {
    return select(bitcast<vec2u>(value), vec2(pack2x16float(value), 0u), FP16 != 0);
}

fn held(bits: vec2u) -> vec2f {
    return select(bitcast<vec2f>(bits), unpack2x16float(bits.x), FP16 != 0);
}
