#include "seas.h"

#include <string.h>

static test_sea record_of(const ob_sea_params *params, double duration)
{
    ob_error error;
    test_sea sea = {.params = *params};
    ASSERT_OK(ref_components_record(params, duration, &sea.list, &error));
    return sea;
}

/* The mean of exp(i order from) over the waves in a range of frequency, by variance. */
static double complex circular_moment(const ref_components *list, int order, double low_hz,
                                      double high_hz)
{
    double complex sum = 0;
    double total = 0;
    for (size_t i = 0; i < list->count; i++) {
        const ob_component *wave = &list->items[i];
        if (wave->omega < 2 * M_PI * low_hz || wave->omega >= 2 * M_PI * high_hz)
            continue;
        sum += wave->amplitude * wave->amplitude * cexp(I * order * atan2(-wave->kx, -wave->ky));
        total += wave->amplitude * wave->amplitude;
    }
    return sum / total;
}

TEST_LOOP(a_buoys_series_gives_back_the_spectrum, OB_PHILLIPS, OB_TMA + 1)
{
    enum { DURATION = 64, SAMPLES = 512 };
    ob_sea_params params = sea_of(_i);
    params.amplitudes = OB_AMPLITUDES_FIXED;
    params.depth = 30;
    const ref_system system = system_of(&params);
    test_sea sea = record_of(&params, DURATION);
    double series[SAMPLES];
    for (int i = 0; i < SAMPLES; i++)
        series[i] = probe_at(&sea, (ob_probe){17, -4, 0, true}, i / 8.0).field[OB_PROBE_HEIGHT];
    const double spacing = 2 * M_PI / DURATION;
    for (int j = 1; j < 40; j++) {
        double complex coefficient = 0;
        for (int i = 0; i < SAMPLES; i++)
            coefficient += series[i] * cexp(2 * M_PI * I * i * j / SAMPLES) / SAMPLES;
        const double density = ref_system_density(&system, j * spacing);
        ASSERT_NEAR(2 * pow(cabs(coefficient), 2) / spacing, density, 1e-6 * density + 1e-20);
    }
    ASSERT_RELATIVE(ref_components_variance(&sea.list), system.m0, 0.03);
    sea_free(&sea);
}

/* With Gaussian amplitudes each a^2/2 is exponential, so its deviation equals its mean. */
TEST(three_hours_fix_hs_within_three_percent)
{
    ob_sea_params params = ob_sea_params_default();
    params.systems[0].tp = 16;
    params.systems[0].hs = 3;
    params.amplitudes = OB_AMPLITUDES_FIXED;
    test_sea fixed = record_of(&params, 10800);
    const double m0 = ref_components_variance(&fixed.list);
    ASSERT_RELATIVE(4 * sqrt(m0), 3.0, 1e-3);
    params.amplitudes = OB_AMPLITUDES_GAUSSIAN;
    test_sea random = record_of(&params, 10800);
    double spread = 0, mean = 0, square = 0, count = 0;
    for (size_t i = 0; i < fixed.list.count; i++) {
        const double variance = pow(fixed.list.items[i].amplitude, 2) / 2;
        if (variance == 0)
            continue;
        const double ratio = pow(random.list.items[i].amplitude, 2) / 2 / variance;
        spread = hypot(spread, variance);
        mean += ratio, square += ratio * ratio, count++;
    }
    ASSERT_NEAR(mean / count, 1, 4 / sqrt(count));
    ASSERT_NEAR(square / count, 2, 4 * sqrt(20 / count));
    ck_assert_double_lt(spread / m0 / 2, 0.03);
    ASSERT_RELATIVE(ref_components_variance(&random.list), m0, 4 * spread / m0);
    sea_free(&fixed);
    sea_free(&random);
}

TEST(directions_follow_each_systems_spreading)
{
    double frequency[][4] = {{0.04, 0.05, 0.19, 0.2}, {0.2, 0.21, 0.39, 0.4}};
    double direction[] = {80, 100, 120};
    double plain[] = {0, 1, 1, 0}, peaked[] = {0, 0, 0, 0, 0.1, 0, 0, 0.1, 0, 0, 0, 0};
    const ob_spectrum_table tables[] = {{4, 0, frequency[0], NULL, plain, false},
                                        {4, 3, frequency[1], direction, peaked, false}};
    ob_sea_params params = ob_sea_params_default();
    params.amplitudes = OB_AMPLITUDES_FIXED;
    params.system_count = 2;
    params.systems[0].from = 200;
    params.systems[1] = params.systems[0];
    params.systems[0].table = &tables[0];
    params.systems[1].table = &tables[1];
    test_sea sea = record_of(&params, 10000);
    ck_assert_uint_eq(sea.list.count, 4000);
    ASSERT_RELATIVE(ref_components_variance(&sea.list), 0.15 + 0.19 * 2, 1e-6);

    /* The bounds are four standard errors of 1500 and of 1900 draws. */
    const double complex broad = circular_moment(&sea.list, 1, 0, 0.2);
    ASSERT_NEAR(carg(broad) * 180 / M_PI, 200 - 360, 3.5);
    ASSERT_NEAR(cabs(broad), 8 / (3 * M_PI), 0.02);
    const double complex narrow = circular_moment(&sea.list, 6, 0.2, 1);
    ASSERT_NEAR(carg(narrow * cexp(-I * 6 * 100 * M_PI / 180)) * 180 / M_PI / 6, 0, 0.9);
    ASSERT_NEAR(cabs(narrow), pow(sin(M_PI / 3) / (M_PI / 3), 2), 0.035);
    sea_free(&sea);
}

TEST(impossible_records_are_refused_and_a_calm_is_empty)
{
    ob_sea_params params = ob_sea_params_default();
    ob_error error;
    ref_components list;
    ck_assert_int_eq(ref_components_record(&params, 0, &list, &error), OB_BAD_INPUT);
    ck_assert_int_eq(ref_components_record(&params, 3e8, &list, &error), OB_TOO_LARGE);
    ck_assert_ptr_nonnull(strstr(error.message, "shorten"));
    ck_assert_ptr_null(list.items);
    params.systems[0].wind = 0;
    test_sea calm = record_of(&params, 100);
    ck_assert_uint_eq(calm.list.count, 0);
    ASSERT_NEAR(probe_at(&calm, (ob_probe){0}, 1).field[OB_PROBE_NORMAL_Z], 1, 0);
    sea_free(&calm);
}
