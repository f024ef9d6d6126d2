// Directional spreading D(theta). `turn` is (cos theta, sin theta) and x is omega/omega_p.
#include "functions.wgsl"

const COS2 = 0u;
const COS2S = 1u;
const MITSUYASU = 2u;
const HASSELMANN = 3u;
const DONELAN = 4u;
const ISOTROPIC = 5u;

// Gamma(s + 1)/Gamma(s + 1/2). The asymptotic series needs s above 4.
fn gamma_ratio(s: f32) -> f32 {
    var shift = 1.0;
    var z = s + 0.25;
    if s < 4.0 {
        shift = (s + 0.5) * (s + 1.5) * (s + 2.5) * (s + 3.5) /
                ((s + 1.0) * (s + 2.0) * (s + 3.0) * (s + 4.0));
        z = s + 4.25;
    }
    let small = 1.0 / (z * z);
    return shift * square_root(z) *
           (1.0 + small * (1.0 / 64.0 + small * (-19.0 / 8192.0 + small * (631.0 / 524288.0))));
}

fn cos2s(turn: vec2f, s: f32) -> f32 {
    // Of cos^2 and sin^2 of theta/2, this is the smaller, so nothing cancels.
    let smaller = turn.y * turn.y / (2.0 * (1.0 + abs(turn.x)));
    let log_cos2 =
        select(logarithm(max(smaller, 1e-12)), logarithm_near_one(-smaller), turn.x > 0.0);
    return gamma_ratio(s) * 0.28209479177387814 * exponential(s * log_cos2);
}

fn donelan(turn: vec2f, x: f32, piece: u32) -> f32 {
    let powered = power(max(x, 0.56), vec3(1.3, -1.3, -1.134)[piece]);
    var beta = select(2.28, 2.61, piece == 0u) * powered;
    if piece == 2u {
        beta = exponential(2.30258509299404568 * (0.8393 * powered - 0.4));
    }
    let falling = exponential(-2.0 * beta * abs(angle_of(turn)));
    let sech2 = 4.0 * falling / ((1.0 + falling) * (1.0 + falling));
    return beta * sech2 / (2.0 * hyperbolic_tangent(beta * PI));
}

// `piece` counts the law's breakpoints at or below x. Some laws jump there, so the caller decides
// it in integers. `shape` is s for cos2s, s at the peak for Mitsuyasu, and mu for Hasselmann.
fn spreading(law: u32, shape: f32, turn: vec2f, x: f32, piece: u32) -> f32 {
    // s = factor x^exponent
    var growth = vec2(shape, 0.0);
    switch law {
        case COS2: { return select(0.0, 2.0 / PI * turn.x * turn.x, turn.x > 0.0); }
        case ISOTROPIC: { return 1.0 / (2.0 * PI); }
        case DONELAN: { return donelan(turn, x, piece); }
        case MITSUYASU: { growth.y = select(-2.5, 5.0, piece == 0u); }
        case HASSELMANN: { growth = select(vec2(9.77, shape), vec2(6.97, 4.06), piece == 0u); }
        case COS2S, default: {}
    }
    return cos2s(turn, growth.x * power(x, growth.y));
}
