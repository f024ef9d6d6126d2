#include "reference/sea/spectrum.h"

#include "reference/sea/jonswap.h"
#include "reference/sea/phillips.h"
#include "reference/sea/table.h"

#include <math.h>

/* In m/s. A lighter wind counts as none, which keeps every power of it within a double's range. */
static const double least_wind = 1e-30;

/* Whole quarter turns are taken out first, so that a sea from 270 degrees runs exactly along x. */
static void set_direction(ref_system *system)
{
    int quarters = 0;
    const double rest = remquo(system->given.from, 90, &quarters) * (M_PI / 180);
    const double sines[4] = {sin(rest), cos(rest), -sin(rest), -cos(rest)};
    system->travel_x = -sines[(unsigned)quarters % 4];
    system->travel_y = -sines[(unsigned)(quarters + 1) % 4];
}

static void settle_table(ref_system *system)
{
    const ob_wave_system *given = &system->given;
    const double integral = ref_table_m0(given->table);
    if (!isnormal(integral))
        return;
    system->peak_omega = 2 * M_PI * ref_table_peak(given->table);
    system->m0 = isnan(given->hs) ? integral : given->hs * given->hs / 16;
    system->level = system->m0 / integral;
}

static ob_status settle(ref_system *system, int number, ob_error *error)
{
    ob_wave_system *given = &system->given;
    if (given->wind < least_wind)
        given->wind = 0;
    if (given->table)
        settle_table(system);
    else if (given->spectrum == OB_PHILLIPS)
        ref_phillips_settle(system);
    else
        ref_jonswap_settle(system);
    set_direction(system);
    system->spreading = (ref_spreading){given->spreading, given->spread,
                                        given->wind * system->peak_omega / system->water.gravity};

    if (!(given->hs > 0) || system->peak_omega > 0)
        return OB_OK;
    const char *remedy = given->table                     ? "choose a record that is not all zero"
                         : given->spectrum == OB_PHILLIPS ? "give a wind above 0"
                                                          : "give tp or a wind above 0";
    return OB_FAIL(error, OB_BAD_INPUT, "wave system %d has no energy to scale to hs = %g m: %s",
                   number, given->hs, remedy);
}

ob_status ref_spectrum_init(const ob_sea_params *params, ref_spectrum *spectrum, ob_error *error)
{
    *spectrum = (ref_spectrum){.system_count = params->system_count};
    for (int i = 0; i < params->system_count; i++) {
        ref_system *system = &spectrum->systems[i];
        *system = (ref_system){.given = params->systems[i], .water = ref_water_of(params)};
        OB_TRY(settle(system, i + 1, error));
        spectrum->m0 += system->m0;
    }
    return OB_OK;
}

/* S(omega) of a table or of the JONSWAP family; k goes with omega. */
static double frequency_density(const ref_system *system, double omega, double k)
{
    const ob_spectrum_table *table = system->given.table;
    if (table)
        return system->level * ref_table_density(table, omega / (2 * M_PI)) / (2 * M_PI);
    return ref_jonswap_density(system, omega, k);
}

static bool is_phillips(const ref_system *system)
{
    return !system->given.table && system->given.spectrum == OB_PHILLIPS;
}

bool ref_system_is_long_crested(const ref_system *system)
{
    const ob_spectrum_table *table = system->given.table;
    const bool has_own_spreading = is_phillips(system) || (table && table->direction_count > 0);
    return system->given.spreading == OB_LONG_CRESTED && !has_own_spreading;
}

double ref_system_density(const ref_system *system, double omega)
{
    const double k = ref_wavenumber(&system->water, omega);
    if (system->level == 0 || k == 0)
        return 0;
    if (is_phillips(system))
        return ref_phillips_density(system, k) / ref_group_speed(&system->water, k);
    return frequency_density(system, omega, k);
}

double ref_system_psi(const ref_system *system, double kx, double ky)
{
    const double k = sqrt(kx * kx + ky * ky);
    if (system->level == 0 || k == 0)
        return 0;
    const double along = kx * system->travel_x + ky * system->travel_y;
    const double across = ky * system->travel_x - kx * system->travel_y;
    if (is_phillips(system))
        return ref_phillips_psi(system, k, along / k);

    const double omega = ref_omega(&system->water, k);
    const double to_plane = ref_group_speed(&system->water, k) / k; /* d omega d theta/d^2 k */
    const ob_spectrum_table *table = system->given.table;
    if (table && table->direction_count > 0) {
        const double degrees = 180 / M_PI, from = atan2(-kx, -ky) * degrees;
        const double density = ref_table_directional_density(table, omega / (2 * M_PI), from);
        return system->level * density * degrees / (2 * M_PI) * to_plane;
    }
    const double spreading =
        ref_spreading_density(&system->spreading, omega / system->peak_omega, atan2(across, along));
    return spreading == 0 ? 0 : frequency_density(system, omega, k) * spreading * to_plane;
}

double ref_psi(const ref_spectrum *spectrum, double kx, double ky)
{
    double sum = 0;
    for (int i = 0; i < spectrum->system_count; i++)
        sum += ref_system_psi(&spectrum->systems[i], kx, ky);
    return sum;
}
