/* Composite 16-point Gauss-Legendre quadrature. It reaches double rounding on a function that is
 * smooth on the scale of a panel, so callers split their range at every kink. */
#pragma once

typedef double ref_integrand(double x, const void *context);

/* The integral from a to b, over equal panels. */
double ref_integrate(ref_integrand *f, const void *context, double a, double b, int panels);
