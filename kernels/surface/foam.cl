/* df/dt = q (1 - f) - f/tau, with q = R clamp((Jt - J)/Jw, 0, 1). */
#include "sea/surface/layout.h"
#include "surface/interpolate.cl"
#include "surface/shape.cl"

INLINE real foam_source(__global const stored *frame, __global const ulong4 *grid, foam_law law,
                        int column, int row)
{
    real xx = 0, yy = 0, xy = 0;
    for (int cascade = 0; cascade < CASCADES; cascade++) {
        stencil taps;
        place_on_window(&taps, grid[cascade], column, row);
        xx += interpolate(map_of(frame, cascade, DISP_XX), &taps);
        yy += interpolate(map_of(frame, cascade, DISP_YY), &taps);
        xy += interpolate(map_of(frame, cascade, DISP_XY), &taps);
    }
    /* Unlike clamp, these comparisons let a NaN through. */
    const real ramp = (law.threshold_excess - jacobian_excess(xx, yy, xy, xy)) / law.width;
    return law.rate * (ramp < 0 ? 0 : ramp > 1 ? 1 : ramp);
}

/* The frame is at the end of a step of that many ticks, and `sources` holds q at its start. A
 * step of no ticks starts again with no foam. */
__kernel void step_foam(long ticks, __global const stored *frame, __global const ulong4 *grid,
                        __global const foam_law *law, __global real *sources, __global real *covers,
                        int columns)
{
    const int column = get_global_id(0), row = get_global_id(1);
    if (column >= columns)
        return;
    const size_t sample = (size_t)row * columns + column;
    const real source = foam_source(frame, grid, *law, column, row);
    real cover = 0;
    if (ticks) {
        const real mean = (sources[sample] + source) / 2, r = mean + law->decay;
        cover = covers[sample];
        cover -= (mean / r - cover) * expm1(-r * (ticks * REAL(0x1p-20)));
    }
    sources[sample] = source;
    /* A device's division may round past 1. */
    covers[sample] = cover > 1 ? 1 : cover;
}
