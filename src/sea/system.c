#include "sea/system.h"

#include "sea/dispersion.h"

#include <math.h>
#include <stddef.h>

#define PM_ALPHA 0.0081
#define PM_PEAK 0.877       /* omega_p U/g of a fully developed sea */
#define WIND_HEIGHT 0.21    /* Hs g/U^2, likewise */
#define PHILLIPS_A 1.755e-3 /* two-sided */
#define MAX_SPREAD 200.0

static double square(double x)
{
    return x * x;
}

double ob_peaked_integrand(const ob_sea_params *params, const ob_resolved_system *resolved,
                           double k)
{
    const double omega = ob_omega(params, k), x = omega / resolved->peak_omega;
    const double enhancement =
        pow(resolved->gamma, exp(-square((x - 1) / (x < 1 ? 0.07 : 0.09)) / 2));
    const double depth_factor =
        resolved->has_depth_factor ? square(ob_tanh_kd(params, k)) / (1 + ob_shallowness(params, k))
                                   : 1;
    return square(params->gravity / square(omega)) * exp(-1.25 / square(square(x))) * enhancement *
           depth_factor * ob_group_ratio(params, k);
}

/* Five-point Gauss-Legendre panels in ln k, outwards from the kink at the peak, widening as they
 * go. */
static double peaked_integral(const ob_sea_params *params, const ob_resolved_system *resolved)
{
    const double root = 2 * sqrt(10.0 / 7), spread = 13 * sqrt(70.0);
    const double inner = sqrt(5 - root) / 3, outer = sqrt(5 + root) / 3;
    const double nodes[] = {-outer, -inner, 0, inner, outer};
    const double weights[] = {322 - spread, 322 + spread, 512, 322 + spread, 322 - spread};
    const double peak_k = ob_wavenumber(params, resolved->peak_omega);
    double total = 0;
    for (int side = -1; side <= 1; side += 2) {
        double start = 0, part = INFINITY;
        while (start < 1 || part > 1e-19 * total) {
            const double width = 0.01 + 0.02 * start;
            part = 0;
            for (int i = 0; i < 5; i++) {
                const double k = peak_k * exp(side * (start + width * (1 + nodes[i]) / 2));
                part += weights[i] / 1800 * width * ob_peaked_integrand(params, resolved, k);
            }
            total += part;
            start += width;
        }
    }
    return total;
}

/* K1(z) e^z z, which is 1 at z = 0. The trapezoid rule converges geometrically on this integral. */
static double scaled_bessel(double z)
{
    if (z < 1e-30)
        return 1;
    const double step = fmin(0.1, 0.3 / sqrt(z));
    double total = 0.5, exponent = 0;
    for (int i = 1; exponent < 50; i++) {
        exponent = 2 * z * square(sinh(i * step / 2));
        total += exp(-exponent) * cosh(i * step);
    }
    return total * step * z;
}

static double resolve_phillips(const ob_sea_params *params, const ob_wave_system *system,
                               ob_resolved_system *resolved)
{
    resolved->kind = OB_SYSTEM_PHILLIPS;
    resolved->wind_length = square(system->wind) / params->gravity;
    if (!isnormal(square(resolved->wind_length)))
        return 0;
    const double z = 2 * system->damping / resolved->wind_length;
    resolved->level =
        (isnan(system->alpha) ? PHILLIPS_A * 2 / system->sides : system->alpha) * exp(-z);
    return M_PI * square(resolved->wind_length) / 2 * scaled_bessel(z) * system->sides / 2;
}

/* The density summed over direction, which is linear between its knots. */
static double frequency_density(const ob_spectrum_table *table, int row)
{
    const int columns = table->direction_count;
    if (columns == 0)
        return table->density[row];
    const double *density = table->density + (size_t)row * (size_t)columns;
    double total = 0;
    for (int i = 0; i < columns; i++) {
        const int next = (i + 1) % columns;
        total += (density[i] + density[next]) / 2 *
                 (table->direction[next] - table->direction[i] + (next ? 0 : 360));
    }
    return total;
}

static double resolve_table(const ob_spectrum_table *table, ob_resolved_system *resolved)
{
    resolved->kind = OB_SYSTEM_TABULATED;
    resolved->level = 1;
    double total = 0, before = 0, largest = -1;
    for (int i = 0; i < table->frequency_count; i++) {
        const double density = frequency_density(table, i), f = table->frequency[i];
        if (i > 0)
            total += (before + density) / 2 * (f - table->frequency[i - 1]);
        if (f > 0 && density > largest) {
            largest = density;
            resolved->peak_omega = 2 * M_PI * f;
        }
        before = density;
    }
    return total + (table->tail ? before * table->frequency[table->frequency_count - 1] / 4 : 0);
}

static double level_from_wind(const ob_wave_system *system, double g, double integral)
{
    switch (system->normalise) {
    case OB_NORMALISE_HS:
        return square(WIND_HEIGHT * square(system->wind) / g / 4) / integral;
    case OB_NORMALISE_NONE:
        return PM_ALPHA;
    }
    return NAN;
}

static double resolve_peaked(const ob_sea_params *params, const ob_wave_system *system,
                             ob_resolved_system *resolved)
{
    const double g = params->gravity, wind = system->wind;
    const bool has_fetch = !isnan(system->fetch);
    const double fetch = fmin(g * system->fetch / square(wind), pow(22 / PM_PEAK, 3));
    resolved->kind = OB_SYSTEM_PEAKED;
    if (!isnan(system->tp))
        resolved->peak_omega = 2 * M_PI / system->tp;
    else if (!isnan(system->peak_wavelength))
        resolved->peak_omega = ob_omega(params, 2 * M_PI / system->peak_wavelength);
    else
        resolved->peak_omega = (has_fetch ? 22 / cbrt(fetch) : PM_PEAK) * g / wind;
    /* No wind, or so little that the peak is beyond any number. */
    if (!(resolved->peak_omega < 1e60))
        return 0;

    const double integral = peaked_integral(params, resolved);
    if (!isnan(system->alpha))
        resolved->level = system->alpha;
    else if (has_fetch)
        resolved->level = wind > 0 ? 0.076 * pow(fetch, -0.22) : 0;
    else
        resolved->level = level_from_wind(system, g, integral);
    return integral;
}

static void resolve_spreading(const ob_sea_params *params, const ob_wave_system *system,
                              ob_resolved_system *resolved)
{
    const double forcing = resolved->peak_omega * system->wind / params->gravity;
    resolved->breaks[0] = resolved->breaks[1] = INFINITY;
    switch (system->spreading) {
    case OB_COS2:
        resolved->law = OB_LAW_COS2;
        break;
    case OB_COS2S:
        resolved->law = OB_LAW_COS2S;
        resolved->shape = isnan(system->spread) ? OB_DEFAULT_COS2S_SPREAD : system->spread;
        break;
    case OB_MITSUYASU:
        resolved->law = OB_LAW_MITSUYASU;
        resolved->shape =
            isnan(system->spread) ? fmin(11.5 * pow(forcing, -2.5), MAX_SPREAD) : system->spread;
        resolved->breaks[0] = 1;
        break;
    case OB_HASSELMANN:
        resolved->law = OB_LAW_HASSELMANN;
        resolved->shape = -2.33 - 1.45 * (forcing - 1.17);
        resolved->breaks[0] = 1.05;
        break;
    case OB_DONELAN:
        resolved->law = OB_LAW_DONELAN;
        resolved->breaks[0] = 0.95;
        resolved->breaks[1] = 1.6;
        break;
    case OB_ISOTROPIC:
    case OB_LONG_CRESTED: /* whose direction the draw of a record sets */
        resolved->law = OB_LAW_ISOTROPIC;
        break;
    }
}

/* Returns the variance at a level of 1. */
static double resolve_spectrum(const ob_sea_params *params, const ob_wave_system *system,
                               ob_resolved_system *resolved)
{
    if (system->table)
        return resolve_table(system->table, resolved);
    switch (system->spectrum) {
    case OB_PHILLIPS:
        return resolve_phillips(params, system, resolved);
    case OB_PIERSON_MOSKOWITZ:
        resolved->gamma = 1;
        break;
    case OB_JONSWAP:
        resolved->gamma = system->gamma;
        break;
    case OB_TMA:
        resolved->gamma = system->gamma;
        resolved->has_depth_factor = true;
        break;
    }
    return resolve_peaked(params, system, resolved);
}

bool ob_amplitudes_are_fixed(ob_amplitudes amplitudes)
{
    switch (amplitudes) {
    case OB_AMPLITUDES_GAUSSIAN:
        break;
    case OB_AMPLITUDES_FIXED:
        return true;
    }
    return false;
}

ob_status ob_system_resolve(const ob_sea_params *params, const ob_wave_system *system,
                            ob_resolved_system *resolved, ob_error *error)
{
    *resolved = (ob_resolved_system){0};
    const double integral = resolve_spectrum(params, system, resolved);
    if (system->hs > 0 && !(integral > 0))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "hs = %g is asked of a spectrum with no energy: give a wind or a peak "
                       "period, or leave out hs",
                       system->hs);
    if (!isnan(system->hs) && integral > 0)
        resolved->level = square(system->hs / 4) / integral;
    resolved->m0 = resolved->level * integral;
    if (resolved->m0 > 0)
        resolve_spreading(params, system, resolved);
    else
        *resolved = (ob_resolved_system){.kind = OB_SYSTEM_FLAT};
    return OB_OK;
}
