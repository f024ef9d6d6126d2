#include "reference/surf/inverse.h"

enum { TIP_KNOT = 6, WALL_KNOT = 8, LANDING_BISECTIONS = 8 };

static double x_at_knot(const ref_section *section, int knot)
{
    return ref_section_at(section, ob_surf_knots.u[knot]).at.x;
}

static double nearest_between(double x, double a, double b)
{
    return ref_clamp(x, fmin(a, b), fmax(a, b));
}

double ref_section_invert(const ref_section *section, ob_surf_branch branch, double x, int steps)
{
    static const int end_knots[] = {0, TIP_KNOT, WALL_KNOT, OB_SURF_KNOTS - 1};
    const int last = end_knots[branch + 1];
    int knot = end_knots[branch];
    x = nearest_between(x, x_at_knot(section, knot), x_at_knot(section, last));
    while (knot + 1 < last &&
           nearest_between(x, x_at_knot(section, knot), x_at_knot(section, knot + 1)) != x)
        knot++;

    double low = ob_surf_knots.u[knot], high = ob_surf_knots.u[knot + 1];
    const double first = x_at_knot(section, knot), rise = x_at_knot(section, knot + 1) - first;
    double u = rise == 0 ? low : ref_mix(low, high, (x - first) / rise);
    for (int step = 0; step < steps; step++) {
        const ref_curve_point here = ref_section_at(section, u);
        const double excess = here.at.x - x;
        if (excess == 0)
            break;
        *(excess * rise > 0 ? &high : &low) = u;
        const double next = u - excess / here.rate.x;
        u = next >= low && next <= high ? next : (low + high) / 2;
    }
    return u;
}

double ref_section_landing(const ref_section *section)
{
    const double tip = x_at_knot(section, TIP_KNOT);
    double low = REF_U_WALL, high = 1;
    for (int step = 0; step < LANDING_BISECTIONS; step++) {
        const double middle = (low + high) / 2;
        *(ref_section_at(section, middle).at.x < tip ? &low : &high) = middle;
    }
    return (low + high) / 2;
}

ref_vec3 ref_breaker_point(const ref_breaker *breaker, double u)
{
    const ref_section section = ref_section_of(breaker->phase);
    const ref_point at = ref_section_at(&section, ref_clamp(u, 0, 1)).at;
    return ref_along(breaker->foot, (ref_vec3){at.x, 0, at.y}, breaker->height);
}

ref_vec3 ref_breaker_normal(const ref_breaker *before, const ref_breaker *breaker,
                            const ref_breaker *after, double u)
{
    const double step = 1.0 / 256;
    const ref_vec3 across =
        ref_sub(ref_breaker_point(breaker, u + step), ref_breaker_point(breaker, u - step));
    const ref_vec3 along = ref_sub(ref_breaker_point(after, u), ref_breaker_point(before, u));
    return ref_unit(ref_cross(across, along));
}
