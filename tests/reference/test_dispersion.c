#include "fixtures.h"

static ref_water random_water(uint64_t *state)
{
    ref_water water = {.gravity = log_uniform(state, 0.01, 1000), .depth = INFINITY};
    if (test_uniform(state) < 0.5)
        water.tension = log_uniform(state, 1e-9, 1e-3);
    if (test_uniform(state) < 0.8)
        water.depth = log_uniform(state, 1e-3, 1e5);
    return water;
}

TEST(omega_follows_gravity_tension_and_depth)
{
    ob_sea_params params = ob_sea_params_default();
    params.gravity = 3.71;
    params.surface_tension = 0.074;
    params.depth = 0.01;
    const ref_water water = ref_water_of(&params);
    ASSERT_RELATIVE(ref_omega(&water, 200), sqrt((742 + 0.074 / 1025 * 8e6) * tanh(2)), 1e-15);
    ck_assert(ref_omega(&water, 0) == 0 && ref_wavenumber(&water, 0) == 0);
}

TEST(wavenumber_inverts_omega)
{
    uint64_t state = 1;
    for (int i = 0; i < 20000; i++) {
        const ref_water water = random_water(&state);
        const double k = log_uniform(&state, 1e-12, 1e16);
        ASSERT_RELATIVE(ref_wavenumber(&water, ref_omega(&water, k)), k, 2e-15);
    }
}

TEST(group_speed_is_the_slope_of_omega)
{
    uint64_t state = 2;
    for (int i = 0; i < 2000; i++) {
        const ref_water water = random_water(&state);
        const double k = log_uniform(&state, 1e-5, 1e6), h = 1e-5 * k;
        const double slope = (ref_omega(&water, k + h) - ref_omega(&water, k - h)) / (2 * h);
        ASSERT_RELATIVE(ref_group_speed(&water, k), slope, 1e-9);
    }
}

TEST(a_loop_rounds_to_the_nearest_harmonic)
{
    ASSERT_NEAR(ref_looped_omega(2.4, 2 * M_PI), 2, 1e-15);
    ASSERT_NEAR(ref_looped_omega(2.6, 2 * M_PI), 3, 1e-15);
    ck_assert(ref_looped_omega(0.4, 2 * M_PI) == 0);
    ck_assert(ref_looped_omega(2.4, 0) == 2.4);
}

TEST(the_highest_frequency_is_the_corner_modes)
{
    const ob_sea_params params = ob_sea_params_default();
    ASSERT_RELATIVE(ref_omega_max(&params, 1), sqrt(9.81 * hypot(128, 128) * 2 * M_PI / 96), 1e-15);
}
