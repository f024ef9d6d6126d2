#version 450
// h0 = xi sqrt(V)/2. The noise xi comes from the mode's own numbers, so a larger N keeps the waves.
#include "functions.glsl"
#include "sea.glsl"
#include "words.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(std430, binding = 1) readonly buffer Variance { float variance[]; };
layout(std430, binding = 2) writeonly buffer H0 { vec2 h0[]; };

// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011).
uvec4 philox(uvec4 counter, uvec2 key)
{
    const uint FIRST = 0xD2511F53u, SECOND = 0xCD9E8D57u;
    for (int i = 0; i < 10; i++) {
        counter = uvec4(high_product(SECOND, counter.z) ^ counter.y ^ key.x, SECOND * counter.z,
                        high_product(FIRST, counter.x) ^ counter.w ^ key.y, FIRST * counter.x);
        key += uvec2(0x9E3779B9u, 0xBB67AE85u);
    }
    return counter;
}

void main()
{
    uvec3 id = gl_GlobalInvocationID;
    uint slot = (id.z * N + id.y) * N + id.x;
    uvec2 words = philox(uvec4(id.xy - N / 2, id.z, 0u), sea.seed).xy;
    float chance = float((words.x >> 8) + 1u) / 16777216.0;
    float radius = square_root(sea.has_fixed_amplitudes != 0u ? 2.0 : -2.0 * logarithm(chance));
    // The divisor is 2, not sqrt 2, because each wave enters at both k and -k.
    h0[slot] = phasor(words.y & 0xffffff00u) * (radius * square_root(variance[slot]) / 2.0);
}
