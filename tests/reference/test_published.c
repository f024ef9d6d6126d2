/* Values from the test suites of WAFO, MHKiT, asv_wave_sim and xdyn. Where a source normalises
 * otherwise, the reference's value is converted by that source's rule. */
#include "fixtures.h"
#include "reference/sea/quadrature.h"

#include <stdio.h>
#include <string.h>

static const char *path;

/* From a list such as "Hm0=7;Tp=11". */
static double setting(const char *settings, const char *name, double fallback)
{
    const char *found = strstr(settings, name);
    return found ? strtod(found + strlen(name), NULL) : fallback;
}

static ob_sea_params sea_with(const char *settings)
{
    ob_sea_params params = sea_of(OB_JONSWAP);
    params.depth = setting(settings, "h=", INFINITY);
    params.systems[0].hs = setting(settings, "Hm0=", NAN);
    params.systems[0].tp = setting(settings, "Tp=", NAN);
    params.systems[0].gamma = setting(settings, "gamma=", 1);
    params.systems[0].spread = setting(settings, "s=", NAN);
    params.systems[0].wind = setting(settings, "U19.5=", 0);
    return params;
}

static double density(const ob_sea_params *params, double omega)
{
    const ref_system system = system_of(params);
    return ref_system_density(&system, omega);
}

/* The alpha of the Pierson-Moskowitz spectrum with this height and period. */
static double pm_alpha(const ob_wave_system *given)
{
    return 5.0 / 16 * pow(given->hs * pow(2 * M_PI / given->tp, 2) / 9.81, 2);
}

static double pm(ob_sea_params *params, double omega)
{
    params->systems[0].spectrum = OB_PIERSON_MOSKOWITZ;
    return density(params, omega);
}

static double jonswap_dnv(ob_sea_params *params, double omega)
{
    ob_wave_system *given = &params->systems[0];
    given->alpha = pm_alpha(given) * (1 - 0.287 * log(given->gamma));
    given->hs = NAN;
    return density(params, omega);
}

static double density_integrand(double omega, const void *system)
{
    return ref_system_density(system, omega);
}

/* Unless gamma is 1, WAFO puts the whole height below six times the peak frequency. */
static double jonswap_wafo(ob_sea_params *params, double omega)
{
    const ref_system system = system_of(params);
    const double held = ref_integrate(density_integrand, &system, 0, 6 * system.peak_omega, 60);
    return ref_system_density(&system, omega) * (system.given.gamma == 1 ? 1 : system.m0 / held);
}

/* WAFO keeps the deep-water alpha. */
static double tma_wafo(ob_sea_params *params, double omega)
{
    const double wanted = jonswap_wafo(params, 1);
    params->systems[0].hs = NAN;
    params->systems[0].alpha = 1;
    params->systems[0].alpha = wanted / density(params, 1);
    params->systems[0].spectrum = OB_TMA;
    return density(params, omega);
}

/* Its 0.74 stands for 1.25 (omega_p U/g)^4, which is 0.7394 with omega_p = 0.877 g/U. */
static double pm_over_k(ob_sea_params *params, double k)
{
    ob_wave_system *given = &params->systems[0];
    given->tp = 2 * M_PI * given->wind / (9.81 * pow(0.74 / 1.25, 0.25));
    given->normalise = OB_NORMALISE_NONE;
    given->spectrum = OB_PIERSON_MOSKOWITZ;
    given->spreading = OB_ISOTROPIC;
    const ref_system system = system_of(params);
    return 2 * M_PI * k * ref_system_psi(&system, k, 0);
}

static double cos2s(ob_sea_params *params, double theta)
{
    const ref_spreading spreading = {.kind = OB_COS2S, .spread = params->systems[0].spread};
    return ref_spreading_density(&spreading, 1, remainder(theta, 2 * M_PI));
}

static double k_of_omega(ob_sea_params *params, double omega)
{
    const ref_water water = ref_water_of(params);
    return ref_wavenumber(&water, omega);
}

static double omega_of_k(ob_sea_params *params, double k)
{
    const ref_water water = ref_water_of(params);
    return ref_omega(&water, k);
}

/* Most sources print eight decimals. The relative errors allow for arguments printed so. */
static const struct {
    const char *name;
    double (*value)(ob_sea_params *params, double x);
    double absolute, relative;
} variants[] = {
    {"PM_HsTp", pm, 5e-9, 0},
    {"JONSWAP_dnv", jonswap_dnv, 1e-15, 0},
    {"JONSWAP_wafo", jonswap_wafo, 5e-9, 0},
    {"TMA_wafo", tma_wafo, 5e-9, 0},
    {"PM_wind_k", pm_over_k, 0, 3e-6},
    {"cos2s", cos2s, 1e-100, 4e-7},
    /* MHKiT's frequencies are high by up to 4.1e-8 k^2, as if from a slight surface tension. */
    {"k_of_omega", k_of_omega, 5e-9, 8.2e-8},
    {"omega_of_k", omega_of_k, 5e-9, 0},
};

enum { VARIANT, SOURCE, SETTINGS, X_NAME, X, PUBLISHED, COLUMNS };

static int variant_named(const char *name)
{
    for (int i = 0; i < OB_COUNT(variants); i++)
        if (strcmp(variants[i].name, name) == 0)
            return i;
    ck_abort_msg("unknown variant %s", name);
    return 0;
}

START_TEST(published_values_are_reproduced)
{
    FILE *file = fopen(path, "r");
    char line[256];
    ck_assert(file && fgets(line, sizeof line, file));
    int rows = 0;
    while (fgets(line, sizeof line, file)) {
        char *rest = line, *cells[COLUMNS];
        for (int i = 0; i < COLUMNS; i++)
            ck_assert_ptr_nonnull(cells[i] = strsep(&rest, ","));
        if (variant_named(cells[VARIANT]) != _i)
            continue;
        ob_sea_params params = sea_with(cells[SETTINGS]);
        const double value = variants[_i].value(&params, strtod(cells[X], NULL));
        const double published = strtod(cells[PUBLISHED], NULL);
        ck_assert_msg(fabs(value - published) <=
                          variants[_i].absolute + variants[_i].relative * published,
                      "%s (%s) at %s is %.15g, not %.15g", cells[VARIANT], cells[SETTINGS],
                      cells[X], value, published);
        rows++;
    }
    fclose(file);
    ck_assert_int_gt(rows, 0);
}
END_TEST

void test_register(TCase *tests)
{
    path = test_data_path("published-values.csv");
    tcase_add_loop_test(tests, published_values_are_reproduced, 0, OB_COUNT(variants));
}
