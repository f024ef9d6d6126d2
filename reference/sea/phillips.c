/* The two exponents add up to -z - (1/(k Lw) - k l)^2 with z = 2 l/Lw. The level is A exp(-z), so
 * that a heavily damped spectrum can be scaled to a height although exp(-z) underflows. */
#include "reference/sea/phillips.h"

#include "reference/sea/quadrature.h"

#include <math.h>

static double wind_length(const ref_system *system)
{
    return system->given.wind * system->given.wind / system->water.gravity;
}

/* The integral of cos^2(theta) over the sides that hold waves. */
static double angular_integral(const ref_system *system)
{
    return system->given.sides * M_PI_2;
}

static double bessel_over_log_t(double log_t, const void *context)
{
    const double t = exp(log_t), z = *(const double *)context;
    return t * exp(-t) * sqrt(t * (t + 2 * z));
}

/* z exp(z) K1(z), as the integral of exp(-t) sqrt(t (t + 2z)) over t > 0. */
static double scaled_bessel(double z)
{
    return ref_integrate(bessel_over_log_t, &z, -30, 4, 68);
}

void ref_phillips_settle(ref_system *system)
{
    const ob_wave_system *given = &system->given;
    if (given->wind == 0)
        return;
    const double length = wind_length(system), z = 2 * given->damping / length;
    const double integral = angular_integral(system) * length * length / 2 * scaled_bessel(z);
    system->peak_omega = ref_omega(&system->water, M_SQRT1_2 / length);
    if (isnan(given->hs)) {
        system->level = (isnan(given->alpha) ? 3.51e-3 / given->sides : given->alpha) * exp(-z);
        system->m0 = system->level * integral;
    } else {
        system->m0 = given->hs * given->hs / 16;
        system->level = system->m0 / integral;
    }
}

static double downwind_psi(const ref_system *system, double k)
{
    const double root = 1 / (k * wind_length(system)) - k * system->given.damping;
    const double cutoff = exp(-root * root);
    return cutoff == 0 ? 0 : system->level * cutoff / ((k * k) * (k * k));
}

double ref_phillips_psi(const ref_system *system, double k, double cos_theta)
{
    if (system->given.sides == 1 && cos_theta <= 0)
        return 0;
    return downwind_psi(system, k) * cos_theta * cos_theta;
}

double ref_phillips_density(const ref_system *system, double k)
{
    return downwind_psi(system, k) * angular_integral(system) * k;
}
