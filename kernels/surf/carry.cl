/* Semi-Lagrangian advection of the foam and the two material maps. */
#include "surf/grid.cl"

kernel void surf_carry(SURF_ARGS, global const uchar *resting)
{
    const surf s = THE_SURF;
    const int2 cell = (int2)(get_global_id(0), get_global_id(1));
    const int at = cell.y * grid.nx + cell.x;
    if (cell.x >= grid.nx || !IS_DUE || resting[at])
        return;

    const real2 velocity =
        (real2)(cell_plane(&s, SURF_VELOCITY_X)[at], cell_plane(&s, SURF_VELOCITY_Y)[at]);
    const real rotation = cell_plane(&s, SURF_ROTATION)[at];
    real carried[SURF_MAP_WEIGHT];
    real2 shift = 0; /* to where the water was, by the midpoint rule */
    if (velocity.x == 0 && velocity.y == 0) {
        UNROLL
        for (int plane = 0; plane < SURF_MAP_WEIGHT; plane++)
            carried[plane] = cell_plane(&s, plane)[at];
    } else {
        const stencil midway = stencil_at(&s, cell, -step.dt / 2 * velocity / cell_size(&s));
        shift = -step.dt * sample_velocity(&s, midway);
        const stencil origin = stencil_at(&s, cell, shift / cell_size(&s));
        UNROLL
        for (int plane = 0; plane < SURF_MAP_WEIGHT; plane++)
            carried[plane] = sample_cells(&s, plane, origin);
    }

    UNROLL
    for (int which = 0; which < 2; which++) {
        real *map = carried + (which ? SURF_MAP_B : SURF_MAP_A);
        const bool resets = step.map_resets[which] != 0;
        map[0] = resets ? 0 : map[0] + shift.x;
        map[1] = resets ? 0 : map[1] + shift.y;
        map[2] = resets ? 0 : map[2] + step.dt * rotation;
    }
    UNROLL
    for (int plane = 0; plane < SURF_MAP_WEIGHT; plane++)
        cell_plane(&s, SURF_CARRIED + plane)[at] = carried[plane];
}
