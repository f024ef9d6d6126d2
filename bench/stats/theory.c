#include "stats/theory.h"

#include "reference/sea/quadrature.h"

#include <math.h>

/* Panels are equal in log omega, with an edge at the peak. Heavy damping moves a Phillips peak far
 * down, and the slowest tail leaves under 1e-12 of the variance beyond the last panel. */
enum { PANELS_PER_E = 8, PANELS_BELOW = 10 * PANELS_PER_E, PANELS_ABOVE = 16 * PANELS_PER_E };

static int edge_count(const ref_system *system)
{
    const ob_spectrum_table *table = system->given.table;
    if (system->m0 == 0)
        return 0;
    return table ? table->frequency_count + (table->tail ? PANELS_ABOVE : 0)
                 : PANELS_BELOW + PANELS_ABOVE + 1;
}

/* Ascending frequencies, in rad/s, between which S is smooth. */
static double edge(const ref_system *system, int index)
{
    const ob_spectrum_table *table = system->given.table;
    if (!table)
        return system->peak_omega * exp((double)(index - PANELS_BELOW) / PANELS_PER_E);
    const int knot = index < table->frequency_count ? index : table->frequency_count - 1;
    return 2 * M_PI * table->frequency[knot] * exp((double)(index - knot) / PANELS_PER_E);
}

typedef struct {
    const ref_system *system;
    theory_weight weight;
    double half_side, k;
} integrand;

static double weight_at(const integrand *at, double k, double omega)
{
    const double weights[] = {1, k * k, omega, omega * omega};
    return weights[at->weight];
}

static double over_omega(double omega, const void *context)
{
    const integrand *at = context;
    return ref_system_density(at->system, omega) *
           weight_at(at, ref_wavenumber(&at->system->water, omega), omega);
}

static double over_disc(const integrand *at, double radius)
{
    const double top = isfinite(radius) ? ref_omega(&at->system->water, radius) : INFINITY;
    double sum = 0;
    for (int i = 0; i + 1 < edge_count(at->system) && edge(at->system, i) < top; i++)
        sum += ref_integrate(over_omega, at, edge(at->system, i),
                             fmin(edge(at->system, i + 1), top), 1);
    return sum;
}

static double over_angle(double angle, const void *context)
{
    const integrand *at = context;
    const double x = at->k * cos(angle), y = at->k * sin(angle);
    return ref_system_psi(at->system, x, y) + ref_system_psi(at->system, -y, x) +
           ref_system_psi(at->system, -x, -y) + ref_system_psi(at->system, y, -x);
}

/* The four arcs that lie in the square's corners, of the circle that cuts its sides at `angle`. */
static double over_corners(double angle, const void *context)
{
    integrand at = *(const integrand *)context;
    at.k = at.half_side / cos(angle);
    return ref_integrate(over_angle, &at, angle, M_PI_2 - angle, 2) * at.k * at.k * tan(angle) *
           weight_at(&at, at.k, ref_omega(&at.system->water, at.k));
}

double theory_within(const ref_spectrum *spectrum, theory_weight weight, double radius,
                     double half_side)
{
    double sum = 0;
    for (int i = 0; i < spectrum->system_count; i++) {
        const integrand at = {&spectrum->systems[i], weight, half_side, 0};
        sum += over_disc(&at, fmin(radius, half_side));
        if (radius > half_side)
            sum += ref_integrate(over_corners, &at, 0, fmin(acos(half_side / radius), M_PI_4), 2);
    }
    return sum;
}

/* Psi falls as k^-4 unless it is damped, cut off, or thinned by capillary dispersion. */
static bool has_saturated_tail(const ref_system *system)
{
    const ob_wave_system *given = &system->given;
    if (!given->table && given->spectrum == OB_PHILLIPS)
        return given->damping == 0;
    return system->water.tension == 0 &&
           ref_system_density(system, 2 * edge(system, edge_count(system) - 1)) > 0;
}

bool theory_mss_diverges(const ref_spectrum *spectrum)
{
    for (int i = 0; i < spectrum->system_count; i++)
        if (spectrum->systems[i].m0 > 0 && has_saturated_tail(&spectrum->systems[i]))
            return true;
    return false;
}

static double density(const ref_spectrum *spectrum, double omega)
{
    double sum = 0;
    for (int i = 0; i < spectrum->system_count; i++)
        sum += ref_system_density(&spectrum->systems[i], omega);
    return sum;
}

double theory_peak_period(const ref_spectrum *spectrum)
{
    double peak = 0, highest = 0;
    for (int i = 0; i < spectrum->system_count; i++) {
        for (int j = 0; j < edge_count(&spectrum->systems[i]); j++) {
            const double omega = edge(&spectrum->systems[i], j), value = density(spectrum, omega);
            if (value > highest) {
                highest = value;
                peak = omega;
            }
        }
    }
    if (highest == 0)
        return 0;
    /* Climbs from the best edge in ever shorter steps, and stays on it if it is the peak. */
    for (int halvings = 0; halvings < 20; halvings++) {
        const double step = exp(ldexp(1.0 / PANELS_PER_E, -halvings));
        if (density(spectrum, peak * step) > density(spectrum, peak))
            peak *= step;
        else if (density(spectrum, peak / step) > density(spectrum, peak))
            peak /= step;
    }
    return 2 * M_PI / peak;
}
