/* One point of the wavenumber plane. Lengths are in sixteenths of a cell, in which every point of
 * the cell integral has whole coordinates and a whole squared radius. A bundle holds
 * mirror images of one point, as x + i y. */

#include "sea/spectrum_layout.h"

/* What all waves of one length share. */
typedef struct {
    long r2;
    real r;
    real tanh_kd;
    real shallowness;  /* 2kd/sinh(2kd) */
    real restoring;    /* omega^2/(g k) */
    real group_factor; /* 2 cg k/omega */
} wave;

static wave wave_at(long r2, ob_scaled_water sea)
{
    wave w;
    w.r2 = r2;
    w.r = sqrt((real)r2);
    w.tanh_kd = 1;
    w.shallowness = 0;
    const real kd = w.r * sea.depth, capillary = sea.stiffness * (real)r2;
    /* Beyond 20 the water is deep to the last bit. */
    if (kd < 20) {
        const real shortfall = 2 / (exp(2 * kd) + 1); /* 1 - tanh(kd) */
        /* A library's tanh may be an ulp or two short of 1, which the spectrum's exponent
         * magnifies. */
        w.tanh_kd = kd < 1 ? tanh(kd) : 1 - shortfall;
        w.shallowness = kd * shortfall * (1 + w.tanh_kd) / w.tanh_kd;
    }
    w.restoring = (1 + capillary) * w.tanh_kd;
    w.group_factor = 1 + 2 * capillary / (1 + capillary) + w.shallowness;
    return w;
}

#define MEMBER(values, i) ((real *)&(values))[i]

/* a b + c d, correct even where the two products cancel. */
static bundle exact_dot(bundle a, bundle b, bundle c, bundle d)
{
    const bundle product = c * d;
    return fma(a, b, product) + fma(c, d, -product);
}

/* Cosine and sine of the angle from the heading h + rest to the point p at radius r, each accurate
 * near its zero. */
static cplx bearing(cplx p, real r, cplx h, cplx rest)
{
    return c_make(exact_dot(p.re, h.re, p.im, h.im) + (p.re * rest.re + p.im * rest.im),
                  exact_dot(p.im, h.re, -p.re, h.im) + (p.im * rest.re - p.re * rest.im)) /
           r;
}
