// The transforms' twiddles. In the stage that joins `radix` transforms of length `span`, entry
// r span + position is r position/(radix span) of a turn.
#include "functions.wgsl"

@group(0) @binding(0) var<storage, read_write> twiddles: array<vec2f>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let entry = id.x;
    let radix = u32(RADIX);
    var span = 1u;
    while span * radix <= entry {
        span *= radix;
    }
    let joined = min(span * radix, N);
    let turn = (entry / span * (entry % span)) << (32u - firstLeadingBit(joined));
    twiddles[entry] = phasor(turn);
}
