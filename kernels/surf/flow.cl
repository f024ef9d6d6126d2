/* What the surf needs of the water in each cell: velocity, its gradient's parts, and the drop. */
#include "surf/grid.cl"

/* `otherwise` stands in for a dry cell. Here and below all is read before it is tested, so that a
 * GPU's loads overlap. */
INLINE real2 wet_velocity(const surf *s, int cell, real2 otherwise)
{
    const real h = water_plane(s, DEPTH)[cell];
    const real2 velocity =
        (real2)(water_plane(s, DISCHARGE_X)[cell], water_plane(s, DISCHARGE_Y)[cell]) /
        max(h, WET_DEPTH);
    return h > WET_DEPTH ? velocity : otherwise;
}

INLINE real drop_at(const surf *s, int2 place, int cell)
{
    global const real *h = water_plane(s, DEPTH) + cell, *z = water_plane(s, BED) + cell;
    const int here = LANE_AXES(s, place).x, last = LANE_AXES(s, cell_counts(s)).x - 1;
    const int stride = s->grid.lanes_run_north ? s->grid.pitch : 1;
    real sum = 0;
    for (int k = 1; k <= s->grid.window; k++) {
        const int behind = (clamp(here - s->grid.landward * k, 0, last) - here) * stride;
        const int ahead = (clamp(here + s->grid.landward * k, 0, last) - here) * stride;
        const real fall = (h[behind] + z[behind]) - (h[ahead] + z[ahead]);
        sum += h[behind] > WET_DEPTH ? fall : 0;
    }
    return sum / s->grid.window;
}

kernel void surf_flow(SURF_ARGS, global uchar *resting)
{
    const surf s = THE_SURF;
    const int i = get_global_id(0), j = get_global_id(1), cell = j * grid.pitch + i;
    if (i >= grid.nx || !IS_DUE)
        return;

    const int at = j * grid.nx + i;
    const bool is_wet = water_plane(&s, DEPTH)[cell] > WET_DEPTH;
    if (resting[at]) {
        if (!is_wet)
            return;
        resting[at] = 0;
    }

    real2 velocity = 0, along_x = 0, along_y = 0;
    real drop = 0;
    if (is_wet) {
        velocity = wet_velocity(&s, cell, 0);
        along_x = (wet_velocity(&s, cell + (i < grid.nx - 1), velocity) -
                   wet_velocity(&s, cell - (i > 0), velocity)) /
                  (2 * constants.dx);
        along_y = (wet_velocity(&s, cell + (j < grid.ny - 1) * grid.pitch, velocity) -
                   wet_velocity(&s, cell - (j > 0) * grid.pitch, velocity)) /
                  (2 * constants.dy);
        drop = drop_at(&s, (int2)(i, j), cell);
    }
    const real curl = along_x.y - along_y.x;
    const real2 strain = (real2)(along_x.x - along_y.y, along_y.x + along_x.y);
    const real spin = curl * curl - (strain.x * strain.x + strain.y * strain.y);

    cell_plane(&s, SURF_VELOCITY_X)[at] = velocity.x;
    cell_plane(&s, SURF_VELOCITY_Y)[at] = velocity.y;
    cell_plane(&s, SURF_DIVERGENCE)[at] = along_x.x + along_y.y;
    cell_plane(&s, SURF_ROTATION)[at] = spin > 0 ? copysign(sqrt(spin), curl) / 2 : 0;
    cell_plane(&s, SURF_STRAIN_1)[at] = strain.x;
    cell_plane(&s, SURF_STRAIN_2)[at] = strain.y;
    cell_plane(&s, SURF_DROP)[at] = drop;
}
