#include "reference/sea/jonswap.h"

#include "reference/sea/quadrature.h"

#include <math.h>

/* omega_p U/g of a fully developed sea. */
static const double developed = 0.877;

/* S is level x shape(omega/omega_p), so level = alpha g^2/omega_p^5. */
static double shape(const ref_system *system, double x, double k)
{
    if (x < 0.2) /* the exponential is exactly 0, and x^-5 may overflow */
        return 0;
    const ob_wave_system *given = &system->given;
    const double x4 = (x * x) * (x * x);
    const double pm = exp(-1.25 / x4) / (x4 * x), widths = (x - 1) / (x < 1 ? 0.07 : 0.09);
    /* Further out, gamma^r is 1. */
    const double jonswap = widths < 10 ? pm * pow(given->gamma, exp(-widths * widths / 2)) : pm;
    switch (given->spectrum) {
    case OB_PIERSON_MOSKOWITZ:
        return pm;
    case OB_JONSWAP:
        return jonswap;
    case OB_TMA:
        return jonswap * ref_tma_factor(&system->water, k);
    case OB_PHILLIPS: /* is no frequency spectrum */
        break;
    }
    return NAN;
}

static double shape_over_log_x(double log_x, const void *context)
{
    const ref_system *system = context;
    const double x = exp(log_x);
    return x * shape(system, x, ref_wavenumber(&system->water, x * system->peak_omega));
}

/* Split at the peak, where sigma jumps. The tail is at worst x^-3, for TMA in shallow water, which
 * leaves less than 1e-18 beyond the last panel. */
static double shape_integral(const ref_system *system)
{
    return ref_integrate(shape_over_log_x, system, -1.25, 0, 20) +
           ref_integrate(shape_over_log_x, system, 0, 1, 16) +
           ref_integrate(shape_over_log_x, system, 1, 22, 84);
}

/* g X/U^2, held at the value where the fetch law's peak meets the fully developed one. */
static double scaled_fetch(const ob_wave_system *given, double g)
{
    return fmin(g * given->fetch / (given->wind * given->wind), pow(22 / developed, 3));
}

static double peak_omega(const ob_wave_system *given, const ref_water *water)
{
    if (!isnan(given->tp))
        return 2 * M_PI / given->tp;
    if (!isnan(given->peak_wavelength))
        return ref_omega(water, 2 * M_PI / given->peak_wavelength);
    if (given->wind == 0)
        return 0;
    if (!isnan(given->fetch))
        return 22 * water->gravity / given->wind / cbrt(scaled_fetch(given, water->gravity));
    return developed * water->gravity / given->wind;
}

/* NAN where a height sets the level instead. */
static double alpha_of(const ob_wave_system *given, double g)
{
    if (!isnan(given->hs))
        return NAN;
    if (!isnan(given->alpha))
        return given->alpha;
    if (!isnan(given->fetch))
        return given->wind == 0 ? 0 : 0.076 * pow(scaled_fetch(given, g), -0.22);
    switch (given->normalise) {
    case OB_NORMALISE_NONE:
        return 0.0081;
    case OB_NORMALISE_HS:
        break;
    }
    return NAN;
}

void ref_jonswap_settle(ref_system *system)
{
    const ob_wave_system *given = &system->given;
    const double g = system->water.gravity, peak = peak_omega(given, &system->water);
    if (peak == 0)
        return;
    system->peak_omega = peak;
    const double integral = peak * shape_integral(system), alpha = alpha_of(given, g);
    if (isnan(alpha)) {
        const double hs = isnan(given->hs) ? 0.21 * given->wind * given->wind / g : given->hs;
        system->m0 = hs * hs / 16;
        system->level = system->m0 / integral;
    } else {
        system->level = alpha * g * g / pow(peak, 5);
        system->m0 = system->level * integral;
    }
}

double ref_jonswap_density(const ref_system *system, double omega, double k)
{
    return system->level * shape(system, omega / system->peak_omega, k);
}
