// df/dt = q (1 - f) - f/tau, with q = R clamp((Jt - J)/Jw, 0, 1), on a window that may move.
#include "fields.wgsl"
#include "frame.wgsl"
#include "functions.wgsl"
#include "sea.wgsl"
#include "storage.wgsl"

@group(0) @binding(2) var displacement: texture_2d_array<f32>;
@group(0) @binding(3) var derivatives: texture_2d_array<f32>;
@group(0) @binding(4) var<storage, read_write> foam_state: array<vec2f>; // the cover, and q
@group(0) @binding(5) var foam: WrittenMap;

// (disp_xx, disp_yy, disp_xy)
fn strain_in_texel(texel: vec2u, cascade: u32) -> vec3f {
    return vec3(textureLoad(derivatives, texel % N, cascade, 0).zw,
                textureLoad(displacement, texel % N, cascade, 0).w);
}

// Whole tiles fall off the top of the product, so a far cell is placed as well as a near one.
// A sampler would round its weights to eight bits.
fn strain_in_cell(cell: vec2i, cascade: u32) -> vec3f {
    let place = vec2u(cell) * sea.cascades[cascade].foam_stride;
    let texel = place / (0x80000000u / (N / 2));
    let past = vec2f(place * N) / 4294967296.0;
    return mix(mix(strain_in_texel(texel, cascade),
                   strain_in_texel(texel + vec2(1u, 0u), cascade), past.x),
               mix(strain_in_texel(texel + vec2(0u, 1u), cascade),
                   strain_in_texel(texel + vec2(1u, 1u), cascade), past.x),
               past.y);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let cell = frame.foam_corner + ((vec2i(id.xy) - frame.foam_corner) & vec2(FOAM_N - 1));
    var strain = vec3(0.0);
    let has_strain = wants(DISP_XX) && wants(DISP_YY) && wants(DISP_XY);
    for (var cascade = 0u; has_strain && cascade < sea.cascade_count; cascade++) {
        strain += strain_in_cell(cell, cascade);
    }
    let jacobian = 1.0 + (strain.x + strain.y + (strain.x * strain.y - strain.z * strain.z));
    let source = sea.foam_rate * saturate((sea.foam_threshold - jacobian) / sea.foam_width);

    // The step is exact for the mean of q at its two ends, so foam does not follow the frame rate.
    let slot = id.y * FOAM_N + id.x;
    let in_last_window = vec2u(cell - frame.last_foam_corner);
    var cover = 0.0;
    if frame.step > 0.0 && max(in_last_window.x, in_last_window.y) < FOAM_N {
        let last = foam_state[slot];
        let mean = (last.y + source) / 2.0;
        let r = mean + 1.0 / sea.foam_lifetime;
        cover = min(last.x - (mean / r - last.x) * exponential_less_one(-r * frame.step), 1.0);
    }
    foam_state[slot] = vec2(cover, source);
    textureStore(foam, id.xy, vec4(storable(vec2(cover, jacobian)), 0.0, 0.0));
}
