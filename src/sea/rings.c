#include "sea/rings.h"

#include "sea/dispersion.h"

#include <math.h>
#include <stddef.h>

#define DEGREE (M_PI / 180)

ob_status ob_rings_prepare(const ob_sea_params *params, ob_rings *rings, ob_error *error)
{
    rings->params = params;
    for (int i = 0; i < params->system_count; i++)
        OB_TRY(ob_system_resolve(params, &params->systems[i], &rings->systems[i], error));
    return OB_OK;
}

/* Where the waves of a cell come from, in degrees clockwise from north. */
static double cell_bearing(int cell)
{
    return fmod(630 - (cell + 0.5), 360);
}

static double cell_theta(const ob_wave_system *system, int cell)
{
    return remainder(system->from - cell_bearing(cell), 360) * DEGREE;
}

/* s of the cos^2s laws, or Donelan's beta, at x = omega/omega_p. */
static double sharpness(const ob_resolved_system *resolved, double x)
{
    const bool is_below = x < resolved->breaks[0];
    switch (resolved->law) {
    case OB_LAW_COS2:
    case OB_LAW_ISOTROPIC:
        break;
    case OB_LAW_COS2S:
        return resolved->shape;
    case OB_LAW_MITSUYASU:
        return resolved->shape * pow(x, is_below ? 5 : -2.5);
    case OB_LAW_HASSELMANN:
        return is_below ? 6.97 * pow(x, 4.06) : 9.77 * pow(x, resolved->shape);
    case OB_LAW_DONELAN:
        if (is_below)
            return 2.61 * pow(fmax(x, 0.56), 1.3);
        return x < resolved->breaks[1] ? 2.28 * pow(x, -1.3)
                                       : pow(10, 0.8393 * pow(x, -1.134) - 0.4);
    }
    return 0;
}

/* Gamma(s + 1)/Gamma(s + 1/2). lgamma would write a global, and lose digits. */
static double gamma_ratio(double s)
{
    if (s < 160)
        return tgamma(s + 1) / tgamma(s + 0.5);
    const double z = s + 0.25, small = 1 / (z * z);
    return sqrt(z) * (1 + small * (1.0 / 64 - small * 19 / 8192));
}

static void add_spread(const ob_wave_system *system, const ob_resolved_system *resolved,
                       double omega, double weight, double *cells, double *own_slot)
{
    if (system->spreading == OB_LONG_CRESTED) {
        *own_slot += weight / DEGREE;
        return;
    }
    const ob_spreading_law law = resolved->law;
    const double s = sharpness(resolved, omega / resolved->peak_omega);
    const double norm =
        law == OB_LAW_DONELAN ? s / (2 * tanh(s * M_PI)) : gamma_ratio(s) / sqrt(4 * M_PI);
    for (int cell = 0; cell < OB_RING_CELLS; cell++) {
        const double theta = cell_theta(system, cell);
        switch (law) {
        case OB_LAW_COS2:
            cells[cell] += fabs(theta) < M_PI_2 ? weight * M_2_PI * pow(cos(theta), 2) : 0;
            break;
        case OB_LAW_ISOTROPIC:
            cells[cell] += weight / (2 * M_PI);
            break;
        case OB_LAW_DONELAN:
            cells[cell] += weight * norm / pow(cosh(s * theta), 2);
            break;
        case OB_LAW_COS2S:
        case OB_LAW_MITSUYASU:
        case OB_LAW_HASSELMANN:
            cells[cell] += weight * norm * pow(fmax(cos(theta / 2), 1e-6), 2 * s);
            break;
        }
    }
}

static void add_phillips(const ob_wave_system *system, const ob_resolved_system *resolved, double k,
                         double weight, double *cells)
{
    const double gap = 1 / (k * resolved->wind_length) - k * system->damping;
    weight *= exp(-gap * gap) / pow(k, 4);
    for (int cell = 0; cell < OB_RING_CELLS; cell++) {
        const double aligned = cos(cell_theta(system, cell));
        cells[cell] += system->sides == 2 || aligned > 0 ? weight * aligned * aligned : 0;
    }
}

/* The last knot at or below the value, or -1. */
static int knot_below(const double *knots, int count, double value)
{
    int low = -1;
    while (count - low > 1) {
        const int middle = (low + count) / 2;
        if (knots[middle] <= value)
            low = middle;
        else
            count = middle;
    }
    return low;
}

/* One column of the table at f, which is at or above the knot `row`. */
static double column_density(const ob_spectrum_table *table, int row, int column, double f)
{
    const size_t columns = table->direction_count ? (size_t)table->direction_count : 1;
    const double *density = table->density + row * columns + column, *knot = table->frequency + row;
    if (row == table->frequency_count - 1)
        return table->tail ? *density * pow(*knot / f, 5) : 0;
    const double past = (f - *knot) / (knot[1] - *knot);
    return *density * (1 - past) + density[columns] * past;
}

static void add_table(const ob_wave_system *system, const ob_resolved_system *resolved,
                      double omega, double weight, double *cells, double *own_slot)
{
    const ob_spectrum_table *table = system->table;
    const double f = omega / (2 * M_PI);
    const int row = knot_below(table->frequency, table->frequency_count, f);
    const int count = table->direction_count;
    if (row < 0)
        return;
    if (count == 0)
        add_spread(system, resolved, omega, weight * column_density(table, row, 0, f), cells,
                   own_slot);
    for (int cell = 0; count > 0 && cell < OB_RING_CELLS; cell++) {
        const double bearing = cell_bearing(cell), *knots = table->direction;
        const int left = (knot_below(knots, count, bearing) + count) % count;
        const int right = (left + 1) % count;
        const double across = fmod(bearing - knots[left] + 360, 360) /
                              (knots[right] - knots[left] + (right ? 0 : 360));
        cells[cell] += weight / DEGREE *
                       (column_density(table, row, left, f) * (1 - across) +
                        column_density(table, row, right, f) * across);
    }
}

void ob_rings_add(const ob_rings *rings, double k, double width, double cells[OB_RING_SLOTS])
{
    const ob_sea_params *params = rings->params;
    const double omega = ob_omega(params, k);
    for (int i = 0; i < params->system_count; i++) {
        const ob_wave_system *system = &params->systems[i];
        const ob_resolved_system *resolved = &rings->systems[i];
        const double weight = resolved->level * DEGREE * k * width;
        switch (resolved->kind) {
        case OB_SYSTEM_FLAT:
            break;
        case OB_SYSTEM_PHILLIPS:
            add_phillips(system, resolved, k, weight, cells);
            break;
        case OB_SYSTEM_PEAKED:
            add_spread(system, resolved, omega,
                       weight * ob_peaked_integrand(params, resolved, k) / (k * k), cells,
                       &cells[OB_RING_CELLS + i]);
            break;
        case OB_SYSTEM_TABULATED:
            add_table(system, resolved, omega,
                      weight * omega / (2 * M_PI) * ob_group_ratio(params, k) / (k * k), cells,
                      &cells[OB_RING_CELLS + i]);
            break;
        }
    }
}
