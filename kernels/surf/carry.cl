/* Semi-Lagrangian advection of the foam and the two material maps. */

/* From a cell to where its water was `time` ago, in metres, by the midpoint rule. */
INLINE real2 trace_back(const surf *s, int2 cell, real2 velocity, real time)
{
    const stencil midway = stencil_at(s, cell, -time / 2 * velocity / cell_size(s));
    return -time * sample_velocity(s, midway);
}

INLINE void store_map(const surf *s, int map, int at, real2 offset, real turn)
{
    cell_plane(s, SURF_CARRIED + map)[at] = offset.x;
    cell_plane(s, SURF_CARRIED + map + 1)[at] = offset.y;
    cell_plane(s, SURF_CARRIED + map + 2)[at] = turn;
}

kernel void surf_carry(SURF_ARGS)
{
    const surf s = THE_SURF;
    const int2 cell = (int2)(get_global_id(0), get_global_id(1));
    const int at = cell.y * grid.nx + cell.x;
    if (cell.x >= grid.nx || !IS_DUE)
        return;

    const real2 velocity =
        (real2)(cell_plane(&s, SURF_VELOCITY_X)[at], cell_plane(&s, SURF_VELOCITY_Y)[at]);
    const real rotation = cell_plane(&s, SURF_ROTATION)[at];
    real carried[SURF_MAP_WEIGHT];
    real2 shift = 0;
    if (velocity.x == 0 && velocity.y == 0) {
        UNROLL
        for (int plane = 0; plane < SURF_MAP_WEIGHT; plane++)
            carried[plane] = cell_plane(&s, plane)[at];
    } else {
        shift = trace_back(&s, cell, velocity, step.dt);
        const stencil origin = stencil_at(&s, cell, shift / cell_size(&s));
        UNROLL
        for (int plane = 0; plane < SURF_MAP_WEIGHT; plane++)
            carried[plane] = sample_cells(&s, plane, origin);
    }

    UNROLL
    for (int stage = 0; stage < SURF_MAP_A; stage++)
        cell_plane(&s, SURF_CARRIED + stage)[at] = carried[stage];
    UNROLL
    for (int which = 0; which < 2; which++) {
        const int map = which ? SURF_MAP_B : SURF_MAP_A;
        const real age = step.map_age[which];
        if (age < 0)
            store_map(&s, map, at, (real2)(carried[map], carried[map + 1]) + shift,
                      carried[map + 2] + step.dt * rotation);
        else
            store_map(&s, map, at, trace_back(&s, cell, velocity, age), age * rotation);
    }
}
