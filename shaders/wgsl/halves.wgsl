// Half precision, and the format of the planes between the passes.

// Many devices cut off what half precision cannot hold, which doubles the error. This rounds first.
// A half's last bit is worth 2^-10 of its power of two, which is at least 2^-14.
fn rounded_to_half(value: vec2f) -> vec2f {
    let last_bit = max(bitcast<vec2u>(value) & vec2(0x7f800000u), vec2(0x38800000u)) - (10u << 23u);
    return round(value * bitcast<vec2f>(0x7f000000u - last_bit)) * bitcast<vec2f>(last_bit);
}

#if FP16_PLANES
alias PlaneElement = u32;
fn to_plane(value: vec2f) -> PlaneElement { return pack2x16float(rounded_to_half(value)); }
fn from_plane(element: PlaneElement) -> vec2f { return unpack2x16float(element); }
#else
alias PlaneElement = vec2f;
fn to_plane(value: vec2f) -> PlaneElement { return value; }
fn from_plane(element: PlaneElement) -> vec2f { return element; }
#endif
