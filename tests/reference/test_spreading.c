#include "fixtures.h"

static double cos2s(double s, double theta)
{
    const ref_spreading spreading = {.kind = OB_COS2S, .spread = s};
    return ref_spreading_density(&spreading, 1, theta);
}

/* Far from the peak s is small, and the cusp upwind limits the quadrature and not the formula. */
TEST_LOOP(each_spreading_integrates_to_one, 0, OB_ISOTROPIC + 1)
{
    ob_sea_params params = sea_of(OB_TMA);
    params.depth = 12;
    params.systems[0].from = 30;
    params.systems[0].spreading = (ob_spreading)_i;
    const ref_system system = system_of(&params);
    const bool has_cusp = _i == OB_MITSUYASU || _i == OB_HASSELMANN;
    for (int i = 0; i < 20; i++) {
        const double omega = system.peak_omega * 0.5 * pow(1.12, i);
        ASSERT_RELATIVE(density_from_psi(&system, ref_wavenumber(&system.water, omega)),
                        ref_system_density(&system, omega), has_cusp ? 2e-5 : 1e-13);
    }
}

TEST_LOOP(phillips_density_is_its_integral_round_the_circle, 1, 3)
{
    ob_sea_params params = sea_of(OB_PHILLIPS);
    params.systems[0].sides = _i;
    const ref_system system = system_of(&params);
    ASSERT_RELATIVE(density_from_psi(&system, 0.2), ref_system_density(&system, sqrt(9.81 * 0.2)),
                    1e-14);
}

/* For whole s the peak is (2s)!!/(2s - 1)!! over 2 pi, and 1/4 at s = 1/2 starts the half steps. */
TEST_LOOP(cos2s_is_normalised_to_rounding, 0, 2)
{
    long double peak = _i ? 0.25L : 1 / (2 * acosl(-1));
    for (int i = 0; i <= 200; i++) {
        const double s = i + 0.5 * _i;
        ASSERT_RELATIVE(cos2s(s, 0), (double)peak, 2e-15);
        peak *= (s + 1.0L) / (s + 0.5L);
    }
}

TEST(cos2s_has_a_default_and_a_floor_upwind)
{
    ck_assert(cos2s(NAN, 1) == cos2s(10, 1));
    ASSERT_RELATIVE(cos2s(0.25, M_PI), 1e-3 * cos2s(0.25, 0), 1e-15);
}

TEST(mitsuyasu_and_hasselmann_choose_their_exponents)
{
    const struct {
        ref_spreading spreading;
        double x, s;
    } cases[] = {
        {{OB_MITSUYASU, 64, 1}, 0.5, 2},
        {{OB_MITSUYASU, 64, 1}, 4, 2},
        {{OB_MITSUYASU, NAN, 4}, 1, 11.5 / 32},
        {{OB_MITSUYASU, NAN, 0}, 1, 200},
        {{OB_HASSELMANN, NAN, 1}, 1.04, 6.97 * pow(1.04, 4.06)},
        {{OB_HASSELMANN, NAN, 2.17}, 1.06, 9.77 * pow(1.06, -3.78)},
    };
    for (int i = 0; i < OB_COUNT(cases); i++)
        ASSERT_RELATIVE(ref_spreading_density(&cases[i].spreading, cases[i].x, 0.3),
                        cos2s(cases[i].s, 0.3), 1e-14);
}

TEST(donelan_chooses_its_width)
{
    const ref_spreading donelan = {.kind = OB_DONELAN};
    const double cases[][2] = {{0.3, 2.61 * pow(0.56, 1.3)},
                               {0.94, 2.61 * pow(0.94, 1.3)},
                               {0.96, 2.28 * pow(0.96, -1.3)},
                               {1.59, 2.28 * pow(1.59, -1.3)},
                               {1.61, pow(10, -0.4 + 0.8393 * exp(-0.567 * log(1.61 * 1.61)))}};
    for (int i = 0; i < OB_COUNT(cases); i++) {
        const double fall = ref_spreading_density(&donelan, cases[i][0], 0) /
                            ref_spreading_density(&donelan, cases[i][0], -1);
        ASSERT_RELATIVE(acosh(sqrt(fall)), cases[i][1], 1e-14);
    }
}

TEST(waves_travel_away_from_their_bearing)
{
    ob_sea_params params = sea_of(OB_PHILLIPS);
    for (int from = -720; from <= 720; from += 15) {
        params.systems[0].from = from;
        const ref_system system = system_of(&params);
        ASSERT_NEAR(system.travel_x, -sin(from * M_PI / 180), 4e-15);
        ASSERT_NEAR(system.travel_y, -cos(from * M_PI / 180), 4e-15);
        ck_assert(from % 90 != 0 || system.travel_x * system.travel_y == 0);
    }
}
