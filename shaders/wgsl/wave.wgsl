// One point of the wavenumber plane. Lengths are in sixteenths of a cell, in which every point of
// the cell integral has whole coordinates and a whole squared radius.
#include "functions.wgsl"

struct Water {
    depth: f32,     // k d at radius 1
    stiffness: f32, // sigma k^2/(rho g) at radius 1
    unit_f2: f32,   // g k/(2 pi)^2 at radius 1
}

struct Wave {
    point: vec2i,
    r2: u32,
    r: f32,
    tanh_kd: f32,
    shallowness: f32,  // 2 k d/sinh(2 k d)
    restoring: f32,    // omega^2/(g k)
    group_factor: f32, // 2 cg k/omega
}

fn radius_squared(point: vec2i) -> u32 {
    return u32(dot(point, point));
}

fn wave_at(point: vec2i, water: Water) -> Wave {
    var w: Wave;
    w.point = point;
    w.r2 = radius_squared(point);
    w.r = square_root(f32(w.r2));
    w.tanh_kd = 1.0;
    // Beyond 20 the water is deep to the last bit.
    let kd = w.r * water.depth;
    if kd < 20.0 {
        let grown = exponential_less_one(2.0 * kd);
        w.tanh_kd = hyperbolic_tangent(kd);
        w.shallowness = 4.0 * kd / (grown + grown / (grown + 1.0));
    }
    let capillary = water.stiffness * f32(w.r2);
    w.restoring = (1.0 + capillary) * w.tanh_kd;
    w.group_factor = 1.0 + 2.0 * capillary / (1.0 + capillary) + w.shallowness;
    return w;
}

// Cosine and sine of the angle from a heading to the wave. The heading is 2^17 times a unit vector,
// as whole numbers and what they leave, so that each result is accurate near its zero.
fn bearing(w: Wave, heading: vec4f) -> vec2f {
    let across = vec2(w.point.y, -w.point.x);
    let whole = vec2(dot(w.point, vec2i(heading.xy)), dot(across, vec2i(heading.xy)));
    let rest = vec2(dot(vec2f(w.point), heading.zw), dot(vec2f(across), heading.zw));
    return (vec2f(whole) + rest) / (131072.0 * w.r);
}
