/* The combined surface on a window. WANTED has a bit for each field to store, and the compiler
 * drops the sums that none of them needs. */
#include "sea/surface/layout.h"
#include "surface/interpolate.cl"
#include "surface/shape.cl"

#define WANTS(field) (WANTED >> (field)&1)

INLINE void store_wanted(__global real *samples, size_t count, int field, real value)
{
    if (WANTS(field))
        samples[popcount(WANTED & ((1 << field) - 1)) * count] = value;
}

INLINE real difference(__global const stored *map, const stencil *taps, int2 direction)
{
    const stencil ahead = {taps->cell + direction, taps->along_x, taps->along_y};
    const stencil behind = {taps->cell - direction, taps->along_x, taps->along_y};
    return interpolate(map, &ahead) - interpolate(map, &behind);
}

/* (Axx, Ayy, Axy, Ayx) times 2 dx. */
INLINE real4 central_differences(__global const stored *frame, int cascade, const stencil *taps)
{
    __global const stored *x = map_of(frame, cascade, DISP_X), *y = map_of(frame, cascade, DISP_Y);
    const int2 east = (int2)(1, 0), north = (int2)(0, 1);
    return (real4)(difference(x, taps, east), difference(y, taps, north),
                   difference(x, taps, north), difference(y, taps, east));
}

/* `rising` is the frame of the sea's time derivative. `out` is [wanted field][row][column]. */
__kernel void combine_window(__global const stored *frame, __global const stored *rising,
                             __global const ulong4 *grid, __global const real *cells_per_metre,
                             __global real *out, int columns)
{
    const int column = get_global_id(0), row = get_global_id(1);
    if (column >= columns)
        return;
    real sum[LINEAR_FIELDS] = {0}, velocity = 0;
    real4 a = 0;
    for (int cascade = 0; cascade < CASCADES; cascade++) {
        stencil taps;
        place_on_window(&taps, grid[cascade], column, row);
        UNROLL
        for (int field = 0; field < LINEAR_FIELDS; field++)
            sum[field] += interpolate(map_of(frame, cascade, field), &taps);
        if (WANTS(SURFACE_VELOCITY_Z))
            velocity += interpolate(map_of(rising, cascade, HEIGHT), &taps);
        if (WANTS(SURFACE_JACOBIAN_FD))
            a += central_differences(frame, cascade, &taps) * (cells_per_metre[cascade] / 2);
    }
    const real xx = sum[DISP_XX], yy = sum[DISP_YY], xy = sum[DISP_XY];
    const real3 normal = unit_normal(sum[SLOPE_X], sum[SLOPE_Y], xx, yy, xy);

    const size_t count = columns * get_global_size(1);
    out += (size_t)row * columns + column;
    store_wanted(out, count, SURFACE_HEIGHT, sum[HEIGHT]);
    store_wanted(out, count, SURFACE_DISP_X, sum[DISP_X]);
    store_wanted(out, count, SURFACE_DISP_Y, sum[DISP_Y]);
    store_wanted(out, count, SURFACE_NORMAL_X, normal.x);
    store_wanted(out, count, SURFACE_NORMAL_Y, normal.y);
    store_wanted(out, count, SURFACE_NORMAL_Z, normal.z);
    store_wanted(out, count, SURFACE_JACOBIAN, 1 + jacobian_excess(xx, yy, xy, xy));
    store_wanted(out, count, SURFACE_MIN_STRETCH, 1 + min_stretch_excess(xx, yy, xy));
    store_wanted(out, count, SURFACE_VELOCITY_Z, velocity);
    store_wanted(out, count, SURFACE_JACOBIAN_FD, 1 + jacobian_excess(a.x, a.y, a.z, a.w));
}
