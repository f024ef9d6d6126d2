/* A breaker's overturning section (docs/models/surf.md), in units of its height: x points to the
 * land and y up. Needs FP64, or is fp32 without it. */
#include "common/large.cl"
#include "surf/layout.h"

enum { SECTION_KNOTS = 12, SECTION_ROWS = 5 };
enum { CAP_KNOT = 4, TIP_KNOT = 6, WALL_KNOT = 8, FLOOR_KNOT = 9 };

/* In hundredths, which are exact in either precision. */
constant short section_u[SECTION_KNOTS] = {0, 15, 30, 42, 51, 56, 61, 65, 70, 77, 88, 100};
constant short section_phases[SECTION_ROWS] = {0, 32, 50, 77, 100};
constant short section_x[SECTION_ROWS][SECTION_KNOTS] = {
    {-300, -210, -130, -70, -25, 0, 20, 40, 65, 110, 200, 300},
    {-300, -200, -115, -50, 0, 20, 32, 36, 42, 75, 190, 300},
    {-300, -190, -100, -30, 25, 62, 80, 55, 30, 70, 190, 300},
    {-300, -180, -85, -10, 55, 125, 155, 105, 45, 85, 200, 300},
    {-300, -170, -70, 10, 80, 130, 165, 175, 185, 210, 250, 300},
};
constant short section_y[SECTION_ROWS][SECTION_KNOTS] = {
    {0, 10, 35, 60, 70, 68, 62, 53, 40, 18, 3, 0}, {0, 12, 45, 82, 95, 91, 78, 62, 42, 10, 1, 0},
    {0, 13, 48, 88, 100, 95, 80, 68, 42, 4, 0, 0}, {0, 12, 44, 80, 90, 68, 20, 30, 25, 0, 0, 0},
    {0, 8, 26, 42, 48, 42, 26, 18, 10, 0, 0, 0},
};

#define HUNDREDTH REAL(0.01)

/* A phase, as its place between two rows of knots. */
typedef struct {
    int row;
    real fraction, cap_weight;
} section;

/* A point of a curve, and its derivative. */
typedef struct {
    real2 at, slope;
} curve_point;

INLINE section section_at(real phase)
{
    section shape;
    shape.row = (phase >= REAL(0.32)) + (phase >= REAL(0.5)) + (phase >= REAL(0.77));
    const int from = section_phases[shape.row], to = section_phases[shape.row + 1];
    shape.fraction = (100 * phase - from) / (to - from);
    shape.cap_weight = smooth_step(REAL(0.36), REAL(0.46), phase) *
                       (1 - smooth_step(REAL(0.77), REAL(0.84), phase));
    return shape;
}

INLINE real knot_u(int knot)
{
    return section_u[knot] * HUNDREDTH;
}

INLINE real knot_span(int from, int to)
{
    return (section_u[to] - section_u[from]) * HUNDREDTH;
}

INLINE real2 knot_point(section shape, int knot)
{
    const real2 early = (real2)(section_x[shape.row][knot], section_y[shape.row][knot]);
    const real2 late = (real2)(section_x[shape.row + 1][knot], section_y[shape.row + 1][knot]);
    return (early + shape.fraction * (late - early)) * HUNDREDTH;
}

/* The harmonic mean is at most twice the smaller secant, which keeps each piece monotone. */
INLINE real monotone_slope(real a, real b)
{
    return a * b > 0 ? 2 * a * b / (a + b) : 0;
}

INLINE real2 knot_slope(section shape, int knot)
{
    if (knot == 0 || knot == SECTION_KNOTS - 1)
        return 0;
    const real2 here = knot_point(shape, knot);
    const real2 a = (here - knot_point(shape, knot - 1)) / knot_span(knot - 1, knot);
    const real2 b = (knot_point(shape, knot + 1) - here) / knot_span(knot, knot + 1);
    return (real2)(monotone_slope(a.x, b.x), monotone_slope(a.y, b.y));
}

/* Of a cubic Bezier curve. */
INLINE curve_point cubic_point(real2 a, real2 b, real2 c, real2 d, real t)
{
    const real2 middle = mix(b, c, t);
    const real2 early = mix(mix(a, b, t), middle, t), late = mix(middle, mix(c, d, t), t);
    curve_point point = {mix(early, late, t), 3 * (late - early)};
    return point;
}

INLINE real2 quadratic_point(real2 a, real2 b, real2 c, real t)
{
    return mix(mix(a, b, t), mix(b, c, t), t);
}

INLINE curve_point base_point(section shape, real u)
{
    int knot = 0;
    for (int next = 1; next < SECTION_KNOTS - 1; next++)
        knot += u >= knot_u(next);
    const real span = knot_span(knot, knot + 1);
    const real2 from = knot_point(shape, knot), to = knot_point(shape, knot + 1);
    curve_point point =
        cubic_point(from, from + span / 3 * knot_slope(shape, knot),
                    to - span / 3 * knot_slope(shape, knot + 1), to, (u - knot_u(knot)) / span);
    point.slope /= span;
    return point;
}

/* A quarter ellipse, a quintic that continues its curvature under the lip, and a landing. */
INLINE curve_point cap_point(section shape, real u)
{
    const real kappa = REAL(0.55228474983079340);
    const real2 top = knot_point(shape, CAP_KNOT), tip = knot_point(shape, TIP_KNOT);
    const real2 wall = knot_point(shape, WALL_KNOT), foot = knot_point(shape, FLOOR_KNOT);
    const real a = tip.x - top.x, b = top.y - tip.y, rise = REAL(0.3) * (top.y - wall.y);
    const int from = u < knot_u(TIP_KNOT) ? CAP_KNOT : u < knot_u(WALL_KNOT) ? TIP_KNOT : WALL_KNOT;
    const real span = knot_span(from, min(from + 2, (int)FLOOR_KNOT));
    const real t = (u - knot_u(from)) / span;
    curve_point point;
    if (from == CAP_KNOT) {
        point = cubic_point(top, top + (real2)(kappa * a, 0), tip + (real2)(0, kappa * b), tip, t);
    } else if (from == TIP_KNOT) {
        const real2 tangent = (real2)(0, -30 * kappa * b);
        const real2 bend = 600 * (real2)((kappa - 1) * a, (1 - 2 * kappa) * b);
        const real2 p = tip + span / 5 * tangent, q = 2 * p - tip + span * span / 20 * bend;
        const real2 arch = (real2)((tip.x + wall.x) / 2, top.y - REAL(0.15));
        const real2 e = wall + (real2)(0, rise);
        /* Two of de Casteljau's rounds leave a cubic with the same point and tangent line. */
        point = cubic_point(quadratic_point(tip, p, q, t), quadratic_point(p, q, arch, t),
                            quadratic_point(q, arch, e, t), quadratic_point(arch, e, wall, t), t);
        point.slope *= REAL(5.0) / 3;
    } else {
        const real dip = min(span / 3 * (5 / REAL(0.09)) * rise, wall.y - foot.y);
        point = cubic_point(wall, wall - (real2)(0, dip),
                            foot - span / 3 * knot_slope(shape, FLOOR_KNOT), foot, t);
    }
    point.slope /= span;
    return point;
}

/* Not forced inline, since it has many callers and would slow their builds. Oclgrind cannot return
 * a structure from such a function. */
static real4 point_and_slope(section shape, real u)
{
    curve_point point = base_point(shape, u);
    if (shape.cap_weight > 0 && u > knot_u(CAP_KNOT) && u < knot_u(FLOOR_KNOT)) {
        const curve_point cap = cap_point(shape, u);
        point.at = mix(point.at, cap.at, shape.cap_weight);
        point.slope = mix(point.slope, cap.slope, shape.cap_weight);
    }
    return (real4)(point.at, point.slope);
}

/* For u in [0, 1]. */
INLINE curve_point section_point(section shape, real u)
{
    const real4 both = point_and_slope(shape, u);
    curve_point point = {both.xy, both.zw};
    return point;
}

/* The cap moves only the two knots that lie inside its curves. */
INLINE real knot_x(section shape, int knot)
{
    const bool is_moved = knot == CAP_KNOT + 1 || knot == TIP_KNOT + 1;
    return is_moved ? section_point(shape, knot_u(knot)).at.x : knot_point(shape, knot).x;
}

/* The u at which a branch reaches x, or comes nearest to it. Two steps serve for drawing. */
INLINE real section_inverse(section shape, int branch, real x, int steps)
{
    int knot = branch == SECTION_BACK ? 0 : branch == SECTION_UNDERSIDE ? TIP_KNOT : WALL_KNOT;
    const int last = branch == SECTION_BACK        ? TIP_KNOT
                     : branch == SECTION_UNDERSIDE ? WALL_KNOT
                                                   : SECTION_KNOTS - 1;
    real from = knot_point(shape, knot).x, to = knot_point(shape, last).x;
    x = clamp(x, min(from, to), max(from, to));
    ROLLED
    for (;; knot++, from = to) {
        to = knot_x(shape, knot + 1);
        if (knot + 1 == last || (from - x) * (to - x) <= 0)
            break;
    }
    const real low = knot_u(knot), high = knot_u(knot + 1);
    real u = to == from ? low : mix(low, high, clamp((x - from) / (to - from), (real)0, (real)1));
    ROLLED
    for (int step = 0; step < steps; step++) {
        const curve_point point = section_point(shape, u);
        const real newton = u - (point.at.x - x) / point.slope.x;
        /* A step leaves the piece only from a branch's end, where X' = 0 and u is the root. */
        u = newton >= low && newton <= high ? newton : u;
    }
    return u;
}

/* The u of the floor under the tip. */
INLINE real section_landing(section shape)
{
    const real tip = knot_point(shape, TIP_KNOT).x;
    real low = knot_u(WALL_KNOT), width = 1 - low;
    ROLLED
    for (int step = 0; step < 8; step++) {
        width /= 2;
        low += section_point(shape, low + width).at.x < tip ? width : 0;
    }
    return low + width / 2;
}

/* A section in the world, in axes towards the land, along the crest and up. */
typedef struct {
    real4 origin; /* the front at its base */
    real height, phase;
} breaker;

INLINE real4 breaker_offset(breaker front, real u)
{
    const real2 at = section_point(section_at(front.phase), clamp(u, (real)0, (real)1)).at;
    return front.height * (real4)(at.x, 0, at.y, 0);
}

/* Points into the air. `before` and `after` are the front's neighbours along its crest. */
INLINE real4 breaker_normal(breaker before, breaker front, breaker after, real u)
{
    const real step = REAL(0x1p-8);
    const real4 across = breaker_offset(front, u + step) - breaker_offset(front, u - step);
    const real4 along =
        after.origin - before.origin + (breaker_offset(after, u) - breaker_offset(before, u));
    return normalize(cross(across, along));
}
