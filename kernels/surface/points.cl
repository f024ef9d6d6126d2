/* Point queries: the surface above world positions.
 *
 * Scattered positions pay for every load and every 32-byte sector that they touch, so a first pass
 * rearranges the frame. A `texel` is a sample's eight linear fields. A `run` is D at all the taps
 * along x of a cell, side by side: one sector a row, where planar maps would take four or more.
 * Needs ITERATIONS. */
#include "sea/surface/layout.h"
#include "surface/interpolate.cl"
#include "surface/shape.cl"

enum { PAIRS_IN_RUN = (END_TAP - FIRST_TAP) / 2 };

__kernel void interleave_frame(__global const stored *frame, __global real8 *texels,
                               __global real4 *runs)
{
    const int sample = get_global_id(0), cascade = get_global_id(1);
    const size_t texel = (size_t)cascade * N * N + sample;
    real fields[LINEAR_FIELDS];
    UNROLL
    for (int field = 0; field < LINEAR_FIELDS; field++)
        fields[field] = LOAD(map_of(frame, cascade, field) + sample);
    texels[texel] = vload8(0, fields);

    const int cell = sample & (N - 1);
    const real4 x = row_taps(map_of(frame, cascade, DISP_X) + (sample - cell), cell);
    const real4 y = row_taps(map_of(frame, cascade, DISP_Y) + (sample - cell), cell);
#if BILINEAR
    runs[texel] = (real4)(x.s1, y.s1, x.s2, y.s2);
#else
    runs[2 * texel] = (real4)(x.s0, y.s0, x.s1, y.s1);
    runs[2 * texel + 1] = (real4)(x.s2, y.s2, x.s3, y.s3);
#endif
}

/* A coordinate is the bits of a double, m 2^e metres with a whole m. `powers` holds the fraction
 * of 2^e/L to 128 bits for every e, so m times that is fmod(x, L)/L to 64 bits. */
INLINE ulong tile_fraction(ulong coordinate, __global const ulong2 *powers)
{
    const ulong2 power = powers[(coordinate >> 52) & (EXPONENTS - 1)];
    const ulong mantissa = (coordinate & ((1UL << 52) - 1)) | (1UL << 52);
    const ulong fraction = mantissa * power.y + mul_hi(mantissa, power.x);
    return coordinate >> 63 ? -fraction : fraction;
}

INLINE real2 interpolate_runs(__global const real4 *runs, const stencil *taps)
{
    real4 sums[PAIRS_IN_RUN] = {0};
    UNROLL
    for (int tap = FIRST_TAP; tap < END_TAP; tap++) {
        const int run = tap_index(taps->cell.y, tap) * N + (taps->cell.x & (N - 1));
        UNROLL
        for (int pair = 0; pair < PAIRS_IN_RUN; pair++)
            sums[pair] += tap_weight(taps->along_y, tap) * runs[run * PAIRS_IN_RUN + pair];
    }
    real2 sum = 0;
    UNROLL
    for (int pair = 0; pair < PAIRS_IN_RUN; pair++)
        sum += tap_weight(taps->along_x, FIRST_TAP + 2 * pair) * sums[pair].lo +
               tap_weight(taps->along_x, FIRST_TAP + 2 * pair + 1) * sums[pair].hi;
    return sum;
}

INLINE real8 interpolate_texels(__global const real8 *texels, const stencil *taps)
{
    real8 sum = 0;
    UNROLL
    for (int j = FIRST_TAP; j < END_TAP; j++) {
        __global const real8 *row = texels + tap_index(taps->cell.y, j) * N;
        real8 along = 0;
        UNROLL
        for (int i = FIRST_TAP; i < END_TAP; i++)
            along += tap_weight(taps->along_x, i) * row[tap_index(taps->cell.x, i)];
        sum += tap_weight(taps->along_y, j) * along;
    }
    return sum;
}

INLINE void place_beside(stencil *taps, int2 cell, real2 fraction, real2 cells)
{
    const real2 u = fraction + cells, whole = floor(u);
    place_stencil(taps, cell + (convert_int2_sat(whole) & (N - 1)), u - whole);
}

/* How the surface is stretched along a step over which D changed by `change`, less 1. */
INLINE real stretch_excess(real2 step, real2 change, real short_step)
{
    return (change.x * step.x + change.y * step.y) /
           (step.x * step.x + step.y * step.y + short_step * short_step);
}

/* `out` is [field][query]. `rates` is the frame of the sea's time derivative, if it has one. */
__kernel void query_points(__global const ulong2 *restrict positions,
                           __global const ulong2 *restrict powers,
                           __global const real *restrict cells_per_metre,
                           __global const real8 *restrict texels,
                           __global const real4 *restrict runs, __global real *restrict out,
                           __global const stored *rates, int has_rates, int count, real short_step)
{
    const size_t query = get_global_id(0);
    if (query >= count)
        return;
    const ulong2 position = positions[query];
    int2 cells[CASCADES];
    real2 fractions[CASCADES];
    UNROLL
    for (int c = 0; c < CASCADES; c++) {
        const ulong2 at = (ulong2)(tile_fraction(position.x, powers + c * EXPONENTS),
                                   tile_fraction(position.y, powers + c * EXPONENTS));
        cells[c] = cell_in_tile(at);
        fractions[c] = fraction_in_cell(at);
    }

    /* The offset is minus the D before it, so D's change over a step is the new D plus it. */
    real2 offset = 0, step = 0;
    real least = INFINITY;
    for (int i = 0; i < ITERATIONS; i++) {
        real2 displacement = 0;
        UNROLL
        for (int c = 0; c < CASCADES; c++) {
            stencil taps;
            place_beside(&taps, cells[c], fractions[c], offset * cells_per_metre[c]);
            displacement += interpolate_runs(runs + (size_t)c * N * N * PAIRS_IN_RUN, &taps);
        }
        if (i > 0)
            least = fmin(least, stretch_excess(step, displacement + offset, short_step));
        step = -displacement - offset;
        offset = -displacement;
    }

    real8 sums = 0;
    UNROLL
    for (int c = 0; c < CASCADES; c++) {
        stencil taps;
        place_beside(&taps, cells[c], fractions[c], offset * cells_per_metre[c]);
        sums += interpolate_texels(texels + (size_t)c * N * N, &taps);
    }
    real sum[LINEAR_FIELDS];
    vstore8(sums, 0, sum);
    const real2 displacement = (real2)(sum[DISP_X], sum[DISP_Y]);
    if (ITERATIONS > 0)
        least = fmin(least, stretch_excess(step, displacement + offset, short_step));
    const real xx = sum[DISP_XX], yy = sum[DISP_YY], xy = sum[DISP_XY];
    const real3 normal = unit_normal(sum[SLOPE_X], sum[SLOPE_Y], xx, yy, xy);
    const real at_end = min_stretch_excess(xx, yy, xy);

    const size_t plane = count;
    out[QUERY_HEIGHT * plane + query] = sum[HEIGHT];
    out[QUERY_NORMAL_X * plane + query] = normal.x;
    out[QUERY_NORMAL_Y * plane + query] = normal.y;
    out[QUERY_NORMAL_Z * plane + query] = normal.z;
    out[QUERY_MIN_STRETCH * plane + query] = 1 + (least < at_end ? least : at_end);
    if (!has_rates)
        return;

    real3 velocity = 0;
    UNROLL
    for (int c = 0; c < CASCADES; c++) {
        stencil taps;
        place_beside(&taps, cells[c], fractions[c], offset * cells_per_metre[c]);
        velocity += (real3)(interpolate(map_of(rates, c, DISP_X), &taps),
                            interpolate(map_of(rates, c, DISP_Y), &taps),
                            interpolate(map_of(rates, c, HEIGHT), &taps));
    }
    out[QUERY_VELOCITY_X * plane + query] = velocity.x;
    out[QUERY_VELOCITY_Y * plane + query] = velocity.y;
    out[QUERY_VELOCITY_Z * plane + query] = velocity.z;
}
