/* Crests of records, and the laws of Rayleigh and Forristall. */
#include "stats/crests.h"
#include "support/test.h"

static crest_laws laws_of(double hs, double depth, ob_spreading spreading)
{
    ob_error error;
    ob_sea_params params = ob_sea_params_default();
    params.depth = depth;
    params.systems[0].spectrum = OB_JONSWAP;
    params.systems[0].hs = hs;
    params.systems[0].tp = 14;
    params.systems[0].spreading = spreading;
    ref_spectrum spectrum;
    ASSERT_OK(ref_spectrum_init(&params, &spectrum, &error));
    return crest_laws_of(&spectrum);
}

/* Worked by hand from the fits, with T1 = 0.8343 Tp. */
TEST(the_laws_give_the_crest_that_one_wave_in_a_hundred_exceeds)
{
    const crest_laws deep = laws_of(12, INFINITY, OB_COS2S);
    ASSERT_NEAR(deep.tm01, 11.68, 0.005);
    ASSERT_NEAR(crest_law_height(deep.rayleigh, 0.01), 9.105, 0.001);
    ASSERT_NEAR(crest_law_height(deep.forristall, 0.01), 9.871, 0.003);
    ASSERT_NEAR(crest_law_height(laws_of(12, INFINITY, OB_LONG_CRESTED).forristall, 0.01), 10.008,
                0.003);
    ASSERT_NEAR(crest_law_height(laws_of(12, 30, OB_COS2S).forristall, 0.01), 11.3, 0.05);
}
END_TEST

/* Crests of 0.001 to 1 m, the highest of which lies astride the record's ends. */
TEST(a_tally_counts_each_wave_once)
{
    enum { WAVES = 1000, SAMPLES = 4 * WAVES };
    static const double shape[] = {0.5, 1, -1, -0.5};
    static crest_tally tally;
    double heights[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        const int wave = i / 4;
        heights[(i + SAMPLES - 1) % SAMPLES] = shape[i % 4] * (WAVES - wave) / WAVES;
    }
    ck_assert(crest_tally_add(&tally, heights, SAMPLES, 2));
    ck_assert(crest_tally_add(&tally, heights, SAMPLES, 2));
    heights[7] = NAN;
    ck_assert(!crest_tally_add(&tally, heights, SAMPLES, 2));
    ck_assert_int_eq(tally.crests, SAMPLES / 2);
    ASSERT_NEAR(crest_tally_height(&tally, 0.5, 2), 0.5, 0.002);
    ASSERT_NEAR(crest_tally_height(&tally, 0.01, 2), 0.99, 0.002);
    ck_assert(isnan(crest_tally_height(&tally, 0.001, 2)));
    const crest_means means = crest_tally_means(&tally, 2);
    ASSERT_NEAR(means.mean_level, 0, 1e-8);
    ASSERT_NEAR(means.highest, 1, 1e-8);
    ASSERT_NEAR(means.hs, 4 * sqrt(0.625 / 3), 2e-3);
}
END_TEST
