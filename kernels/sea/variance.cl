/* V, the variance in each cell of the wavenumber grid, one wave system at a time. */

#include "sea/spectrum_layout.h"

/* exp(-1/(k Lw)^2 - k^2 l^2), its square completed: the level holds the constant that is left. */
static real phillips(const ob_scaled_system *system, wave w, real2 turn)
{
    const real gap = system->cutoff / w.r - system->damping * w.r, r2 = (real)w.r2;
    const real aligned = system->is_two_sided != 0 || turn.x > 0 ? turn.x * turn.x : 0;
    return system->level / r2 / r2 * aligned * exp(-gap * gap);
}

/* S(omega) cg/k for Pierson-Moskowitz, JONSWAP and TMA, in which all powers of omega cancel. */
static real peaked(const ob_scaled_system *system, wave w, real x)
{
    const real r2 = (real)w.r2, squared = w.restoring * w.restoring;
    const real off_peak = (x - 1) / (x < 1 ? REAL(0.07) : REAL(0.09));
    const real exponent =
        system->log_gamma * exp(-off_peak * off_peak / 2) - system->cutoff / (r2 * squared);
    real value = system->level / r2 / r2 * exp(exponent) * w.group_factor / squared;
    const real kd = w.r * system->sea.depth;
    if (system->has_depth_factor != 0 && kd < 20)
        value *= w.tanh_kd * w.tanh_kd / (1 + 2 * kd / sinh(2 * kd));
    return value;
}

static real tabulated(const ob_scaled_system *system, const spectrum_table *table, wave w)
{
    const real f = sqrt(system->unit_f2 * w.r * w.restoring);
    return system->level * table_density(table, w, system->sea, f, system->unit_f2) * f *
           w.group_factor / (real)w.r2;
}

/* Psi dk^2. */
static real cell_density(const ob_scaled_system *system, const spectrum_table *table, long2 breaks,
                         int2 point, long r2)
{
    const wave w = wave_at(point, r2, system->sea);
    const real2 turn = bearing(w, system->towards);
    const real x = sqrt(system->unit_x2 * w.r * w.restoring);
    const real spread = table->direction_count
                            ? 1
                            : spreading((ob_spreading_law)(int)system->law, system->shape, turn, x,
                                        (r2 >= breaks.x) + (r2 >= breaks.y));
    switch ((ob_system_kind)(int)system->kind) {
    case OB_SYSTEM_FLAT:
        return 0;
    case OB_SYSTEM_PHILLIPS:
        return phillips(system, w, turn);
    case OB_SYSTEM_PEAKED:
        return spread == 0 ? 0 : peaked(system, w, x) * spread;
    case OB_SYSTEM_TABULATED:
        return spread == 0 ? 0 : tabulated(system, table, w) * spread;
    }
    return NAN;
}

static long radius_squared(int2 point)
{
    return (long)point.x * point.x + (long)point.y * point.y;
}

static bool in_band(long r2, long2 band)
{
    return r2 >= band.x && r2 < band.y;
}

static int2 midpoint(int2 centre, int i)
{
    return centre + (int2)(2 * (i % 8) - 7, 2 * (i / 8) - 7);
}

/* Whether some but not all of the cell's 64 midpoints are in the band. */
static bool straddles(int2 centre, long2 band)
{
    const int2 distance = convert_int2(abs(centre));
    const long nearest = radius_squared(max(distance - 7, 1)),
               farthest = radius_squared(distance + 7);
    if (nearest >= band.y || farthest < band.x || (nearest >= band.x && farthest < band.y))
        return false;
    int inside = 0;
    for (int i = 0; i < 64; i++)
        inside += in_band(radius_squared(midpoint(centre, i)), band);
    return inside > 0;
}

/* Adds one system to one cascade's V, a centred array. `band` and `breaks` are squared radii. */
__kernel void add_variance(__global real *variance, int size, int cascade, int is_first, long2 band,
                           long2 breaks, __global const ob_scaled_system *systems,
                           __global const long *knot_r2,
                           __global const ob_frequency_knot *frequencies,
                           __global const ob_direction_knot *directions,
                           __global const real *density, int4 table_shape)
{
    const int id = get_global_id(0);
    const int2 mode = (int2)(id & (size - 1), id >> (31 - clz(size))) - size / 2;
    const ob_scaled_system system = *systems;
    const spectrum_table table = {knot_r2,       frequencies,   directions,   density,
                                  table_shape.x, table_shape.y, table_shape.z};
    const int farthest = max(abs(mode.x), abs(mode.y));

    real total = 0;
    if (system.kind != OB_SYSTEM_FLAT && farthest > 0 && farthest < size / 2) {
        const int side = farthest <= 32 || straddles(16 * mode, band) ? 8 : 1;
        /* A row at a time, which keeps the sum's rounding small. */
        ROLLED
        for (int row = 0; row < side; row++) {
            real row_total = 0;
            ROLLED
            for (int column = 0; column < side; column++) {
                const int2 point = side > 1 ? midpoint(16 * mode, 8 * row + column) : 16 * mode;
                const long r2 = radius_squared(point);
                if (in_band(r2, band))
                    row_total += cell_density(&system, &table, breaks, point, r2);
            }
            total += row_total / (side * side);
        }
    }
    variance += (size_t)cascade * size * size + id;
    *variance = is_first ? total : *variance + total;
}
