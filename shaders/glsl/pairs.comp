#version 450
// Puts h0(k) beside conj h0(-k), a column to a workgroup, and sums each field's energy in it.
#include "fields.glsl"

const uint GROUP_SIZE = 64u;

layout(local_size_x = GROUP_SIZE) in;
layout(std430, binding = 0) readonly buffer H0 { vec2 h0[]; };
layout(std430, binding = 1) readonly buffer Reaches { float reaches[]; };
layout(std430, binding = 2) writeonly buffer Pairs { vec4 pairs[]; };
layout(std430, binding = 3) writeonly buffer Energies { vec4 energies[]; };

shared vec4 partial_sums[2u * GROUP_SIZE];

vec2 amplitude(int n, int m)
{
    uvec2 place = uvec2(ivec2(n, m) + N / 2) % N;
    return h0[(gl_WorkGroupID.y * N + place.y) * N + place.x];
}

void main()
{
    uint own = gl_LocalInvocationID.x, column = gl_WorkGroupID.y * (N / 2) + gl_WorkGroupID.x;
    int n = int(gl_WorkGroupID.x);
    vec4 first_four = vec4(0.0), last_four = vec4(0.0);
    for (uint row = own; row < N; row += GROUP_SIZE) {
        int m = int(row) - (row < N / 2 ? 0 : N);
        vec4 pair = vec4(amplitude(n, m), amplitude(-n, -m) * vec2(1.0, -1.0));
        pairs[column * N + row] = pair;

        vec4 boosted = pair * float(1 << BOOST);
        float energy = dot(boosted, boosted) * (n > 0 ? 2.0 : 1.0);
        float reach = reaches[column * (N / 2 + 1) + uint(abs(m))];
        vec4 first = vec4(1.0, n, n * n * reach, n * reach);
        vec4 last = vec4(n * m * reach, m * reach, m * m * reach, m);
        first_four += first * first * energy;
        last_four += last * last * energy;
    }
    partial_sums[2u * own] = first_four;
    partial_sums[2u * own + 1u] = last_four;
    barrier();
    if (own < 2u) {
        vec4 total = vec4(0.0);
        for (uint i = 0u; i < GROUP_SIZE; i++)
            total += partial_sums[2u * i + own];
        energies[2u * column + own] = total;
    }
}
