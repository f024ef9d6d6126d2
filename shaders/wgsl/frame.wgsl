// What changes with every frame.

struct Frame {
    ticks: vec2u, // a signed 64-bit count of 2^-20 s, low word first
    step: f32,    // s since the last foam pass
    foam_corner: vec2i,
    last_foam_corner: vec2i,
}

@group(0) @binding(1) var<uniform> frame: Frame;
