#include "reference/sea/spreading.h"

#include <math.h>

/* Gamma(s + 1)/Gamma(s + 1/2), by recurrence up to where Stirling's series is exact. tgamma
 * overflows for the narrowest swells, and a difference of lgamma loses three digits there. */
static double gamma_ratio(double s)
{
    double above = 1, below = 1;
    while (s < 20) {
        above *= s + 0.5;
        below *= s + 1;
        s += 1;
    }
    const double q = 1 / (s * s);
    const double series =
        1.0 / 8 - q * (1.0 / 192 - q * (1.0 / 640 - q * (17.0 / 14336 - q * 31.0 / 18432)));
    return above / below * sqrt(s) * exp(series / s);
}

static double cos2(double theta)
{
    return fabs(theta) < M_PI_2 ? M_2_PI * cos(theta) * cos(theta) : 0;
}

/* Without the floor, a small s would magnify the rounding of the cosine straight upwind. */
static double cos2s(double s, double theta)
{
    return gamma_ratio(s) / (2 * sqrt(M_PI)) * pow(fmax(cos(theta / 2), 1e-6), 2 * s);
}

static double mitsuyasu_s(const ref_spreading *spreading, double x)
{
    const double at_peak = isnan(spreading->spread)
                               ? fmin(11.5 * pow(spreading->inverse_age, -2.5), 200)
                               : spreading->spread;
    return at_peak * pow(x, x < 1 ? 5 : -2.5);
}

static double hasselmann_s(const ref_spreading *spreading, double x)
{
    const double mu = -2.33 - 1.45 * (spreading->inverse_age - 1.17);
    return x < 1.05 ? 6.97 * pow(x, 4.06) : 9.77 * pow(x, mu);
}

static double donelan_beta(double x)
{
    if (x < 0.95)
        return 2.61 * pow(fmax(x, 0.56), 1.3);
    if (x < 1.6)
        return 2.28 * pow(x, -1.3);
    return pow(10, -0.4 + 0.8393 * pow(x, -1.134));
}

static double sech2(double beta, double theta)
{
    const double c = cosh(beta * theta);
    return beta / (2 * tanh(beta * M_PI) * c * c);
}

double ref_spreading_density(const ref_spreading *spreading, double x, double theta)
{
    switch (spreading->kind) {
    case OB_COS2:
        return cos2(theta);
    case OB_COS2S:
        return cos2s(isnan(spreading->spread) ? OB_DEFAULT_COS2S_SPREAD : spreading->spread, theta);
    case OB_MITSUYASU:
        return cos2s(mitsuyasu_s(spreading, x), theta);
    case OB_HASSELMANN:
        return cos2s(hasselmann_s(spreading, x), theta);
    case OB_DONELAN:
        return sech2(donelan_beta(x), theta);
    case OB_ISOTROPIC:
        return 1 / (2 * M_PI);
    case OB_LONG_CRESTED: /* has no density; a list draws it apart */
        return 0;
    }
    return NAN;
}
