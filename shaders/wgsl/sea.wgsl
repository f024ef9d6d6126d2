// The sea state. state.js fills it, and says what each value holds.
// A vec2u that is marked "double" is the host's own double, low word first.

struct Cascade {
    unit_f2: vec2u, // this and the next two are doubles, at a radius of one cell
    unit_kd: vec2u,
    unit_stiffness: vec2u,
    band: vec2u, // squared radii, in sixteenths of a cell
    tile: f32,
    dk: f32,
    live_columns: u32, // split bands leave the rest empty, and those are never computed
    foam_stride: u32,
}

// One wave system as one cascade sees it, with radii in sixteenths of a cell.
struct WaveSystem {
    towards: vec4f,
    kind: u32,
    law: u32,
    breaks: vec2u,
    level: f32,
    cutoff: f32,
    damping: f32,
    unit_x2: f32,
    log_gamma: f32,
    shape: f32,
    flags: u32,
    table: u32,
}

const MAX_CASCADES = 8u;
const MAX_SYSTEMS = 8u;

struct Sea {
    seed: vec2u,
    loop_period: vec2u, // double
    cascade_count: u32,
    system_count: u32,
    has_fixed_amplitudes: u32,
    choppiness: f32,
    foam_threshold: f32,
    foam_width: f32,
    foam_rate: f32,
    foam_lifetime: f32,
    foam_cell: f32,
    @align(16) cascades: array<Cascade, MAX_CASCADES>,
    systems: array<WaveSystem, (MAX_CASCADES * MAX_SYSTEMS)>,
}

@group(0) @binding(0) var<uniform> sea: Sea;
