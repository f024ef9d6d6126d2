// Whole numbers of 64 bits as two words, the low one first.

// The high word of a b.
fn high_product(a: u32, b: u32) -> u32 {
    let low = vec2(a, b) & vec2(0xffffu);
    let high = vec2(a, b) >> vec2(16u);
    let middle = high.x * low.y + ((low.x * low.y) >> 16u);
    return high.x * high.y + (middle >> 16u) + ((low.x * high.y + (middle & 0xffffu)) >> 16u);
}

fn long_sum(a: vec2u, b: vec2u) -> vec2u {
    let low = a.x + b.x;
    return vec2(low, a.y + b.y + u32(low < a.x));
}

fn long_shifted_right(a: vec2u, bits: u32) -> vec2u {
    if bits >= 32u {
        return vec2(select(a.y >> (bits - 32u), 0u, bits >= 64u), 0u);
    }
    return vec2((a.x >> bits) | ((a.y << 1u) << (31u - bits)), a.y >> bits);
}
