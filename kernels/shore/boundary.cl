/* The state beyond an open side, and the table of levels that may come in through it. */
#include "shore/grid.cl"

/* un points into the grid and ut along the side. */
typedef struct {
    real h, un, ut;
} edge_state;

INLINE real depth_ratio(real level, real still_depth)
{
    return still_depth > 0 ? clamp(level / still_depth, REAL(-1.0), REAL(1.0)) : 0;
}

/* Imposes the incoming invariant un + 2c of the water beyond and keeps the outgoing one. Written as
 * a change to the edge cell, so that still water is copied exactly. */
INLINE edge_state open_ghost(edge_state inner, real outer_c, real outer_un)
{
    const real c = sqrt(GRAVITY * inner.h);
    const real delta = (2 * (outer_c - c) + outer_un - inner.un) / 4;
    inner.h = c + delta > 0 ? max(REAL(0.0), inner.h + delta * (2 * c + delta) / GRAVITY) : 0;
    inner.un += 2 * delta;
    return inner;
}

INLINE edge_state tide_ghost(edge_state inner, real depth)
{
    const real c = sqrt(GRAVITY * depth);
    inner.un = min(inner.un + 2 * (c - sqrt(GRAVITY * inner.h)), c);
    inner.h = depth;
    return inner;
}

/* `incident` is a level and a flow along the side, or a free side's depth and inflow. */
INLINE edge_state ghost_state(int kind, edge_state inner, real bed, real2 incident)
{
    const real still_depth = max(REAL(0.0), -bed), c0 = sqrt(GRAVITY * still_depth);
    edge_state ghost;
    if (kind == TIDE)
        ghost = tide_ghost(inner, max(REAL(0.0), incident.x - bed));
    else if (kind == FREE)
        ghost = open_ghost(inner, sqrt(GRAVITY * incident.x), incident.y);
    else
        ghost = open_ghost(inner, c0, 2 * c0 * depth_ratio(incident.x, still_depth));
    if (kind == GROUPS)
        ghost.ut = c0 * depth_ratio(incident.y, still_depth);
    if (IS_DRY(ghost.h, bed))
        ghost.un = ghost.ut = 0;
    return ghost;
}

INLINE real series_level(global const long *all_times, global const real *all_levels, int side,
                         int along, long time, bool holds_ends)
{
    const series_entry series = ((global const series_entry *)all_times)[side];
    global const long *times = all_times + series.first_time;
    int early = 0, late = series.count - 1;
    if (holds_ends)
        time = clamp(time, times[early], times[late]);
    if (time < times[early] || time > times[late])
        return 0;
    while (late - early > 1) {
        const int middle = early + (late - early) / 2;
        if (times[middle] <= time)
            early = middle;
        else
            late = middle;
    }
    global const real *levels = all_levels + series.first_level + (series.columns > 1 ? along : 0);
    return mix(levels[early * series.columns], levels[late * series.columns],
               (real)(time - times[early]) / (real)(times[late] - times[early]));
}
