/* V, the variance in each cell of the wavenumber grid, one wave system at a time.
 *
 * Most of a density depends on the wave's length alone, which a point shares with its mirror images
 * in the axes and the diagonals. So a cell is folded into the octant x <= y <= 0. With BUNDLE = 8
 * that cell's work-item serves all eight images; with 1 each image has its own. */

#include "sea/spectrum_layout.h"

/* The bundle of a folded point's images from number `first` on. */
static cplx images_of(int2 folded, int first)
{
    BUNDLED(int) image;
    UNROLL
    for (int i = 0; i < BUNDLE; i++)
        ((int *)&image)[i] = first + i;
    const BUNDLED(int) x = (image & 4) != 0 ? folded.y : folded.x, y = folded.x + folded.y - x;
    return c_make(BUNDLED(JOIN(convert_, REAL_NAME))((image & 1) != 0 ? -x : x),
                  BUNDLED(JOIN(convert_, REAL_NAME))((image & 2) != 0 ? -y : y));
}

/* A cell on an axis or a diagonal is several images at once, and this is the first of them. */
static int image_number(int2 mode)
{
    return (mode.x > 0) + 2 * (mode.y > 0) + 4 * (abs(mode.y) > abs(mode.x));
}

/* exp(-1/(k Lw)^2 - k^2 l^2), its square completed: the level holds the constant that is left. */
static real phillips(const ob_scaled_system *system, wave w)
{
    const real gap = system->cutoff / w.r - system->damping * w.r, r2 = (real)w.r2;
    return system->level / r2 / r2 * exp(-gap * gap);
}

/* S(omega) cg/k for Pierson-Moskowitz, JONSWAP and TMA, in which all powers of omega cancel. */
static real peaked(const ob_scaled_system *system, wave w, real x)
{
    const real r2 = (real)w.r2, squared = w.restoring * w.restoring;
    const real off_peak = (x - 1) / (x < 1 ? REAL(0.07) : REAL(0.09));
    /* Most waves are so far from the peak that it adds nothing to the last bit. */
    const real nearness = fabs(off_peak) < 10 ? exp(-off_peak * off_peak / 2) : 0;
    const real exponent = system->log_gamma * nearness - system->cutoff / (r2 * squared);
    const real value = system->level / r2 / r2 * exp(exponent) * w.group_factor / squared;
    return system->has_depth_factor != 0 ? value * w.tanh_kd * w.tanh_kd / (1 + w.shallowness)
                                         : value;
}

/* The factor of Psi dk^2 that does not depend on the direction. A table also gives its rows. */
static real radial_part(const ob_scaled_system *system, const spectrum_table *table, wave w, real x,
                        table_rows *rows)
{
    switch ((ob_system_kind)(int)system->kind) {
    case OB_SYSTEM_FLAT:
        return 0;
    case OB_SYSTEM_PHILLIPS:
        return phillips(system, w);
    case OB_SYSTEM_PEAKED:
        return peaked(system, w, x);
    case OB_SYSTEM_TABULATED:
        break;
    }
    const real f = sqrt(system->unit_f2 * w.r * w.restoring);
    *rows = rows_at(table, w, system->sea, f, system->unit_f2);
    return system->level * f * w.group_factor / (real)w.r2;
}

/* The other factor. */
static bundle angular_part(const ob_scaled_system *system, const spectrum_table *table,
                           table_rows rows, lobe own, cplx points, real r)
{
    const ob_heading h = system->towards;
    const cplx turn = bearing(points, r, c_make(h.x, h.y), c_make(h.x_rest, h.y_rest));
    if (system->kind == OB_SYSTEM_PHILLIPS)
        return system->is_two_sided != 0 ? turn.re * turn.re : cos2(turn);
    const bundle spread =
        table->direction_count ? 1 : spreading((ob_spreading_law)(int)system->law, own, turn);
    return system->kind == OB_SYSTEM_TABULATED ? spread * table_density(table, rows, points, r)
                                               : spread;
}

/* Psi dk^2 at points of one radius. */
static bundle densities(const ob_scaled_system *system, const spectrum_table *table, long2 breaks,
                        cplx points, long r2)
{
    const wave w = wave_at(r2, system->sea);
    const real x = sqrt(system->unit_x2 * w.r * w.restoring);
    table_rows rows = {0, 0, 0, 0};
    const real radial = radial_part(system, table, w, x, &rows);
    const lobe own = lobe_at((ob_spreading_law)(int)system->law, system->shape, x,
                             (r2 >= breaks.x) + (r2 >= breaks.y));
    const bundle angular = angular_part(system, table, rows, own, points, w.r);
    return angular == 0 ? 0 : radial * angular;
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
    ROLLED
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
    /* An odd step spreads the costly rows near the centre among a CPU's threads. */
    const int id = get_global_id(0);
    const int2 mode = ((int2)(id, (id >> (31 - clz(size))) * 37) & (size - 1)) - size / 2;
    const int first = image_number(mode);
    if (first % BUNDLE != 0)
        return;
    const int2 distance = convert_int2(abs(mode));
    const int farthest = max(distance.x, distance.y);
    const int2 centre = -16 * (int2)(farthest, min(distance.x, distance.y));
    const ob_scaled_system system = *systems;
    const spectrum_table table = {knot_r2,       frequencies,   directions,   density,
                                  table_shape.x, table_shape.y, table_shape.z};

    bundle total = 0;
    if (system.kind != OB_SYSTEM_FLAT && farthest > 0 && farthest < size / 2) {
        const int side = farthest <= 32 || straddles(centre, band) ? 8 : 1;
        /* A row at a time, which keeps the sum's rounding small. */
        ROLLED
        for (int row = 0; row < side; row++) {
            bundle row_total = 0;
            ROLLED
            for (int column = 0; column < side; column++) {
                const int2 point = side > 1 ? midpoint(centre, 8 * row + column) : centre;
                const long r2 = radius_squared(point);
                if (in_band(r2, band))
                    row_total += densities(&system, &table, breaks, images_of(point, first), r2);
            }
            total += row_total / (side * side);
        }
    }
    const cplx cells = images_of(centre / 16, first);
    ROLLED
    for (int i = 0; i < BUNDLE; i++) {
        const int2 cell = (int2)((int)MEMBER(cells, i), (int)MEMBER(cells, BUNDLE + i)),
                   place = cell + size / 2;
        if (image_number(cell) != first + i || max(place.x, place.y) == size)
            continue;
        __global real *own = variance + ((size_t)cascade * size + place.y) * size + place.x;
        *own = MEMBER(total, i) + (is_first ? 0 : *own);
    }
}
