#include "reference/shore/flux.h"

#include "reference/shore/grid.h"

#include <math.h>

/* Unlike fmin and fmax, these compile to one instruction. */
static double lesser(double a, double b)
{
    return a < b ? a : b;
}

static double greater(double a, double b)
{
    return a > b ? a : b;
}

static double minmod(double a, double b)
{
    return a * b <= 0 ? 0 : copysign(lesser(fabs(a), fabs(b)), a);
}

static inline double half_slope(ob_shore_limiter limiter, double west, double cell, double east)
{
    const double a = cell - west, b = east - cell;
    return (limiter == OB_SHORE_MC ? minmod(2 * minmod(a, b), (a + b) / 2) : minmod(a, b)) / 2;
}

/* Where separate slopes of depth and level would imply sills that are not there, or would speed up
 * a sheet that slides down a slope. */
static bool is_thin(const ref_water cells[3], const double beds[3])
{
    const double unevenness = 2 * fabs(beds[2] - 2 * beds[1] + beds[0]);
    const double sliding = lesser(fabs(beds[2] - beds[0]), fabs(cells[2].level - cells[0].level));
    return ref_is_dry(cells[1].depth, beds[1]) || cells[1].depth < greater(unevenness, sliding);
}

ref_faces ref_flux_faces(const ob_shore_params *params, const ref_water cells[3],
                         const double beds[3])
{
    const ref_water west = cells[0], cell = cells[1], east = cells[2];
    if (params->order == 1)
        return (ref_faces){.west = cell, .east = cell};
    double depth = half_slope(params->limiter, west.depth, cell.depth, east.depth);
    double level = half_slope(params->limiter, west.level, cell.level, east.level);
    if (is_thin(cells, beds)) {
        depth = half_slope(OB_SHORE_MINMOD, west.depth, cell.depth, east.depth);
        level = minmod(level, depth + half_slope(OB_SHORE_MINMOD, beds[0], beds[1], beds[2]));
    }
    /* Under MC the edge of a pool on steep ground gains energy. */
    const double rise = fabs(beds[2] - beds[0]);
    const ob_shore_limiter of_flow =
        rise / 16 < cell.depth && cell.depth < rise ? OB_SHORE_MINMOD : params->limiter;
    const double normal = half_slope(of_flow, west.normal, cell.normal, east.normal);
    const double along = half_slope(of_flow, west.along, cell.along, east.along);
    return (ref_faces){
        .west = {cell.depth - depth, cell.level - level, cell.normal - normal, cell.along - along},
        .east = {cell.depth + depth, cell.level + level, cell.normal + normal, cell.along + along},
    };
}

static ref_water parabola_face(ref_water behind, ref_water cell, ref_water ahead)
{
    return (ref_water){
        (5 * cell.depth + 2 * ahead.depth - behind.depth) / 6,
        (5 * cell.level + 2 * ahead.level - behind.level) / 6,
        (5 * cell.normal + 2 * ahead.normal - behind.normal) / 6,
        (5 * cell.along + 2 * ahead.along - behind.along) / 6,
    };
}

ref_faces ref_flux_smooth_faces(const ref_water cells[3])
{
    return (ref_faces){parabola_face(cells[2], cells[1], cells[0]),
                       parabola_face(cells[0], cells[1], cells[2]), true};
}

ref_flux ref_flux_hll(const ref_water *left, const ref_water *right, double hl, double hr,
                      ref_damping damping)
{
    const double g = OB_SHORE_GRAVITY;
    const double ul = left->normal, ur = right->normal, cl = sqrt(g * hl), cr = sqrt(g * hr);
    double slow = lesser(lesser(ul - cl, ur - cr), 0);
    double fast = greater(greater(ul + cl, ur + cr), 0);
    if (damping.is_two_way) {
        fast = greater(fast, -slow);
        slow = -fast;
    }
    if (fast == slow || (hl == 0 && hr == 0))
        return (ref_flux){0};

    const double vl = left->along, vr = right->along;
    const double of_left = fast / (fast - slow), of_right = -slow / (fast - slow);
    const double of_jump = damping.share * slow * of_left;
    return (ref_flux){
        .mass = of_left * hl * ul + of_right * hr * ur + of_jump * (hr - hl),
        .normal = of_left * (hl * ul * ul + g * hl * hl / 2) +
                  of_right * (hr * ur * ur + g * hr * hr / 2) + of_jump * (hr * ur - hl * ul),
        .along = of_left * hl * ul * vl + of_right * hr * ur * vr + of_jump * (hr * vr - hl * vl),
        .left_depth = hl,
        .right_depth = hr,
    };
}

ref_flux ref_flux_hydrostatic(const ref_water *left, const ref_water *right, ref_damping damping)
{
    const double hl = left->depth, hr = right->depth, drop = left->level - right->level;
    return ref_flux_hll(left, right, greater(0, lesser(hl, hr + drop)),
                        greater(0, lesser(hr, hl - drop)), damping);
}
