#include "reference/surf/hermite.h"

#include "reference/scalar.h"

static double secant(const ref_hermite *curve, int piece)
{
    return (curve->values[piece + 1] - curve->values[piece]) /
           (curve->knots[piece + 1] - curve->knots[piece]);
}

double ref_hermite_knot_slope(const ref_hermite *curve, int knot)
{
    if (knot == 0 || knot == curve->count - 1)
        return 0;
    const double a = secant(curve, knot - 1), b = secant(curve, knot);
    return a * b > 0 ? 2 * a * b / (a + b) : 0;
}

ref_tangent ref_hermite_piece(ref_tangent start, ref_tangent end, double width, double t)
{
    const double t2 = t * t, t3 = t2 * t;
    return (ref_tangent){
        .value = (2 * t3 - 3 * t2 + 1) * start.value + (t3 - 2 * t2 + t) * width * start.slope +
                 (3 * t2 - 2 * t3) * end.value + (t3 - t2) * width * end.slope,
        .slope = 6 * (t - t2) * (end.value - start.value) / width +
                 (3 * t2 - 4 * t + 1) * start.slope + (3 * t2 - 2 * t) * end.slope,
    };
}

static ref_tangent at_knot(const ref_hermite *curve, int knot)
{
    return (ref_tangent){curve->values[knot], ref_hermite_knot_slope(curve, knot)};
}

ref_tangent ref_hermite_at(const ref_hermite *curve, double u)
{
    int piece = 0;
    while (piece < curve->count - 2 && u >= curve->knots[piece + 1])
        piece++;
    const double width = curve->knots[piece + 1] - curve->knots[piece];
    return ref_hermite_piece(at_knot(curve, piece), at_knot(curve, piece + 1), width,
                             ref_clamp((u - curve->knots[piece]) / width, 0, 1));
}
