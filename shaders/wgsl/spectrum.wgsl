// V, the variance in each cell of the wavenumber grid, summed over the wave systems.
#include "sea.wgsl"
#include "spreading.wgsl"
#include "table.wgsl"
#include "wide.wgsl"

@group(0) @binding(2) var<storage, read_write> variance: array<f32>;

const FLAT = 0u;
const PHILLIPS = 1u;
const PEAKED = 2u;

const HAS_DEPTH_FACTOR = 1u;
const IS_TWO_SIDED = 2u;
const HAS_TAIL = 4u;

// exp(-1/(k Lw)^2 - k^2 l^2), its square completed: the level holds the constant that is left.
fn phillips(system: WaveSystem, w: Wave, turn: vec2f) -> f32 {
    let gap = system.cutoff / w.r - system.damping * w.r;
    let r2 = f32(w.r2);
    let aligned = select(0.0, turn.x * turn.x, (system.flags & IS_TWO_SIDED) != 0u || turn.x > 0.0);
    return system.level / r2 / r2 * aligned * exponential(-gap * gap);
}

// S(omega) cg/k for Pierson-Moskowitz, JONSWAP and TMA, in which all powers of omega cancel.
fn peaked(system: WaveSystem, w: Wave, x: f32) -> f32 {
    let r2 = f32(w.r2);
    let squared = w.restoring * w.restoring;
    let off_peak = (x - 1.0) / select(0.09, 0.07, x < 1.0);
    let exponent =
        system.log_gamma * exponential(-off_peak * off_peak / 2.0) - system.cutoff / (r2 * squared);
    var value = system.level / r2 / r2 * exponential(exponent) * w.group_factor / squared;
    if (system.flags & HAS_DEPTH_FACTOR) != 0u {
        value *= w.tanh_kd * w.tanh_kd / (1.0 + w.shallowness);
    }
    return value;
}

// Psi dk^2.
fn cell_density(system: WaveSystem, water: Water, point: vec2i) -> f32 {
    let w = wave_at(point, water);
    let turn = bearing(w, system.towards);
    if system.kind == PHILLIPS {
        return phillips(system, w, turn);
    }

    let x = square_root(system.unit_x2 * w.r * w.restoring);
    var spread = 1.0;
    if system.kind == PEAKED || spectra[system.table + DIRECTION_COUNT] == 0u {
        let piece = u32(w.r2 >= system.breaks.x) + u32(w.r2 >= system.breaks.y);
        spread = spreading(system.law, system.shape, turn, x, piece);
    }
    if spread == 0.0 {
        return 0.0;
    }
    if system.kind == PEAKED {
        return peaked(system, w, x) * spread;
    }
    let f = square_root(water.unit_f2 * w.r * w.restoring);
    let density = table_density(system.table, (system.flags & HAS_TAIL) != 0u, w, water, f);
    return system.level * density * f * w.group_factor / f32(w.r2) * spread;
}

fn in_band(point: vec2i, band: vec2u) -> bool {
    let r2 = radius_squared(point);
    return r2 >= band.x && r2 < band.y;
}

// Whether some but not all of the cell's 64 midpoints are in the band.
fn straddles(centre: vec2i, band: vec2u) -> bool {
    let nearest = radius_squared(max(abs(centre) - 7, vec2(1)));
    let farthest = radius_squared(abs(centre) + 7);
    if nearest >= band.y || farthest < band.x || (nearest >= band.x && farthest < band.y) {
        return false;
    }
    var has_any = false;
    for (var i = 0; i < 64; i++) {
        has_any = has_any || in_band(centre + 2 * vec2(i % 8, i / 8) - 7, band);
    }
    return has_any;
}

// The mean over side x side midpoints, a row at a time, which keeps the sum's rounding small.
fn cell_variance(system: WaveSystem, water: Water, centre: vec2i, side: i32, band: vec2u) -> f32 {
    var total = 0.0;
    for (var row = 0; row < side; row++) {
        var row_total = 0.0;
        for (var column = 0; column < side; column++) {
            let point = centre + 2 * vec2(column, row) - (side - 1);
            if in_band(point, band) {
                row_total += cell_density(system, water, point);
            }
        }
        total += row_total;
    }
    return select(total, total / 64.0, side > 1);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let mode = vec2i(id.xy) - N / 2;
    let farthest = max(abs(mode.x), abs(mode.y));
    let cascade = sea.cascades[id.z];
    let water = Water(wide_to_float(wide_from_double(cascade.unit_kd)) / 16.0,
                      wide_to_float(wide_from_double(cascade.unit_stiffness)) / 256.0,
                      wide_to_float(wide_from_double(cascade.unit_f2)) / 16.0);

    var total = 0.0;
    if farthest > 0 && farthest < N / 2 {
        let side = select(1, 8, farthest <= 32 || straddles(16 * mode, cascade.band));
        for (var i = 0u; i < sea.system_count; i++) {
            let system = sea.systems[id.z * MAX_SYSTEMS + i];
            if system.kind != FLAT {
                total += cell_variance(system, water, 16 * mode, side, cascade.band);
            }
        }
    }
    variance[(id.z * N + id.y) * N + id.x] = total;
}
