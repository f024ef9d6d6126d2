// A frame's first pass: evolves h0, and transforms the planes of fields.wgsl along y.
#include "fields.wgsl"
#include "frame.wgsl"
#include "functions.wgsl"
#include "halves.wgsl"
#include "sea.wgsl"
#include "transform.wgsl"
#include "words.wgsl"

@group(0) @binding(2) var<storage> twiddles: array<vec2f>;
@group(0) @binding(3) var<storage> gains: array<vec2f>;
@group(0) @binding(4) var<storage> pairs: array<vec4f>;
@group(0) @binding(5) var<storage> rates: array<vec2u>;
@group(0) @binding(6) var<storage> reaches: array<f32>;
@group(0) @binding(7) var<storage, read_write> south_planes: array<PlaneElement>;
@group(0) @binding(8) var<storage, read_write> north_planes: array<PlaneElement>;

// Bits 40 to 71 of rate x ticks. Whole turns fall off the top, so the phase is as good after years
// as after seconds.
fn turn_at(rate: vec2u, ticks: vec2u) -> u32 {
    let low = (ticks.x >> 8u) | (ticks.y << 24u);
    let high = u32(i32(ticks.y) >> 8u);
    let rest = ticks.x & 255u;
    return high_product(rate.x, low) + rate.x * high + rate.y * low + (rate.y >> 8u) * rest +
           (((rate.y & 255u) * rest) >> 8u);
}

// H(k, t) = h0(k) exp(-i omega t) + conj(h0(-k)) exp(+i omega t)
fn evolve(pair: vec4f, phase: vec2f) -> vec2f {
    return (pair.zw + pair.xy) * phase.x + times_i(pair.zw - pair.xy) * phase.y;
}

fn gain_of(cascade: u32, field: u32) -> f32 {
    return PLANE_SCALE * gains[cascade * FIELD_COUNT + field].x;
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) invocation: u32) {
    let cascade = group.y;
    if group.x * LINES >= sea.cascades[cascade].live_columns {
        return;
    }

    let own = place_of(invocation);
    let n = group.x * LINES + own.line;
    let column = cascade * (N / 2) + n;
    var h: Points;
    var reach: array<f32, POINTS>;
    for (var i = 0u; i < POINTS; i++) {
        let row = own.item + i * ITEMS;
        let slot = column * (N / 2 + 1) + select(N - row, row, i < POINTS / 2u);
        h[i] = evolve(pairs[column * N + row], phasor(turn_at(rates[slot], frame.ticks)));
        reach[i] = reaches[slot];
    }

    let height_gain = gain_of(cascade, HEIGHT);
    let x_gain = gain_of(cascade, DISP_X) * f32(n);
    let y_gain = gain_of(cascade, DISP_Y);
    let yy_gain = gain_of(cascade, DISP_YY) * f32(wants(DISP_YY));
    let slope_gain = gain_of(cascade, SLOPE_Y) * f32(wants(SLOPE_Y));
    let first = row_start(cascade, own.item) + n * TILE;
    for (var plane = 0u; plane < PLANES; plane++) {
        // Coefficients of 1, m and m^2 rather than branches, so that one body serves every plane.
        let pair = pair_of(plane);
        var plain = vec2(f32(pair == PAIR_HEIGHT) * height_gain, 0.0);
        var reached = vec3(f32(pair == PAIR_XX) * x_gain, f32(pair == PAIR_XY) * y_gain, 0.0);
        if pair >= PAIR_YY {
            plain.y = select(-slope_gain, slope_gain, pair == YY_WEST);
            reached.z = -yy_gain;
        }
        var points: Points;
        for (var i = 0u; i < POINTS; i++) {
            let m = f32(own.item) + f32(mode_offset(i));
            points[i] = h[i] * (plain.x + plain.y * m +
                                (reached.x + (reached.y + reached.z * m) * m) * reach[i]);
        }
        transform_line(&points, own);
        for (var i = 0u; i < POINTS / 2; i++) {
            let slot = first + plane * PLANE_STRIDE + row_start(0u, i * ITEMS);
            south_planes[slot] = to_plane(points[i]);
            north_planes[slot] = to_plane(points[i + POINTS / 2u]);
        }
    }
}
