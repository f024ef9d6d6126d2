#include "reference/surf/section.h"

#include "reference/scalar.h"
#include "reference/surf/hermite.h"

enum { MAX_CONTROLS = 6 };

#define KAPPA (4 * (M_SQRT2 - 1) / 3)
#define NOSE_SPAN (REF_U_TIP - REF_U_CREST)
#define ARCH_SPAN (REF_U_WALL - REF_U_TIP)
#define LANDING_SPAN (REF_U_FLOOR - REF_U_WALL)

ref_section ref_section_of(double phase)
{
    const double *phases = ob_surf_knots.phase;
    int pose = 0;
    while (pose < OB_SURF_KNOT_ROWS - 2 && phase >= phases[pose + 1])
        pose++;
    const double share =
        ref_clamp((phase - phases[pose]) / (phases[pose + 1] - phases[pose]), 0, 1);
    ref_section section = {
        .cap_weight = ref_smoothstep(0.36, 0.46, phase) * (1 - ref_smoothstep(0.77, 0.84, phase)),
    };
    for (int knot = 0; knot < OB_SURF_KNOTS; knot++) {
        section.x[knot] =
            ref_mix(ob_surf_knots.x[pose][knot], ob_surf_knots.x[pose + 1][knot], share);
        section.y[knot] =
            ref_mix(ob_surf_knots.y[pose][knot], ob_surf_knots.y[pose + 1][knot], share);
    }
    return section;
}

ref_curve_point ref_section_base(const ref_section *section, double u)
{
    const ref_tangent x =
        ref_hermite_at(&(ref_hermite){OB_SURF_KNOTS, ob_surf_knots.u, section->x}, u);
    const ref_tangent y =
        ref_hermite_at(&(ref_hermite){OB_SURF_KNOTS, ob_surf_knots.u, section->y}, u);
    return (ref_curve_point){{x.value, y.value}, {x.slope, y.slope}};
}

static ref_point between(ref_point a, ref_point b, double share)
{
    return (ref_point){ref_mix(a.x, b.x, share), ref_mix(a.y, b.y, share)};
}

static ref_point moved(ref_point from, ref_point by, double factor)
{
    return (ref_point){from.x + factor * by.x, from.y + factor * by.y};
}

/* A Bezier curve over the range of u from `start` to `start + span`. */
typedef struct {
    int degree;
    double start, span;
    ref_point controls[MAX_CONTROLS];
} bezier;

/* De Casteljau's construction: its last chord is the tangent. */
static ref_curve_point bezier_at(bezier curve, double u)
{
    const double t = (u - curve.start) / curve.span, stretch = curve.degree / curve.span;
    ref_point *p = curve.controls;
    for (int chords = curve.degree; chords > 1; chords--)
        for (int k = 0; k < chords; k++)
            p[k] = between(p[k], p[k + 1], t);
    return (ref_curve_point){between(p[0], p[1], t),
                             {stretch * (p[1].x - p[0].x), stretch * (p[1].y - p[0].y)}};
}

static ref_curve_point cap_at(const ref_section *section, double u)
{
    const ref_point crest = ref_section_base(section, REF_U_CREST).at;
    const ref_point tip = ref_section_base(section, REF_U_TIP).at;
    const double a = tip.x - crest.x, b = crest.y - tip.y;
    if (u <= REF_U_TIP) {
        const ref_point level = {crest.x + KAPPA * a, crest.y},
                        upright = {tip.x, tip.y + KAPPA * b};
        return bezier_at((bezier){3, REF_U_CREST, NOSE_SPAN, {crest, level, upright, tip}}, u);
    }

    const ref_point wall = ref_section_base(section, REF_U_WALL).at;
    const ref_point above_wall = {wall.x, wall.y + 0.3 * (crest.y - wall.y)};
    if (u <= REF_U_WALL) {
        /* p and q continue the nose's first and second derivatives. */
        const ref_point first = {0, -3 * KAPPA * b},
                        second = {-6 * (1 - KAPPA) * a, 6 * (1 - 2 * KAPPA) * b};
        const double ratio = ARCH_SPAN / NOSE_SPAN;
        const ref_point p = moved(tip, first, ratio / 5);
        const ref_point q = moved(between(tip, p, 2), second, ratio * ratio / 20);
        const ref_point arch = {(tip.x + wall.x) / 2, crest.y - 0.15};
        return bezier_at((bezier){5, REF_U_TIP, ARCH_SPAN, {tip, p, q, arch, above_wall, wall}}, u);
    }

    const ref_curve_point foot = ref_section_base(section, REF_U_FLOOR);
    const double drop =
        fmin(LANDING_SPAN / 3 * 5 / ARCH_SPAN * (above_wall.y - wall.y), wall.y - foot.at.y);
    const ref_point below_wall = {wall.x, wall.y - drop};
    const ref_point approach = moved(foot.at, foot.rate, -LANDING_SPAN / 3);
    return bezier_at((bezier){3, REF_U_WALL, LANDING_SPAN, {wall, below_wall, approach, foot.at}},
                     u);
}

ref_curve_point ref_section_at(const ref_section *section, double u)
{
    const ref_curve_point base = ref_section_base(section, u);
    if (section->cap_weight == 0 || u < REF_U_CREST || u > REF_U_FLOOR)
        return base;
    const ref_curve_point cap = cap_at(section, u);
    return (ref_curve_point){between(base.at, cap.at, section->cap_weight),
                             between(base.rate, cap.rate, section->cap_weight)};
}
