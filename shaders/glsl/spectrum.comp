#version 450
// V, the variance in each cell of the wavenumber grid, summed over the wave systems.
#include "sea.glsl"
#include "spreading.glsl"
#include "table.glsl"
#include "wide.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(std430, binding = 2) writeonly buffer Variance { float variance[]; };

const uint FLAT = 0u, PHILLIPS = 1u, PEAKED = 2u, TABULATED = 3u;
const uint HAS_DEPTH_FACTOR = 1u, IS_TWO_SIDED = 2u, HAS_TAIL = 4u;

// exp(-1/(k Lw)^2 - k^2 l^2), its square completed: the level holds the constant that is left.
float phillips(WaveSystem system, Wave w, vec2 turn)
{
    float gap = system.cutoff / w.r - system.damping * w.r, r2 = float(w.r2);
    float aligned = (system.flags & IS_TWO_SIDED) != 0u || turn.x > 0.0 ? turn.x * turn.x : 0.0;
    return system.level / r2 / r2 * aligned * exponential(-gap * gap);
}

// S(omega) cg/k for Pierson-Moskowitz, JONSWAP and TMA, in which all powers of omega cancel.
float peaked(WaveSystem system, Wave w, float x)
{
    float r2 = float(w.r2), squared = w.restoring * w.restoring;
    float off_peak = (x - 1.0) / (x < 1.0 ? 0.07 : 0.09);
    float exponent =
        system.log_gamma * exponential(-off_peak * off_peak / 2.0) - system.cutoff / (r2 * squared);
    float value = system.level / r2 / r2 * exponential(exponent) * w.group_factor / squared;
    if ((system.flags & HAS_DEPTH_FACTOR) != 0u)
        value *= w.tanh_kd * w.tanh_kd / (1.0 + w.shallowness);
    return value;
}

// Psi dk^2.
float cell_density(WaveSystem system, Water water, ivec2 point)
{
    Wave w = wave_at(point, water);
    vec2 turn = bearing(w, system.towards);
    if (system.kind == PHILLIPS)
        return phillips(system, w, turn);

    float x = square_root(system.unit_x2 * w.r * w.restoring), spread = 1.0;
    uint piece = uint(w.r2 >= system.breaks.x) + uint(w.r2 >= system.breaks.y);
    if (system.kind == PEAKED || spectra[system.table + DIRECTION_COUNT] == 0u)
        spread = spreading(system.law, system.shape, turn, x, piece);
    if (spread == 0.0)
        return 0.0;
    if (system.kind == PEAKED)
        return peaked(system, w, x) * spread;
    float f = square_root(water.unit_f2 * w.r * w.restoring);
    float density = table_density(system.table, (system.flags & HAS_TAIL) != 0u, w, water, f);
    return system.level * density * f * w.group_factor / float(w.r2) * spread;
}

bool in_band(ivec2 point, uvec2 band)
{
    uint r2 = radius_squared(point);
    return r2 >= band.x && r2 < band.y;
}

// Whether some but not all of the cell's 64 midpoints are in the band.
bool straddles(ivec2 centre, uvec2 band)
{
    uint nearest = radius_squared(max(abs(centre) - 7, 1));
    uint farthest = radius_squared(abs(centre) + 7);
    if (nearest >= band.y || farthest < band.x || (nearest >= band.x && farthest < band.y))
        return false;
    bool has_any = false;
    for (int i = 0; i < 64; i++)
        has_any = has_any || in_band(centre + 2 * ivec2(i & 7, i >> 3) - 7, band);
    return has_any;
}

// The mean over side x side midpoints, a row at a time, which keeps the sum's rounding small.
float cell_variance(WaveSystem system, Water water, ivec2 centre, int side, uvec2 band)
{
    float total = 0.0;
    for (int row = 0; row < side; row++) {
        float row_total = 0.0;
        for (int column = 0; column < side; column++) {
            ivec2 point = centre + 2 * ivec2(column, row) - (side - 1);
            if (in_band(point, band))
                row_total += cell_density(system, water, point);
        }
        total += row_total;
    }
    return side > 1 ? total / 64.0 : total;
}

void main()
{
    uvec3 id = gl_GlobalInvocationID;
    ivec2 mode = ivec2(id.xy) - N / 2;
    int farthest = max(abs(mode.x), abs(mode.y));
    Cascade cascade = sea.cascades[id.z];
    Water water = Water(wide_to_float(wide_from_double(cascade.unit_kd)) / 16.0,
                        wide_to_float(wide_from_double(cascade.unit_stiffness)) / 256.0,
                        wide_to_float(wide_from_double(cascade.unit_f2)) / 16.0);

    float total = 0.0;
    if (farthest > 0 && farthest < N / 2) {
        int side = farthest <= 32 || straddles(16 * mode, cascade.band) ? 8 : 1;
        for (uint i = 0u; i < sea.system_count; i++) {
            WaveSystem system = sea.systems[id.z * MAX_SYSTEMS + i];
            if (system.kind != FLAT)
                total += cell_variance(system, water, 16 * mode, side, cascade.band);
        }
    }
    variance[(id.z * N + id.y) * N + id.x] = total;
}
