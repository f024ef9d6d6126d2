#include "fixtures.h"
#include "reference/sea/table.h"

#include <string.h>

static double frequency[] = {0.05, 0.1, 0.15, 0.3}, density[] = {0, 4, 4, 1};
static const ob_spectrum_table plain = {4, 0, frequency, NULL, density, false};

/* Most of its energy comes from 60 degrees. Its rows integrate to 0, 4.2, 2.1 and 0. */
static double direction[] = {20, 60, 100, 280};
static double rose[] = {0, 0, 0, 0, 0.02, 0.07, 0, 0, 0.01, 0.035, 0, 0, 0, 0, 0, 0};
static const ob_spectrum_table directional = {4, 4, frequency, direction, rose, false};

static ob_sea_params sea_from(const ob_spectrum_table *table)
{
    ob_sea_params params = ob_sea_params_default();
    params.systems[0].table = table;
    return params;
}

TEST(a_table_is_linear_between_knots_and_zero_outside)
{
    ASSERT_NEAR(ref_table_density(&plain, 0.0625), 1, 1e-15);
    ASSERT_NEAR(ref_table_density(&plain, 0.25), 2, 1e-15);
    ck_assert(ref_table_density(&plain, 0.04) == 0 && ref_table_density(&plain, 0.31) == 0);
    ASSERT_NEAR(ref_table_m0(&plain), 0.1 + 0.2 + 0.375, 1e-15);
}

TEST(a_tail_continues_the_last_row)
{
    ob_spectrum_table table = plain;
    table.tail = true;
    ASSERT_NEAR(ref_table_density(&table, 0.6), 1.0 / 32, 1e-16);
    ck_assert(ref_table_density(&table, 0.04) == 0);
    ASSERT_NEAR(ref_table_m0(&table), 0.675 + 0.075, 1e-15);
    table = directional;
    table.frequency_count = 3;
    table.tail = true;
    ASSERT_NEAR(ref_table_directional_density(&table, 0.3, 60), 0.035 / 32, 1e-17);
    ASSERT_NEAR(ref_table_m0(&table), 0.105 + 0.1575 + 2.1 * 0.15 / 4, 1e-15);
}

TEST(the_peak_is_the_first_largest_knot_above_zero)
{
    ck_assert(ref_table_peak(&plain) == 0.1);
    double from_zero[] = {0, 0.1, 0.2}, falling[] = {9, 1, 2};
    ck_assert(ref_table_peak(&(ob_spectrum_table){3, 0, from_zero, NULL, falling, false}) == 0.2);
}

TEST(directions_wrap_through_north)
{
    ASSERT_NEAR(ref_table_directional_density(&directional, 0.1, 330), 0.01, 1e-16);
    ASSERT_NEAR(ref_table_directional_density(&directional, 0.1, -30), 0.01, 1e-16);
    ASSERT_NEAR(ref_table_directional_density(&directional, 0.125, 10), 0.0135, 1e-16);
    ASSERT_NEAR(ref_table_density(&directional, 0.125), 3.15, 1e-14);
}

TEST(a_table_with_directions_ignores_the_systems)
{
    ob_sea_params params = sea_from(&directional);
    const ref_system system = system_of(&params);
    const double omega = 0.2 * M_PI, k = omega * omega / 9.81, from = M_PI / 3;
    const double psi = 0.07 * (180 / M_PI) / (2 * M_PI) * omega / (2 * k * k);
    ASSERT_RELATIVE(ref_system_psi(&system, -k * sin(from), -k * cos(from)), psi, 1e-14);
    ck_assert(ref_system_psi(&system, k * sin(from), k * cos(from)) == 0);
    ASSERT_RELATIVE(density_from_psi(&system, k), 4.2 / (2 * M_PI), 1e-14);
}

TEST(a_table_without_directions_takes_the_systems)
{
    ob_sea_params params = sea_from(&plain);
    params.systems[0].spreading = OB_MITSUYASU;
    params.systems[0].spread = 32;
    params.systems[0].from = 0;
    const ref_system system = system_of(&params);
    /* 0.125 Hz is 1.25 times the peak frequency. */
    const ref_spreading expected = {.kind = OB_COS2S, .spread = 32 * pow(1.25, -2.5)};
    const double omega = 0.25 * M_PI, k = omega * omega / 9.81;
    const double psi =
        4 / (2 * M_PI) * ref_spreading_density(&expected, 1, 0) * omega / (2 * k * k);
    ASSERT_RELATIVE(ref_system_psi(&system, 0, -k), psi, 1e-14);
}

TEST_LOOP(the_grid_holds_a_tables_own_height_or_the_one_asked, 0, 2)
{
    ob_sea_params params = sea_from(_i ? &directional : &plain);
    params.n = 64;
    params.depth = 30;
    params.systems[0].wind = 0;
    ASSERT_RELATIVE(represented_hs(&params), 4 * sqrt(_i ? 0.42 : 0.675), 2e-3);
    params.systems[0].hs = 7;
    ASSERT_RELATIVE(represented_hs(&params), 7.0, 2e-3);
}

TEST(an_empty_table_is_flat_and_cannot_be_given_a_height)
{
    double zeros[4] = {0};
    const ob_spectrum_table empty = {4, 0, frequency, NULL, zeros, true};
    ob_sea_params params = sea_from(&empty);
    params.n = 16;
    ck_assert(represented_hs(&params) == 0);
    params.systems[0].hs = 1;
    ob_error error;
    ref_spectrum spectrum;
    ck_assert_int_eq(ref_spectrum_init(&params, &spectrum, &error), OB_BAD_INPUT);
    ck_assert_ptr_nonnull(strstr(error.message, "all zero"));
}
