// The plain port of the folder above, for WebGPU: one file with three entry points.

struct Tile {
    side: f32,
    gravity: f32,
    depth: f32,
    choppiness: f32,
    time: f32,
}

@group(0) @binding(0) var<uniform> tile: Tile;
@group(1) @binding(0) var h0: texture_2d<f32>;
@group(1) @binding(1) var offset_spectra: texture_storage_2d<rgba32float, write>;
@group(1) @binding(2) var derivative_spectra: texture_storage_2d<rgba32float, write>;

fn times(a: vec2f, b: vec2f) -> vec2f {
    return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// One cascade's spectra at one time. Each texel holds two complex numbers, and each of those two
// real fields, as F + i G.
@compute @workgroup_size(8, 8)
fn evolve(@builtin(global_invocation_id) id: vec3u) {
    let k = vec2f((vec2i(id.xy) + N / 2) % N - N / 2) * (6.283185307 / tile.side);
    let size = max(length(k), 1e-6);
    let tanh_kd = tanh(min(size * tile.depth, 10.0));
    let phase = sqrt(tile.gravity * size * tanh_kd) * tile.time;

    let pair = textureLoad(h0, id.xy, 0);
    let h = times(pair.xy, vec2(cos(phase), -sin(phase))) +
            times(pair.zw, vec2(cos(phase), sin(phase)));
    let chop = k * (tile.choppiness / (size * tanh_kd));
    // (disp_x, height) and (disp_z, disp_xz); then (slope_x, slope_z) and (disp_xx, disp_zz).
    textureStore(offset_spectra, id.xy,
                 vec4(times(h, vec2(0.0, chop.x + 1.0)), times(h, vec2(0.0, chop.y - chop.x * k.y))));
    textureStore(derivative_spectra, id.xy, vec4(times(h, vec2(-k.y, k.x)), times(h, -chop * k)));
}

struct Stage {
    axis: u32,
    span: u32,
}

@group(0) @binding(0) var<uniform> stage: Stage;
@group(0) @binding(1) var source: texture_2d_array<f32>;
@group(0) @binding(2) var destination: texture_storage_2d_array<rgba32float, write>;

fn texel(along: u32, across: u32) -> vec2u {
    return select(vec2(across, along), vec2(along, across), stage.axis == 0u);
}

// One radix-2 Stockham stage along one axis, for every layer.
@compute @workgroup_size(8, 8)
fn butterflies(@builtin(global_invocation_id) id: vec3u) {
    let position = id.x % stage.span;
    let angle = 3.141592654 * f32(position) / f32(stage.span);
    let first = textureLoad(source, texel(id.x, id.y), id.z, 0);
    let second = textureLoad(source, texel(id.x + N / 2, id.y), id.z, 0);
    let turned = second * cos(angle) + second.yxwz * vec4(-1.0, 1.0, -1.0, 1.0) * sin(angle);
    textureStore(destination, texel(2u * id.x - position, id.y), id.z, first + turned);
    textureStore(destination, texel(2u * id.x - position + stage.span, id.y), id.z, first - turned);
}

@group(0) @binding(2) var displacement: texture_storage_2d_array<rgba16float, write>;
@group(0) @binding(3) var slopes: texture_storage_2d_array<rg32float, write>;

// From the transforms' results to the textures that a renderer samples.
@compute @workgroup_size(8, 8)
fn assemble(@builtin(global_invocation_id) id: vec3u) {
    let offsets = textureLoad(source, id.xy, 2u * id.z, 0);
    let derivatives = textureLoad(source, id.xy, 2u * id.z + 1u, 0);
    let jacobian = (1.0 + derivatives.z) * (1.0 + derivatives.w) - offsets.w * offsets.w;
    textureStore(displacement, id.xy, id.z, vec4(offsets.xyz, jacobian));
    textureStore(slopes, id.xy, id.z, derivatives);
}
