#include "fixtures.h"

#include <string.h>

static const double g = 9.81;

/* The integral of k^power S over omega by a rule unlike the reference's: the trapezium rule in t,
 * with omega = pivot (1 + e^t) above the pivot and pivot/(1 + e^t) below it. */
static double moment(const ref_system *system, double pivot, int power)
{
    long double sum = 0;
    for (int i = -42 * 32; i <= 26 * 32; i++) {
        const double e = exp(i / 32.0), omega[2] = {pivot * (1 + e), pivot / (1 + e)};
        for (int side = 0; side < 2; side++)
            sum += omega[side] * e / (1 + e) * ref_system_density(system, omega[side]) *
                   pow(ref_wavenumber(&system->water, omega[side]), power);
    }
    return (double)(sum / 32);
}

static double bessel_k(int order, double z)
{
    long double sum = expl(-z) / 2;
    for (int i = 1; i < 30 * 32; i++)
        sum += expl(-z * coshl(i / 32.0L)) * coshl(order * i / 32.0L);
    return (double)(sum / 32);
}

static double hs_of(const ob_sea_params *params)
{
    return 4 * sqrt(system_of(params).m0);
}

/* S(omega) over the JONSWAP formula with alpha = 1. */
static double alpha_at(const ref_system *system, double x)
{
    const double omega = x * system->peak_omega, sigma = x < 1 ? 0.07 : 0.09;
    const double peak = pow(system->given.gamma, exp(-pow(x - 1, 2) / (2 * sigma * sigma)));
    return ref_system_density(system, omega) /
           (g * g * pow(omega, -5) * exp(-1.25 * pow(x, -4)) * peak);
}

TEST_LOOP(phillips_integrals_are_bessel_functions, 0, 12)
{
    ob_sea_params params = sea_of(OB_PHILLIPS);
    const double l = params.systems[0].damping = pow(10, _i / 2.0 - 4), length = 81 / g;
    params.systems[0].sides = 1 + _i % 2;
    const ref_system system = system_of(&params);
    const double m0 = 1.755e-3 * M_PI * length * l * bessel_k(1, 2 * l / length);
    ASSERT_RELATIVE(system.m0, m0, 5e-15);
    ASSERT_RELATIVE(moment(&system, 1, 0), m0, 1e-13);
    ASSERT_RELATIVE(moment(&system, 1, 2), 1.755e-3 * M_PI * bessel_k(0, 2 * l / length), 1e-13);
}

TEST(phillips_is_its_formula_on_one_side_or_two)
{
    ob_sea_params params = sea_of(OB_PHILLIPS);
    ASSERT_RELATIVE(system_of(&params).m0, 1.755e-3 * M_PI * pow(81 / g, 2) / 2, 5e-15);
    ASSERT_RELATIVE(hs_of(&params), 0.21 * 81 / g, 1e-4);
    params.systems[0].damping = 0.5;
    params.systems[0].alpha = 0.002;
    const ref_system two = system_of(&params);
    params.systems[0].sides = 1;
    const ref_system one = system_of(&params);
    const double psi = 0.002 * exp(-pow(0.5 * 81 / g, -2)) * 16 * 0.36 * exp(-0.0625);
    ASSERT_RELATIVE(ref_system_psi(&two, -0.3, 0.4), psi, 1e-14);
    ASSERT_RELATIVE(ref_system_psi(&one, 0.3, 0.4), psi, 1e-14);
    ck_assert(ref_system_psi(&one, -0.3, 0.4) == 0);
}

TEST_LOOP(phillips_reaches_a_height_under_any_damping, 0, 4)
{
    ob_sea_params params = sea_of(OB_PHILLIPS);
    params.systems[0].hs = 2;
    params.systems[0].wind = 2;
    const double l = params.systems[0].damping = pow(10, _i);
    const ref_system system = system_of(&params);
    ASSERT_RELATIVE(moment(&system, sqrt(g / sqrt(l * 4 / g)), 0), 0.25, 1e-13);
}

TEST(pm_and_jonswap_have_their_known_heights)
{
    ob_sea_params pm = sea_of(OB_PIERSON_MOSKOWITZ);
    ASSERT_NEAR(2 * M_PI * g / pow(system_of(&pm).peak_omega, 2), 67.45, 0.005);
    pm.systems[0].peak_wavelength = 165;
    pm.systems[0].normalise = OB_NORMALISE_NONE;
    ob_sea_params jonswap = pm;
    jonswap.systems[0].spectrum = OB_JONSWAP;
    ASSERT_RELATIVE(system_of(&pm).m0, 0.0081 / 5 * pow(165 / (2 * M_PI), 2), 5e-15);
    ASSERT_NEAR(hs_of(&pm), 4.2279, 5e-5);
    ASSERT_NEAR(hs_of(&jonswap), 5.2209, 5e-5);
    ASSERT_NEAR(system_of(&jonswap).m0 / system_of(&pm).m0, 1.52495, 5e-6);
}

TEST(a_height_is_met_to_rounding_in_any_water)
{
    uint64_t state = 3;
    for (int i = 0; i < 60; i++) {
        ob_sea_params params = sea_of(i % 3 ? OB_TMA : OB_JONSWAP);
        params.gravity = log_uniform(&state, 0.01, 1000);
        params.depth = log_uniform(&state, 1e-3, 1e5);
        params.surface_tension = i % 2 ? log_uniform(&state, 1e-3, 1) : 0;
        params.systems[0].tp = log_uniform(&state, 0.01, 1000);
        params.systems[0].gamma = 1 + 19 * test_uniform(&state);
        params.systems[0].hs = 4;
        const ref_system system = system_of(&params);
        ASSERT_RELATIVE(moment(&system, system.peak_omega, 0), 1.0, 5e-15);
    }
}

TEST(the_wind_sets_the_height_whatever_the_peak)
{
    ob_sea_params params = sea_of(OB_JONSWAP);
    ASSERT_NEAR(hs_of(&params), 1.734, 5e-4);
    params.systems[0].tp = 14;
    params.systems[0].wind = 18;
    ASSERT_RELATIVE(hs_of(&params), 4 * 0.21 * 81 / g, 1e-15);
    params.gravity = g / 2;
    ASSERT_RELATIVE(hs_of(&params), 8 * 0.21 * 81 / g, 1e-15);
}

TEST(a_fetch_sets_peak_and_level_until_something_overrides_it)
{
    ob_sea_params params = sea_of(OB_JONSWAP);
    ob_wave_system *given = &params.systems[0];
    given->fetch = 1e8;
    ASSERT_RELATIVE(system_of(&params).peak_omega, 0.877 * g / 9, 1e-15);
    given->fetch = 1000 * 81 / g;
    given->normalise = OB_NORMALISE_NONE;
    ref_system system = system_of(&params);
    ASSERT_RELATIVE(system.peak_omega, 2.2 * g / 9, 1e-15);
    ASSERT_RELATIVE(system.spreading.inverse_age, 2.2, 1e-15);
    for (int i = 0; i < 30; i++)
        ASSERT_RELATIVE(alpha_at(&system, 0.6 + 0.05 * i), 0.076 * pow(1000, -0.22), 1e-13);

    given->alpha = 0.01;
    given->peak_wavelength = 2 * M_PI;
    params.depth = 1;
    system = system_of(&params);
    ASSERT_RELATIVE(system.peak_omega, sqrt(g * tanh(1)), 1e-15);
    ASSERT_RELATIVE(alpha_at(&system, 1), 0.01, 1e-14);
    given->hs = 3;
    given->tp = M_PI;
    ck_assert(hs_of(&params) == 3 && system_of(&params).peak_omega == 2);
}

TEST_LOOP(a_calm_is_flat_and_cannot_be_given_a_height, 0, OB_TMA + 1)
{
    ob_sea_params params = sea_of((ob_spectrum)_i);
    params.n = 16;
    params.systems[0].wind = 0;
    ck_assert(represented_hs(&params) == 0);
    params.systems[0].hs = 0;
    ck_assert(represented_hs(&params) == 0);
    params.systems[0].hs = 1;
    ob_error error;
    double variance[16 * 16];
    ck_assert_int_eq(ref_variance(&params, 0, variance, &error), OB_BAD_INPUT);
    ck_assert_ptr_nonnull(strstr(error.message, "wind above 0"));
}

TEST(a_swell_needs_a_peak_and_a_level_but_no_wind)
{
    ob_sea_params params = sea_of(OB_PIERSON_MOSKOWITZ);
    params.systems[0].wind = 0;
    params.systems[0].tp = 2 * M_PI;
    ck_assert(hs_of(&params) == 0);
    params.systems[0].normalise = OB_NORMALISE_NONE;
    ASSERT_RELATIVE(system_of(&params).m0, 0.0081 * g * g / 5, 5e-15);
    params.systems[0].fetch = 1000;
    ck_assert(hs_of(&params) == 0);
    params.systems[0].hs = 2;
    ck_assert(hs_of(&params) == 2);
}

static double either(uint64_t *state, double a, double b)
{
    return test_uniform(state) < 0.5 ? a : b;
}

static ob_wave_system extreme_system(uint64_t *state)
{
    return (ob_wave_system){
        .spectrum = (ob_spectrum)(4 * test_uniform(state)),
        .wind = either(state, log_uniform(state, 1e-40, 1), either(state, 1e-320, 150)),
        .hs = either(state, NAN, either(state, 0, 100)),
        .tp = either(state, NAN, either(state, 0.01, 1000)),
        .peak_wavelength = either(state, NAN, either(state, 0.001, 1e5)),
        .fetch = either(state, NAN, either(state, 1, 1e8)),
        .alpha = either(state, NAN, either(state, 0, 10)),
        .gamma = either(state, 1, 20),
        .normalise = (ob_normalise)either(state, 0, 1),
        .from = either(state, -720, 45),
        .spreading = (ob_spreading)(6 * test_uniform(state)),
        .spread = either(state, NAN, either(state, 0, 200)),
        .sides = (int)either(state, 1, 2),
        .damping = either(state, 0, 1000),
    };
}

TEST(the_corners_of_every_range_are_finite)
{
    uint64_t state = 4;
    for (int i = 0; i < 1500; i++) {
        ob_sea_params params = ob_sea_params_default();
        params.gravity = either(&state, 0.01, 1000);
        params.depth = either(&state, INFINITY, either(&state, 0.001, 1e5));
        params.surface_tension = either(&state, 0, 1);
        params.systems[0] = extreme_system(&state);
        ob_error error;
        ref_spectrum spectrum;
        if (ref_spectrum_init(&params, &spectrum, &error) != OB_OK) {
            ck_assert(params.systems[0].hs > 0 && params.systems[0].wind < 1e-30);
            continue;
        }
        double sum = spectrum.m0 + ref_psi(&spectrum, 0, 0);
        for (int decade = -6; decade <= 8; decade++) {
            const double k = pow(10, decade);
            sum += ref_psi(&spectrum, k, k) + ref_psi(&spectrum, -k, -k) + ref_psi(&spectrum, 0, k);
        }
        ck_assert_msg(isfinite(sum) && sum >= 0, "case %d gives %g", i, sum);
    }
}
