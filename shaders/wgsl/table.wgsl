// A tabulated spectrum, linear between its knots. A measured table can be so jagged that the
// rounding of f itself would show, so a wave is placed by its distance from the knot below.
#include "wave.wgsl"

@group(0) @binding(1) var<storage> spectra: array<u32>;

// The words of a table's head.
const FREQUENCY_COUNT = 0u;
const DIRECTION_COUNT = 1u;
const DIRECTIONS = 2u;
const DENSITIES = 3u;
const HEAD = 4u;

// The words of a frequency knot, and of a direction knot after its heading.
const KNOT_R2 = 0u;
const KNOT_R2_EXCESS = 1u;
const KNOT_R = 2u;
const KNOT_TANH_KD = 3u;
const KNOT_FREQUENCY = 4u;
const KNOT_AZIMUTH = 4u;
const KNOT_WIDTH = 5u;
const KNOT_WORDS = 6u;

fn number_at(word: u32) -> f32 {
    return bitcast<f32>(spectra[word]);
}

// How many knots have, in the word `first` of each, a value not above `limit`. The bits of floats
// that are not negative are in the same order as their values.
fn knots_up_to(first: u32, count: u32, limit: u32) -> u32 {
    var low = 0u;
    var high = count;
    while low < high {
        let middle = (low + high) / 2u;
        if spectra[first + middle * KNOT_WORDS] <= limit {
            low = middle + 1u;
        } else {
            high = middle;
        }
    }
    return low;
}

// omega^2 at the wave less omega^2 at the knot, over g k at radius 1.
fn rise_from_knot(w: Wave, water: Water, knot: u32) -> f32 {
    let r = number_at(knot + KNOT_R);
    let gap = (f32(w.r2 - spectra[knot + KNOT_R2]) + number_at(knot + KNOT_R2_EXCESS)) / (w.r + r);
    let tanh_gap =
        hyperbolic_tangent(gap * water.depth) * (1.0 - w.tanh_kd * number_at(knot + KNOT_TANH_KD));
    let cubic = water.stiffness * (w.r * (w.r + r) + r * r);
    return gap * (1.0 + cubic) * w.tanh_kd + r * (1.0 + water.stiffness * r * r) * tanh_gap;
}

// The direction knot at or anticlockwise of a wave, and the way from it to the next.
struct Sector {
    knot: u32,
    fraction: f32,
}

fn sector_of(table: u32, w: Wave) -> Sector {
    let first = spectra[table + DIRECTIONS];
    let count = spectra[table + DIRECTION_COUNT];
    var azimuth = angle_of(vec2f(-w.point.yx));
    azimuth += select(0.0, 2.0 * PI, azimuth < 0.0);
    let passed = knots_up_to(first + KNOT_AZIMUTH, count, bitcast<u32>(azimuth));
    let index = (passed + count - 1u) % count;
    let knot = first + index * KNOT_WORDS;
    let turn = bearing(
        w, vec4(number_at(knot), number_at(knot + 1u), number_at(knot + 2u), number_at(knot + 3u)));
    var angle = angle_of(vec2(turn.x, -turn.y));
    angle += select(0.0, 2.0 * PI, angle < -1e-5);
    return Sector(index, saturate(angle / number_at(knot + KNOT_WIDTH)));
}

// Unlike mix(), which may form b - a, this keeps the digits of a small end.
fn blend(a: f32, b: f32, fraction: f32) -> f32 {
    return a * (1.0 - fraction) + b * fraction;
}

fn density_in_row(row: u32, columns: u32, sector: Sector) -> f32 {
    let next = (sector.knot + 1u) % columns;
    return blend(number_at(row + sector.knot), number_at(row + next), sector.fraction);
}

// The density at the wave, whose frequency is f.
fn table_density(table: u32, has_tail: bool, w: Wave, water: Water, f: f32) -> f32 {
    let count = spectra[table + FREQUENCY_COUNT];
    let passed = knots_up_to(table + HEAD + KNOT_R2, count, w.r2);
    if passed == 0u || (passed == count && !has_tail) {
        return 0.0;
    }

    let columns = max(spectra[table + DIRECTION_COUNT], 1u);
    var sector = Sector(0u, 0.0);
    if columns > 1u {
        sector = sector_of(table, w);
    }
    let row = spectra[table + DENSITIES] + (passed - 1u) * columns;
    let below = density_in_row(row, columns, sector);

    let knot = table + HEAD + (passed - 1u) * KNOT_WORDS;
    let knot_f = number_at(knot + KNOT_FREQUENCY);
    if passed == count {
        let ratio = knot_f / f;
        return below * (ratio * ratio) * (ratio * ratio) * ratio;
    }
    let above = density_in_row(row + columns, columns, sector);
    let past = water.unit_f2 * rise_from_knot(w, water, knot) / (f + knot_f);
    return blend(below, above, min(past / number_at(knot + KNOT_WIDTH), 1.0));
}
