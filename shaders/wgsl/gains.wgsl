// Two fields that share a transform share its rounding error, so each goes in with an rms near 1.
// Spectra are formed from whole mode numbers; the gain out brings dk and the choppiness as well.
#include "fields.wgsl"
#include "functions.wgsl"
#include "sea.wgsl"

@group(0) @binding(1) var<storage> energies: array<f32>;
@group(0) @binding(2) var<storage, read_write> gains: array<vec2f>;

@compute @workgroup_size(FIELD_COUNT)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) field: u32) {
    let cascade = group.x;
    var energy = 0.0;
    for (var n = 0u; n < N / 2; n++) {
        energy += energies[(cascade * (N / 2) + n) * FIELD_COUNT + field];
    }

    let is_derivative = field != HEIGHT && field != DISP_X && field != DISP_Y;
    let is_horizontal = field != HEIGHT && field != SLOPE_X && field != SLOPE_Y;
    let factor = select(1.0, sea.cascades[cascade].dk, is_derivative) *
                 select(1.0, sea.choppiness, is_horizontal);
    // A power of two adds no rounding. An empty field gets exact zeros.
    let size = ((exponent_of(energy) + 1) >> 1u) - BOOST;
    let gain = vec2(power_of_two(-size), factor * power_of_two(size));
    gains[cascade * FIELD_COUNT + field] = select(vec2(0.0), gain, energy > 0.0 && factor > 0.0);
}
