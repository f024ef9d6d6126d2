/* A cubic Hermite curve whose every piece is monotone, with level ends. */
#pragma once

typedef struct {
    int count;           /* at least 2 */
    const double *knots; /* increasing */
    const double *values;
} ref_hermite;

typedef struct {
    double value, slope;
} ref_tangent;

double ref_hermite_knot_slope(const ref_hermite *curve, int knot);

/* One piece of this width, at the fraction t of it. */
ref_tangent ref_hermite_piece(ref_tangent start, ref_tangent end, double width, double t);

/* Constant beyond the ends. */
ref_tangent ref_hermite_at(const ref_hermite *curve, double u);
