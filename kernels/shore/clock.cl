/* The first dispatch of a step: its length, and all that the sides of the grids need for it. */
#include "shore/boundary.cl"
#include "shore/groups.cl"
#include "shore/nest.cl"

#define SOAK_TIME REAL(0.5)
#define DRYING_TIME REAL(85.0)

INLINE long allowed_step(global const device_clock *clock, step_rules rules, real courant)
{
    const real rate =
        max((real)as_float(clock->rate[0]), (real)as_float(clock->rate[1]) / rules.child_steps);
    return rate * (rules.max_step * TICK) > courant
               ? min(rules.max_step, (long)(courant / rate / TICK))
               : rules.max_step;
}

INLINE void announce_step(global device_clock *clock, step_rules rules, long allowed, long step)
{
    clock->allowed = allowed;
    clock->step = step;
    const long measured = clock->time + step - rules.hs_from;
    clock->factors.hs_share = measured > 0 ? (real)min(step, measured) / (real)measured : 0;
    for (int grid = 0; grid < 2; grid++) {
        const real dt = step * TICK / (grid ? rules.child_steps : 1);
        clock->factors.dt[grid] = dt;
        clock->factors.soak[grid] = rules.wetness_moves ? -expm1(-dt / SOAK_TIME) : 0;
        clock->factors.dry[grid] = rules.wetness_moves ? -expm1(-dt / DRYING_TIME) : 0;
    }
}

/* Work-items run along the sides. Layers 0 to 5 find the incident waves, a family and an end of
 * the step each, which keeps this dispatch short; layers 6 and 7 keep the parent under the rim.
 * Every work-item derives the same step, and none changes what it is derived from. */
kernel void begin_step(long time, long earliest, global device_clock *clock, step_rules rules,
                       real courant, global const real *cells, grid_layout parent,
                       grid_constants constants, global edge *edges, global const long *times,
                       global const real *levels, global edge *child_edges, int child_edge_count)
{
    const int index = get_global_id(0), layer = get_global_id(1);
    const long allowed = allowed_step(clock, rules, courant);
    long step = rules.is_forced ? time : clamp(time - clock->time, 0L, allowed);
    if (min(clock->unstable[0], clock->unstable[1]) != UINT_MAX || clock->time < earliest)
        step = 0;
    if (index == 0 && layer == 0)
        announce_step(clock, rules, allowed, step);
    if (step == 0)
        return;

    const int ring = layer - 2 * FAMILY_COUNT;
    if (ring >= 0 && index < child_edge_count)
        child_edges[index].before[ring] =
            sample_around(cells, parent, &child_edges[index].place[ring]);
    if (ring >= 0 || index >= first_edge(parent, SIDE_COUNT))
        return;

    const int side = (index >= first_edge(parent, EAST)) + (index >= first_edge(parent, SOUTH)) +
                     (index >= first_edge(parent, NORTH));
    const int along = index - first_edge(parent, side), end = layer & 1, family = layer >> 1;
    const long when = clock->time + end * step;
    const int kind = boundary_kind(parent, side);
    global edge *at = edges + index;
    global real *incident = at->incident[end][family];
    if (kind == GROUPS) {
        const real y = side <= EAST ? constants.y0 + along * constants.dy
                                    : constants.x0 + along * constants.dx;
        vstore2(family_waves(rules.seed, family, y, when), 0, incident);
    } else if ((kind == SERIES || kind == TIDE) && family == 0) {
        incident[0] = series_level(times, levels, side, along, when, kind == TIDE);
    } else if (kind == FREE && family == 0) {
        incident[0] = at->first_depth;
        incident[1] = at->first_inflow / (1 + clock->time * TICK * at->slowing);
    }
}
