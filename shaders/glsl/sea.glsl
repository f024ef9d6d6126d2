// The sea state. ocean_state.h fills it, and says what each value holds.
// A uvec2 that is marked "double" is the host's own double, low word first.
#ifndef OCEAN_SEA_GLSL
#define OCEAN_SEA_GLSL

#ifndef SEA_BINDING
#define SEA_BINDING 0
#endif

struct Cascade {
    uvec2 unit_f2, unit_kd, unit_stiffness; // doubles, at a radius of one cell
    uvec2 band;                             // squared radii, in sixteenths of a cell
    float tile, dk;
    uint live_columns; // split bands leave the rest empty, and those are never computed
    uint foam_stride;
};

// One wave system as one cascade sees it, with radii in sixteenths of a cell.
struct WaveSystem {
    vec4 towards;
    uint kind, law;
    uvec2 breaks;
    float level, cutoff, damping, unit_x2;
    float log_gamma, shape;
    uint flags, table;
};

const uint MAX_CASCADES = 8u, MAX_SYSTEMS = 8u;

layout(std140, binding = SEA_BINDING) uniform Sea {
    uvec2 seed;
    uvec2 loop_period; // double
    uint cascade_count, system_count, has_fixed_amplitudes;
    float choppiness;
    float foam_threshold, foam_width, foam_rate, foam_lifetime;
    float foam_cell;
    Cascade cascades[MAX_CASCADES];
    WaveSystem systems[MAX_CASCADES * MAX_SYSTEMS];
} sea;

#endif
