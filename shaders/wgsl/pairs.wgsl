// Puts h0(k) beside conj h0(-k), a column to a workgroup, and sums each field's energy in it.
#include "fields.wgsl"

@group(0) @binding(0) var<storage> h0: array<vec2f>;
@group(0) @binding(1) var<storage> reaches: array<f32>;
@group(0) @binding(2) var<storage, read_write> pairs: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> energies: array<vec4f>;

const GROUP_SIZE = 64u;

var<workgroup> partial_sums: array<vec4f, (2u * GROUP_SIZE)>;

fn amplitude(cascade: u32, mode: vec2i) -> vec2f {
    let place = vec2u(mode + N / 2) % N;
    return h0[(cascade * N + place.y) * N + place.x];
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) own: u32) {
    let column = group.y * (N / 2) + group.x;
    var first_four = vec4(0.0);
    var last_four = vec4(0.0);
    for (var row = own; row < N; row += GROUP_SIZE) {
        let mode = vec2(i32(group.x), i32(row) - select(N, 0, row < N / 2));
        let pair = vec4(amplitude(group.y, mode), amplitude(group.y, -mode) * vec2(1.0, -1.0));
        pairs[column * N + row] = pair;

        let boosted = pair * f32(1 << BOOST);
        let energy = dot(boosted, boosted) * select(1.0, 2.0, mode.x > 0);
        let reach = reaches[column * (N / 2 + 1) + u32(abs(mode.y))];
        let n = f32(mode.x);
        let m = f32(mode.y);
        let first = vec4(1.0, n, n * n * reach, n * reach);
        let last = vec4(n * m * reach, m * reach, m * m * reach, m);
        first_four += first * first * energy;
        last_four += last * last * energy;
    }
    partial_sums[2u * own] = first_four;
    partial_sums[2u * own + 1u] = last_four;
    workgroupBarrier();
    if own < 2u {
        var total = vec4(0.0);
        for (var i = 0u; i < GROUP_SIZE; i++) {
            total += partial_sums[2u * i + own];
        }
        energies[2u * column + own] = total;
    }
}
