// Numbers that are not negative, with 64 binary digits. A frequency needs some 50 of them to hold
// its phase for a month. They are made of whole numbers, so no compiler's shortcuts can harm them.
#include "functions.wgsl"
#include "words.wgsl"

struct Wide {
    digits: vec2u, // the top bit is set, unless all are 0
    exponent: i32, // the value is digits 2^exponent
}

fn wide(digits: vec2u, exponent: i32) -> Wide {
    if all(digits == vec2(0u)) {
        return Wide(digits, -10000);
    }
    let is_short = digits.y == 0u;
    let words = select(digits, digits.yx, is_short);
    let shift = 31u - firstLeadingBit(words.y);
    return Wide(vec2(words.x << shift, (words.y << shift) | ((words.x >> 1u) >> (31u - shift))),
                exponent - i32(shift) - select(0, 32, is_short));
}

fn wide_whole(value: u32) -> Wide {
    return wide(vec2(value, 0u), 0);
}

fn wide_from_double(bits: vec2u) -> Wide {
    let biased = i32((bits.y >> 20u) & 0x7ffu);
    let high = (bits.y & 0xfffffu) | select(0u, 0x100000u, biased > 0);
    return wide(vec2(bits.x, high), biased - 1075);
}

fn wide_to_float(a: Wide) -> f32 {
    return f32(a.digits.y) / 2147483648.0 * power_of_two(a.exponent + 63);
}

// a 2^exponent
fn wide_scaled(a: Wide, exponent: i32) -> Wide {
    return Wide(a.digits, a.exponent + exponent);
}

// The digits of a, in units of 2^exponent. The exponent is not below its own.
fn wide_in_units(a: Wide, exponent: i32) -> vec2u {
    return long_shifted_right(a.digits, u32(exponent - a.exponent));
}

fn wide_sum(a: Wide, b: Wide) -> Wide {
    let exponent = max(a.exponent, b.exponent) + 1;
    return wide(long_sum(wide_in_units(a, exponent), wide_in_units(b, exponent)), exponent);
}

// For a >= b.
fn wide_difference(a: Wide, b: Wide) -> Wide {
    return wide(~long_sum(~a.digits, wide_in_units(b, a.exponent)), a.exponent);
}

fn wide_product(a: Wide, b: Wide) -> Wide {
    let x = a.digits;
    let y = b.digits;
    let middle = long_sum(vec2(high_product(x.y, y.x), 0u), vec2(high_product(x.x, y.y), 0u));
    return wide(long_sum(vec2(x.y * y.y, high_product(x.y, y.y)), middle),
                a.exponent + b.exponent + 64);
}

// Each step of Newton's method doubles the digits of the device's own estimate.
fn wide_inverse_root(a: Wide) -> Wide {
    let halved = (a.exponent + 64) >> 1u;
    let estimate = inverseSqrt(wide_to_float(wide_scaled(a, -2 * halved)));
    var y = wide(vec2(u32(estimate * 536870912.0), 0u), -29 - halved);
    for (var i = 0; i < 2; i++) {
        let nearly_one = wide_product(a, wide_product(y, y));
        y = wide_product(wide_scaled(y, -1), wide_difference(wide_whole(3u), nearly_one));
    }
    return y;
}

fn wide_root(a: Wide) -> Wide {
    return wide_product(a, wide_inverse_root(a));
}

fn wide_inverse(a: Wide) -> Wide {
    let root = wide_inverse_root(a);
    return wide_product(root, root);
}

// The nearest whole number, which must be below 2^64.
fn wide_rounded(a: Wide) -> vec2u {
    return wide_in_units(wide_sum(a, wide(vec2(1u, 0u), -1)), 0);
}

// E = exp(2 x) - 1 starts from its series at x/2^40, and E (E + 2) doubles x. Nothing cancels.
fn wide_tanh(x: Wide) -> Wide {
    let one = wide_whole(1u);
    let two = wide_whole(2u);
    if wide_to_float(x) >= 20.0 {
        return one;
    }
    var grown = wide_product(wide_scaled(x, -39), wide_sum(one, wide_scaled(x, -40)));
    for (var i = 0; i < 40; i++) {
        grown = wide_product(grown, wide_sum(grown, two));
    }
    return wide_product(grown, wide_inverse(wide_sum(grown, two)));
}
