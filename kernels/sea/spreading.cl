/* Directional spreading D(theta). `turn` is (cos theta, sin theta) and x is omega/omega_p. */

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

static real cos2s(real2 turn, real s)
{
    /* Of cos^2 and sin^2 of theta/2, this is the smaller, so nothing cancels. */
    const real smaller = turn.y * turn.y / (2 * (1 + fabs(turn.x)));
    const real log_cos2 = turn.x > 0 ? log1p(-smaller) : log(fmax(smaller, REAL(1e-12)));
    return gamma_ratio(s) * REAL(0.28209479177387814347) * exp(s * log_cos2);
}

static real donelan(real2 turn, real x, int branch)
{
    const real beta = branch == 0   ? REAL(2.61) * pow(fmax(x, REAL(0.56)), REAL(1.3))
                      : branch == 1 ? REAL(2.28) * pow(x, -REAL(1.3))
                                    : exp10(REAL(0.8393) * pow(x, -REAL(1.134)) - REAL(0.4));
    const real spread = cosh(beta * atan2(turn.y, turn.x));
    return beta / (2 * tanh(beta * PI) * spread * spread);
}

/* `branch` counts the law's breakpoints at or below x. Some laws jump there, so the caller decides
 * it in integers. `shape` is s for cos2s, s at the peak for Mitsuyasu, and mu for Hasselmann. */
static real spreading(ob_spreading_law law, real shape, real2 turn, real x, int branch)
{
    real s = NAN;
    switch (law) {
    case OB_LAW_COS2:
        return turn.x > 0 ? 2 / PI * turn.x * turn.x : 0;
    case OB_LAW_DONELAN:
        return donelan(turn, x, branch);
    case OB_LAW_ISOTROPIC:
        return 1 / (2 * PI);
    case OB_LAW_COS2S:
        s = shape;
        break;
    case OB_LAW_MITSUYASU:
        s = shape * pow(x, branch ? -REAL(2.5) : 5);
        break;
    case OB_LAW_HASSELMANN:
        s = (branch ? REAL(9.77) : REAL(6.97)) * pow(x, branch ? shape : REAL(4.06));
        break;
    }
    return cos2s(turn, s);
}
