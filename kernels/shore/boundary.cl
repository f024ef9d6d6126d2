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

/* Imposes the incoming invariant un + 2c and keeps the outgoing one. Written as a change to the
 * edge cell, so that still water is copied exactly. `incident` is the level and the flow. */
INLINE edge_state open_ghost(edge_state inner, real bed, real2 incident, bool sets_flow)
{
    const real still_depth = max(REAL(0.0), -bed);
    const real c0 = sqrt(GRAVITY * still_depth), c = sqrt(GRAVITY * inner.h);
    const real delta =
        (2 * (c0 - c) + 2 * c0 * depth_ratio(incident.x, still_depth) - inner.un) / 4;
    edge_state ghost;
    ghost.h = c + delta > 0 ? max(REAL(0.0), inner.h + delta * (2 * c + delta) / GRAVITY) : 0;
    ghost.un = inner.un + 2 * delta;
    ghost.ut = sets_flow ? c0 * depth_ratio(incident.y, still_depth) : inner.ut;
    if (ghost.h <= DRY_DEPTH)
        ghost.un = ghost.ut = 0;
    return ghost;
}

INLINE real series_level(global const long *all_times, global const real *all_levels, int side,
                         int along, long time)
{
    const series_entry series = ((global const series_entry *)all_times)[side];
    global const long *times = all_times + series.first_time;
    int early = 0, late = series.count - 1;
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
