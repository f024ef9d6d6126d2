// Elementary functions that are good to the last bits. WebGPU lets its own sine be off by 2^-11,
// its logarithm by 2^-21 near 1, and its arc tangent by 4096 units.

const PI = 3.14159265358979324;
const LN_2 = 0.69314718055994531;

fn power_of_two(exponent: i32) -> f32 {
    return bitcast<f32>(clamp(exponent + 127, 0, 254) << 23u);
}

fn exponent_of(x: f32) -> i32 {
    return (bitcast<i32>(x) >> 23u) - 127;
}

// Cosine and sine of turn/2^32 of a circle. The nearest quarter comes off exactly.
fn phasor(turn: u32) -> vec2f {
    let quarter = (turn + 0x20000000u) >> 30u;
    let x = f32(i32(turn - (quarter << 30u))) * (PI / 2147483648.0);
    let xx = x * x;
    let sine =
        x + x * xx * (-1.0 / 6.0 + xx * (1.0 / 120.0 + xx * (-1.0 / 5040.0 + xx / 362880.0)));
    let cosine = 1.0 + xx * (-0.5 + xx * (1.0 / 24.0 + xx * (-1.0 / 720.0 + xx / 40320.0)));
    let signs = (vec2(quarter + 1u, quarter) >> vec2(1u)) << vec2(31u);
    let turned = select(vec2(cosine, sine), vec2(sine, cosine), (quarter & 1u) != 0u);
    return bitcast<vec2f>(bitcast<vec2u>(turned) ^ signs);
}

// One step of Newton's method takes out the bias that the spectrum's exponent would magnify.
fn square_root(x: f32) -> f32 {
    if x < 0x1p-126 {
        return 0.0;
    }
    let root = sqrt(x);
    return root + fma(-root, root, x) / (2.0 * root);
}

// exp(x) is scale (1 + rest), where scale is a power of two. This returns (scale, rest).
fn exponential_parts(x: f32) -> vec2f {
    let bounded = clamp(x, -100.0, 88.0);
    let whole = floor(bounded / LN_2 + 0.5);
    let r = fma(whole, 2.12194440e-4, fma(whole, -0.693359375, bounded));
    let tail = 1.0 / 24.0 + r * (1.0 / 120.0 + r * (1.0 / 720.0 + r / 5040.0));
    return vec2(power_of_two(i32(whole)), r + r * r * (0.5 + r * (1.0 / 6.0 + r * tail)));
}

fn exponential(x: f32) -> f32 {
    let parts = exponential_parts(x);
    return parts.x * (1.0 + parts.y);
}

fn exponential_less_one(x: f32) -> f32 {
    let parts = exponential_parts(x);
    return select(parts.x * (1.0 + parts.y) - 1.0, parts.y, parts.x == 1.0);
}

// For x >= 0.
fn hyperbolic_tangent(x: f32) -> f32 {
    let grown = exponential_less_one(2.0 * min(x, 20.0));
    return select(1.0 - 2.0 / (grown + 2.0), grown / (grown + 2.0), x < 1.0);
}

// x (1 + y/3 + y^2/5 + ...), which is atanh x for y = x^2 and atan x for y = -x^2.
fn odd_series(x: f32, y: f32) -> f32 {
    let tail = 1.0 / 11.0 + y * (1.0 / 13.0 + y * (1.0 / 15.0 + y * (1.0 / 17.0 + y / 19.0)));
    return x + x * y * (1.0 / 3.0 + y * (1.0 / 5.0 + y * (1.0 / 7.0 + y * (1.0 / 9.0 + y * tail))));
}

// ln(1 + x), for x from -1/2 to 1.
fn logarithm_near_one(x: f32) -> f32 {
    let s = x / (2.0 + x);
    return 2.0 * odd_series(s, s * s);
}

fn logarithm(x: f32) -> f32 {
    let exponent = exponent_of(x * 1.41421356);
    return f32(exponent) * LN_2 + logarithm_near_one(x * power_of_two(-exponent) - 1.0);
}

fn power(x: f32, y: f32) -> f32 {
    return exponential(y * logarithm(x));
}

// The angle from +x, between -pi and pi, of a vector that is not zero.
fn angle_of(v: vec2f) -> f32 {
    let small = min(abs(v.x), abs(v.y));
    let large = max(abs(v.x), abs(v.y));
    let is_diagonal = small > 0.41421356 * large;
    let t = select(small / large, (small - large) / (small + large), is_diagonal);
    var angle = odd_series(t, -t * t) + select(0.0, PI / 4.0, is_diagonal);
    angle = select(angle, PI / 2.0 - angle, abs(v.y) > abs(v.x));
    angle = select(angle, PI - angle, v.x < 0.0);
    return select(angle, -angle, v.y < 0.0);
}
