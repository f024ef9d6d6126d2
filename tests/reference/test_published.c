/* Values from the test suites of WAFO, MHKiT, asv_wave_sim and xdyn. Where a source normalises
 * otherwise, the reference's value is converted by that source's rule. */
#include "fixtures.h"
#include "reference/sea/quadrature.h"

#include <string.h>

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

typedef enum {
    PM,
    JONSWAP_DNV,
    JONSWAP_WAFO,
    TMA_WAFO,
    PM_OVER_K,
    COS2S,
    K_OF_OMEGA,
    OMEGA_OF_K
} variant;

/* Most sources print eight decimals. The relative errors allow for arguments printed so. */
static const struct {
    double (*value)(ob_sea_params *params, double x);
    double absolute, relative;
} variants[] = {
    [PM] = {pm, 5e-9, 0},
    [JONSWAP_DNV] = {jonswap_dnv, 1e-15, 0},
    [JONSWAP_WAFO] = {jonswap_wafo, 5e-9, 0},
    [TMA_WAFO] = {tma_wafo, 5e-9, 0},
    [PM_OVER_K] = {pm_over_k, 0, 3e-6},
    [COS2S] = {cos2s, 1e-100, 4e-7},
    /* MHKiT's frequencies are high by up to 4.1e-8 k^2, as if from a slight surface tension. */
    [K_OF_OMEGA] = {k_of_omega, 5e-9, 8.2e-8},
    [OMEGA_OF_K] = {omega_of_k, 5e-9, 0},
};

enum { MOST_VALUES = 5 };

/* Of a longer list, five values spread evenly over it. */
static const struct {
    variant kind;
    const char *source, *settings;
    double values[MOST_VALUES][2]; /* omega, k or theta, and what the source gives there */
} published[] = {
    {PM,
     "PyWAFO test_models.py",
     "Hm0=6.5;Tp=10",
     {{1.0, 1.69350993}, {2.0, 0.06352698}, {3.0, 0.00844783}}},
    {JONSWAP_WAFO,
     "PyWAFO test_models.py",
     "Hm0=7;Tp=11;gamma=1",
     {{1.0, 1.42694133}, {2.0, 0.05051648}, {3.0, 0.00669692}}},
    {TMA_WAFO,
     "PyWAFO test_models.py",
     "Hm0=7;Tp=11;gamma=1;h=10",
     {{1.0, 0.70106233}, {2.0, 0.05022433}, {3.0, 0.00669692}}},
    {TMA_WAFO,
     "PyWAFO models.py phi1 doctest",
     "Hm0=7;Tp=11;gamma=2.3852983680;h=30",
     {{1.0, 1.0358056}, {2.0, 0.03796281}}},
    {COS2S,
     "PyWAFO test_models.py",
     "s=15",
     {{0.0, 1.10168934},
      {0.7693696294505615, 0.113052757},
      {1.538739258901123, 5.39672445e-05},
      {2.3081088883516845, 1.81442131e-12},
      {3.077478517802246, 1.65021852e-45}}},
    {K_OF_OMEGA,
     "PyWAFO test_dispersion_relation.py",
     "h=inf",
     {{1.0, 0.1019368}, {2.0, 0.4077472}, {3.0, 0.91743119}}},
    {K_OF_OMEGA,
     "PyWAFO test_dispersion_relation.py",
     "h=20",
     {{1.0, 0.10503601}, {2.0, 0.40774726}, {3.0, 0.91743119}}},
    {OMEGA_OF_K,
     "PyWAFO test_dispersion_relation.py",
     "h=inf",
     {{0.01, 0.3132092}, {0.21, 1.43530485}, {0.41, 2.00551739}}},
    {OMEGA_OF_K,
     "PyWAFO test_dispersion_relation.py",
     "h=20",
     {{0.01, 0.13914927}, {0.21, 1.43498213}, {0.41, 2.00551724}}},
    {K_OF_OMEGA,
     "MHKiT ValData1.json",
     "h=10",
     {{3.132092073927611, 1.0},
      {0.2716723022327649, 0.027777777777777776},
      {0.13904228307106023, 0.014084507042253521},
      {0.08910973723091975, 0.009009009009009009},
      {0.06778638137092065, 0.00684931506849315}}},
    {K_OF_OMEGA,
     "MHKiT ValData1.json",
     "h=50",
     {{3.1320920590349957, 1.0},
      {0.49050727613979195, 0.027777777777777776},
      {0.2896109854144326, 0.014084507042253521},
      {0.1931824723897177, 0.009009009009009009},
      {0.14883407027691486, 0.00684931506849315}}},
    {PM_OVER_K,
     "asv_wave_sim WaveSpectrum_TEST.cc",
     "U19.5=5",
     {{0.06283185, 4.76656355e-12},
      {0.18849556, 0.0244797002},
      {0.25132741, 0.0420064584},
      {0.31415927, 0.0411734258},
      {0.43982297, 0.0264125839}}},
    {PM_OVER_K,
     "asv_wave_sim WaveSpectrum_TEST.cc",
     "U19.5=10",
     {{0.06283185, 2.68841334},
      {0.18849556, 0.49488587},
      {0.25132741, 0.22791438},
      {0.31415927, 0.12152584},
      {0.43982297, 0.04588103}}},
    {PM_OVER_K,
     "asv_wave_sim WaveSpectrum_TEST.cc",
     "U19.5=15",
     {{0.06283185, 11.43315027},
      {0.18849556, 0.58124237},
      {0.25132741, 0.24949601},
      {0.31415927, 0.12877022},
      {0.43982297, 0.04725667}}},
    {COS2S,
     "asv_wave_sim WaveSpreadingFunction_TEST.cc",
     "s=10",
     {{0.0, 0.903278127},
      {0.62831853, 0.33109148},
      {1.25663706, 0.0130308992},
      {2.19911486, 1.24955907e-07},
      {2.82743339, 6.95777405e-17}}},
    {JONSWAP_DNV,
     "xdyn JonswapSpectrumTest.cpp",
     "Hm0=1;Tp=10;gamma=3.3",
     {{0.4, 0.001548977510098},
      {0.5, 0.046145520023689},
      {0.6, 0.241661465488933},
      {0.7, 0.144435240716521},
      {0.8, 0.061449169843241}}},
};

TEST_LOOP(published_values_are_reproduced, 0, OB_COUNT(published))
{
    const variant kind = published[_i].kind;
    for (int i = 0; i < MOST_VALUES && published[_i].values[i][1] != 0; i++) {
        const double x = published[_i].values[i][0], expected = published[_i].values[i][1];
        ob_sea_params params = sea_with(published[_i].settings);
        const double value = variants[kind].value(&params, x);
        ck_assert_msg(fabs(value - expected) <=
                          variants[kind].absolute + variants[kind].relative * expected,
                      "%s (%s) at %g is %.15g, not %.15g", published[_i].source,
                      published[_i].settings, x, value, expected);
    }
}
