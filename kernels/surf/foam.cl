/* What follows advection in each cell: the foam's source and stages, the maps' weights, the sand.
 */
#include "surf/grid.cl"

#define LANDING_REACH REAL(1.55) /* of the tip, in heights */

INLINE real shed_by_lane(const surf *s, int index, real position)
{
    real sum = 0;
    for (int front = index * SURF_SLOTS; front < (index + 1) * SURF_SLOTS; front++) {
        const real phase = front_plane(s, FRONT_PHASE)[front];
        if (phase <= REAL(0.7))
            continue;
        const real height = front_plane(s, FRONT_HEIGHT)[front];
        const real splash = 1 - smooth_step(REAL(0.8), REAL(1.0), phase);
        const real ahead = s->grid.landward * (position - front_plane(s, FRONT_POSITION)[front]);
        const real off = ahead - LANDING_REACH * height * splash;
        const real width = max(height + REAL(0.3), LANE_AXES(s, cell_size(s)).x);
        if (fabs(off) >= width)
            continue;
        const real ratio = front_ratio(height, front_plane(s, FRONT_DEPTH)[front]);
        const real bump = 1 - off * off / (width * width);
        sum += smooth_step(REAL(0.7), REAL(0.8), phase) *
               max(splash, smooth_step(REAL(0.15), REAL(0.6), ratio)) * bump * bump;
    }
    return s->constants.whitewater * sum;
}

INLINE real foam_source(const surf *s, int2 cell, real depth, real divergence)
{
    const int2 place = LANE_AXES(s, cell);
    const real position = LANE_AXES(s, first_centre(s)).x + place.x * LANE_AXES(s, cell_size(s)).x;
    const lane_place between = spread_over(place.y, LANE_AXES(s, cell_counts(s)).y, s->grid.lanes);
    const real shed =
        mix(shed_by_lane(s, max(between.row, 0), position),
            shed_by_lane(s, min(between.row + 1, s->grid.lanes - 1), position), between.fraction);
    const real shallowness = 1 - smooth_step(REAL(0.1), REAL(0.3), depth);
    return shed + s->constants.swash * max(-divergence - REAL(0.5), (real)0) * shallowness;
}

/* Of the two components of a map's offset, between neighbours that many cells back and on. */
INLINE real2 map_difference(const surf *s, int map, int at, int back, int on, int stride, real size)
{
    global const real *x = cell_plane(s, SURF_CARRIED + map) + at;
    global const real *y = cell_plane(s, SURF_CARRIED + map + 1) + at;
    return (real2)(x[on * stride] - x[-back * stride], y[on * stride] - y[-back * stride]) *
           (1 / (max(back + on, 1) * size));
}

/* Along x, and then along y. */
INLINE real4 map_gradient(const surf *s, int map, int2 cell, int at)
{
    return (
        real4)(map_difference(s, map, at, cell.x > 0, cell.x < s->grid.nx - 1, 1, s->constants.dx),
               map_difference(s, map, at, cell.y > 0, cell.y < s->grid.ny - 1, s->grid.nx,
                              s->constants.dy));
}

/* The largest singular value is the sum of the matrix's conformal and anticonformal parts. */
INLINE real map_freshness(real4 gradient)
{
    const real2 x = gradient.lo, y = gradient.hi;
    /* The stretch is at most 1 + the offset's Frobenius norm, which spares most cells the roots. */
    if (x.x * x.x + x.y * x.y + y.x * y.x + y.y * y.y <= REAL(2.25))
        return 1;
    const real2 turning = (real2)(2 + x.x + y.y, x.y - y.x),
                shearing = (real2)(x.x - y.y, x.y + y.x);
    const real stretch = (sqrt(dot(turning, turning)) + sqrt(dot(shearing, shearing))) / 2;
    return 1 - REAL(0.99) * smooth_step(REAL(2.5), REAL(4.0), stretch);
}

kernel void surf_foam(SURF_ARGS, global uchar *resting)
{
    const surf s = THE_SURF;
    const int2 cell = (int2)(get_global_id(0), get_global_id(1));
    const int at = cell.y * grid.nx + cell.x;
    if (cell.x >= grid.nx || !IS_DUE)
        return;

    const bool rests = resting[at];
    const real4 of_a = map_gradient(&s, SURF_MAP_A, cell, at),
                of_b = map_gradient(&s, SURF_MAP_B, cell, at);
    const real a = step.map_share * map_freshness(of_a);
    const real b = (1 - step.map_share) * map_freshness(of_b);
    cell_plane(&s, SURF_MAP_WEIGHT)[at] = min(a / (a + b), (real)1); /* GPUs divide loosely */
    if (rests)
        return;

    const real depth = water_plane(&s, DEPTH)[cell.y * grid.pitch + cell.x];
    const bool is_wet = depth > WET_DEPTH;
    const real divergence = cell_plane(&s, SURF_DIVERGENCE)[at];
    const real moisture = cell_plane(&s, SURF_SAND_MOISTURE)[at],
               film = cell_plane(&s, SURF_SAND_FILM)[at];
    real carried[SURF_MAP_WEIGHT];
    bool is_bare = !is_wet && moisture == 0 && film == 0;
    UNROLL
    for (int plane = 0; plane < SURF_MAP_WEIGHT; plane++) {
        carried[plane] = cell_plane(&s, SURF_CARRIED + plane)[at];
        is_bare &= carried[plane] == 0;
    }
    if (is_bare)
        resting[at] = 1;
    const real source = is_wet ? foam_source(&s, cell, depth, divergence) : 0;

    UNROLL
    for (int stage = 0; stage < SURF_MAP_A; stage++)
        cell_plane(&s, stage)[at] =
            carried[stage] +
            (step.foam_change[stage][0] * carried[0] + step.foam_change[stage][1] * carried[1] +
             step.foam_change[stage][2] * carried[2] + step.foam_change[stage][3] * source);
    UNROLL
    for (int plane = SURF_MAP_A; plane < SURF_MAP_WEIGHT; plane++)
        cell_plane(&s, plane)[at] = carried[plane];
    cell_plane(&s, SURF_FOAM_SOURCE)[at] = source;
    cell_plane(&s, SURF_SAND_MOISTURE)[at] =
        is_wet ? moisture + (1 - moisture) * step.soak : moisture - moisture * step.dry;
    cell_plane(&s, SURF_SAND_FILM)[at] = is_wet ? 1 : film - film * step.drain;
}
