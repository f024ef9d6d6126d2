/* Directional spreading D(theta). `turn` is cos theta + i sin theta and x is omega/omega_p. */

#include "sea/spectrum_layout.h"

/* A law or a kind of system that has no formula here must not build. */
#pragma clang diagnostic error "-Wswitch"

/* Gamma(s + 1)/Gamma(s + 1/2). */
static real gamma_ratio(real s)
{
#if FP64
    return s < 160 ? tgamma(s + 1) / tgamma(s + 0.5) : exp(lgamma(s + 1) - lgamma(s + 0.5));
#else
    /* A difference of lgamma would lose four digits. The asymptotic series needs s above 4. */
    const real shift = s < 4 ? (s + 0.5f) * (s + 1.5f) * (s + 2.5f) * (s + 3.5f) /
                                   ((s + 1) * (s + 2) * (s + 3) * (s + 4))
                             : 1;
    const real z = s + (s < 4 ? 4.25f : 0.25f), small = 1 / (z * z);
    return shift * sqrt(z) *
           (1 + small * (1.0f / 64 + small * (-19.0f / 8192 + small * (631.0f / 524288))));
#endif
}

/* What a law takes from the frequency. */
typedef struct {
    real narrowness; /* s, or Donelan's beta */
    real peak;       /* D(0) */
} lobe;

/* `branch` counts the law's breakpoints at or below x. Some laws jump there, so the caller decides
 * it in integers. `shape` is s for cos2s, s at the peak for Mitsuyasu, and mu for Hasselmann. Each
 * law is a multiple of a power of x, and they share one pow() because it is slow to compile. */
static lobe lobe_at(ob_spreading_law law, real shape, real x, int branch)
{
    real factor = shape, exponent = 0;
    switch (law) {
    case OB_LAW_COS2:
        return (lobe){0, 2 / PI};
    case OB_LAW_ISOTROPIC:
        return (lobe){0, 1 / (2 * PI)};
    case OB_LAW_COS2S:
        break;
    case OB_LAW_MITSUYASU:
        exponent = branch ? -REAL(2.5) : 5;
        break;
    case OB_LAW_HASSELMANN:
        factor = branch ? REAL(9.77) : REAL(6.97);
        exponent = branch ? shape : REAL(4.06);
        break;
    case OB_LAW_DONELAN:
        x = fmax(x, REAL(0.56));
        factor = branch == 0 ? REAL(2.61) : branch == 1 ? REAL(2.28) : REAL(0.8393);
        exponent = branch == 0 ? REAL(1.3) : branch == 1 ? -REAL(1.3) : -REAL(1.134);
        break;
    }
    const real power = law == OB_LAW_COS2S ? factor : factor * pow(x, exponent);
    if (law != OB_LAW_DONELAN)
        return (lobe){power, gamma_ratio(power) * REAL(0.28209479177387814347)};
    const real beta = branch < 2 ? power : exp10(power - REAL(0.4));
    return (lobe){beta, beta / (2 * tanh(beta * PI))};
}

/* cos(theta/2)^2s. */
static bundle cos2s(cplx turn, real s)
{
    /* Of cos^2 and sin^2 of theta/2, this is the smaller, so nothing cancels. */
    const bundle smaller = turn.im * turn.im / (2 * (1 + fabs(turn.re)));
    return exp(s * (turn.re > 0 ? log1p(-smaller) : log(fmax(smaller, REAL(1e-12)))));
}

static bundle sech_squared(bundle x)
{
    const bundle decay = exp(-2 * fabs(x));
    return 4 * decay / ((1 + decay) * (1 + decay));
}

static bundle cos2(cplx turn)
{
    return turn.re > 0 ? turn.re * turn.re : 0;
}

static bundle spreading(ob_spreading_law law, lobe own, cplx turn)
{
    switch (law) {
    case OB_LAW_COS2:
        return own.peak * cos2(turn);
    case OB_LAW_ISOTROPIC:
        return own.peak;
    case OB_LAW_DONELAN:
        return own.peak * sech_squared(own.narrowness * atan2(turn.im, turn.re));
    case OB_LAW_COS2S:
    case OB_LAW_MITSUYASU:
    case OB_LAW_HASSELMANN:
        break;
    }
    return own.peak * cos2s(turn, own.narrowness);
}
