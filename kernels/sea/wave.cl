/* One point of the wavenumber plane. Lengths are in sixteenths of a cell, in which every point of
 * the cell integral has whole coordinates and a whole squared radius. */

#include "sea/spectrum_layout.h"

typedef struct {
    real2 point;
    long r2;
    real r;
    real tanh_kd;
    real restoring;    /* omega^2/(g k) */
    real group_factor; /* 2 cg k/omega */
} wave;

static wave wave_at(int2 point, long r2, ob_scaled_water sea)
{
    wave w;
    w.point = (real2)((real)point.x, (real)point.y);
    w.r2 = r2;
    w.r = sqrt((real)r2);
    /* Beyond 20 the water is deep to the last bit, and sinh would overflow. */
    const real kd = w.r * sea.depth, capillary = sea.stiffness * (real)r2;
    /* A library's tanh may be an ulp or two short of 1, which the spectrum's exponent magnifies. */
    w.tanh_kd = kd < 1 ? tanh(kd) : 1 - 2 / (exp(2 * fmin(kd, 20)) + 1);
    w.restoring = (1 + capillary) * w.tanh_kd;
    w.group_factor = 1 + 2 * capillary / (1 + capillary) + (kd < 20 ? 2 * kd / sinh(2 * kd) : 0);
    return w;
}

/* a b + c d, correct even where the two products cancel. */
static real exact_dot(real a, real b, real c, real d)
{
    const real product = c * d;
    return fma(a, b, product) + fma(c, d, -product);
}

/* Cosine and sine of the angle from the heading to the wave, each accurate near its zero. */
static real2 bearing(wave w, ob_heading h)
{
    const real2 p = w.point;
    return (real2)(exact_dot(p.x, h.x, p.y, h.y) + (p.x * h.x_rest + p.y * h.y_rest),
                   exact_dot(p.y, h.x, -p.x, h.y) + (p.y * h.x_rest - p.x * h.y_rest)) /
           w.r;
}
