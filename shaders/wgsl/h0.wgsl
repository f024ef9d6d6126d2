// h0 = xi sqrt(V)/2. The noise xi comes from the mode's own numbers, so a larger N keeps the waves.
#include "functions.wgsl"
#include "sea.wgsl"
#include "words.wgsl"

@group(0) @binding(1) var<storage> variance: array<f32>;
@group(0) @binding(2) var<storage, read_write> h0: array<vec2f>;

// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011).
fn philox(counter: vec4u, seed: vec2u) -> vec4u {
    const FIRST = 0xD2511F53u;
    const SECOND = 0xCD9E8D57u;
    var words = counter;
    var key = seed;
    for (var i = 0; i < 10; i++) {
        words = vec4(high_product(SECOND, words.z) ^ words.y ^ key.x, SECOND * words.z,
                     high_product(FIRST, words.x) ^ words.w ^ key.y, FIRST * words.x);
        key += vec2(0x9E3779B9u, 0xBB67AE85u);
    }
    return words;
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let slot = (id.z * N + id.y) * N + id.x;
    let words = philox(vec4(id.xy - N / 2, id.z, 0u), sea.seed).xy;
    let chance = f32((words.x >> 8u) + 1u) / 16777216.0;
    let radius = square_root(select(-2.0 * logarithm(chance), 2.0, sea.has_fixed_amplitudes != 0u));
    // The divisor is 2, not sqrt 2, because each wave enters at both k and -k.
    h0[slot] = phasor(words.y & 0xffffff00u) * (radius * square_root(variance[slot]) / 2.0);
}
