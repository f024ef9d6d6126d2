/* The budget against closed forms, and the physics that it must show of the device's seas. */
#include "core/memory.h"
#include "stats/fixture.h"

static double balance(const budget_account *account)
{
    const double above = isnan(account->lost_above) ? 0 : account->lost_above;
    return account->wanted - account->lost_below - above + account->counted_twice;
}

static double pm_variance_below(double k, double kp)
{
    return 0.0081 / (5 * kp * kp) * exp(-1.25 * kp * kp / (k * k));
}

TEST(pm_has_its_closed_forms)
{
    ob_sea_params params = fixture_params();
    params.systems[0].spectrum = OB_PIERSON_MOSKOWITZ;
    params.systems[0].normalise = OB_NORMALISE_NONE;
    params.systems[0].peak_wavelength = 165;
    const double kp = 2 * M_PI / 165, tp = 2 * M_PI / sqrt(9.81 * kp);
    const budget book = fixture_budget(&params);
    ASSERT_NEAR(book.hs_target, 4.2279, 5e-5);
    for (const budget_row *row = book.cascades; row < book.cascades + 3; row++)
        ASSERT_NEAR(row->variance.wanted,
                    pm_variance_below(row->k_max, kp) - pm_variance_below(row->k_min, kp), 1e-12);
    ASSERT_NEAR(book.total.variance.lost_above,
                pm_variance_below(INFINITY, kp) - pm_variance_below(book.total.k_max, kp), 1e-12);
    ASSERT_NEAR(book.hs_coarse, 4 * sqrt(pm_variance_below(book.cascades[1].k_max, kp)), 2e-3);
    ASSERT_NEAR(book.tp, tp, 1e-9);
    ASSERT_NEAR(book.tm01_target, tp / (pow(1.25, 0.25) * tgamma(0.75)), 1e-9);
    ASSERT_NEAR(book.tm02_target, tp / pow(1.25 * M_PI, 0.25), 1e-9);
    ASSERT_NEAR(book.tm01, book.tm01_target, 0.005 * tp);
    ASSERT_NEAR(book.steepness, 0.0081, 1e-12);
    /* E1(x) = -ln x - Euler's constant + x, for small x. */
    const double x = 1.25 * pow(kp / book.total.k_max, 2);
    ck_assert(book.mss_diverges && isnan(book.total.mss.lost_above));
    ASSERT_NEAR(book.total.mss.wanted, 0.0081 / 4 * (x - log(x) - 0.5772156649), 1e-9);
    ASSERT_NEAR(book.directional_spread, sqrt(2 - 16 / (3 * M_PI)) * 180 / M_PI, 0.5);
    ck_assert_double_eq(book.joint_period, 4608);
}

TEST(damped_phillips_has_a_finite_slope_and_no_direction)
{
    ob_sea_params params = fixture_params();
    params.systems[0].spectrum = OB_PHILLIPS;
    params.systems[0].sides = 2;
    params.systems[0].damping = 9.0 * 9 / 9.81 / 2;
    const budget book = fixture_budget(&params);
    const double bessel_k0_of_1 = 0.42102443824;
    ck_assert(!book.mss_diverges);
    ASSERT_NEAR(book.total.mss.wanted, 1.755e-3 * M_PI * bessel_k0_of_1, 1e-12);
    ck_assert(isnan(book.from_mean) && isnan(book.from_measured));
}

TEST(accounts_balance_whatever_is_lost_or_repeated)
{
    static const double tiles[][3] = {
        {512, 96, 18}, {40, 20, 10}, {8192, 30, 18}, {4096, 2048, 1024}};
    ob_sea_params params = fixture_params();
    params.systems[0].spectrum = OB_PIERSON_MOSKOWITZ;
    for (int i = 0; i < 2 * OB_COUNT(tiles); i++) {
        for (int j = 0; j < 3; j++)
            params.tiles[j] = tiles[i / 2][j];
        params.bands = i % 2 ? OB_BANDS_OVERLAP : OB_BANDS_SPLIT;
        const budget book = fixture_budget(&params);
        for (int j = 0; j <= 3; j++) {
            const budget_row *row = j < 3 ? &book.cascades[j] : &book.total;
            ASSERT_NEAR(row->variance.represented, balance(&row->variance),
                        0.02 * book.total.variance.wanted);
            /* A mode's k stands for its whole cell, which is coarse where a tile is too short. */
            if (params.tiles[2] > 1000 || i == 0)
                ASSERT_NEAR(row->mss.represented, balance(&row->mss),
                            0.005 * book.total.mss.wanted);
        }
        ck_assert_int_eq(book.total.variance.counted_twice > 0, i % 2);
    }
}

TEST(fixed_amplitudes_realise_what_is_represented)
{
    ob_sea_params params = fixture_params();
    params.amplitudes = OB_AMPLITUDES_FIXED;
    const budget book = fixture_budget(&params);
    for (const budget_row *row = book.cascades; row < book.cascades + 3; row++) {
        ASSERT_NEAR(row->variance.realised / row->variance.represented, 1, 1e-3);
        ASSERT_NEAR(row->mss.realised / row->mss.represented, 1, 1e-3);
        ASSERT_NEAR(row->jacobian.mean, 1, 1e-6);
        ASSERT_NEAR(row->jacobian.sd / sqrt(row->mss.represented), 1, 0.01);
    }
    ASSERT_NEAR(book.hs_high, book.hs_low, 1e-3);
}

TEST(summed_foam_is_near_its_first_order_prediction)
{
    ob_sea_params params = fixture_params();
    params.n = 256;
    params.choppiness = 1.3;
    const budget book = fixture_budget(&params);
    const budget_jacobian *sum = &book.total.jacobian;
    ASSERT_NEAR(sum->sd_predicted, 1.3 * sqrt(book.total.mss.represented), 1e-12);
    ASSERT_NEAR(sum->sd / sum->sd_predicted, 1, 0.03);
    ASSERT_NEAR(sum->mean, 1, 0.002);
    ASSERT_NEAR(sum->foam_coverage_predicted, 0.034, 0.001);
    /* The quadratic term of J skews it, and thins the low tail. */
    ASSERT_NEAR(sum->foam_coverage / sum->foam_coverage_predicted, 0.85, 0.15);
}

TEST(the_sampling_interval_holds_most_seeds)
{
    enum { SEEDS = 200 };
    ob_sea_params params = fixture_params();
    params.systems[0].spreading = OB_COS2S;
    const budget first = fixture_budget(&params);
    ob_sea *sea = fixture_sea(&params);
    ob_error error;
    int outside = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        budget book = first;
        book.total.variance.realised = 0;
        ASSERT_OK(ob_sea_reseed(sea, seed, &error));
        ASSERT_OK(budget_add_realised(sea, &params, 0, &book, &error));
        outside += book.hs_realised < book.hs_low || book.hs_realised > book.hs_high;
    }
    /* 10 are expected, give or take 3. */
    ASSERT_NEAR(outside, 10, 7);
}

TEST(waves_travel_away_from_where_they_come_from)
{
    ob_sea_params params = fixture_params();
    ck_assert_double_gt(fixture_budget(&params).travel_x, 0.99);
    for (int from = 0; from < 360; from += 50) {
        params.systems[0].from = from;
        const budget book = fixture_budget(&params);
        ASSERT_NEAR(remainder(book.from_mean - from, 360), 0, 0.1);
        ASSERT_NEAR(remainder(book.from_measured - from, 360), 0, 5);
    }
}

/* A quick part of hs_invariance.py. */
TEST(represented_hs_does_not_depend_on_the_grid)
{
    static const int grids[][2] = {{128, 2}, {256, 3}};
    ob_sea_params params = fixture_params();
    for (int i = 0; i <= OB_ISOTROPIC; i++) {
        params.n = grids[i / 3][0];
        params.cascades = grids[i / 3][1];
        params.systems[0].spreading = i;
        for (int wind = 4; wind <= 25; wind += 21) {
            params.systems[0].wind = wind;
            ASSERT_NEAR(fixture_budget(&params).hs_represented / (0.21 * wind * wind / 9.81), 1,
                        0.01);
        }
    }
}

enum { SMALL_N = 16 };

static void assert_fields_are_finite(ob_sea *sea, const ob_sea_params *params, int64_t ticks)
{
    ob_error error;
    float samples[SMALL_N * SMALL_N];
    ASSERT_OK(ob_sea_enqueue_frame(sea, ticks, &error));
    int bad = 0;
    for (int i = 0; i < params->cascades * OB_FIELD_COUNT; i++) {
        ASSERT_OK(ob_sea_read_field(sea, i / OB_FIELD_COUNT, i % OB_FIELD_COUNT, samples, &error));
        for (int j = 0; j < OB_COUNT(samples); j++)
            bad += !isfinite(samples[j]);
    }
    ck_assert_msg(
        bad == 0, "%s, %s, wind %g, depth %g", ob_spectrum_names[params->systems[0].spectrum],
        ob_spreading_names[params->systems[0].spreading], params->systems[0].wind, params->depth);
}

/* Every spectrum and spreading: at the four corners of the range, then in light and any wind. */
TEST(every_wind_and_depth_gives_finite_fields)
{
    enum { SPECTRA = OB_TMA + 1, KINDS = SPECTRA * (OB_ISOTROPIC + 1), ROUNDS = 10 };
    ob_sea_params params = fixture_params();
    params.n = SMALL_N;
    ob_wave_system *system = &params.systems[0];
    uint64_t state = 4;
    for (int i = 0; i < ROUNDS * KINDS; i++) {
        const int round = i / KINDS;
        system->spectrum = i % SPECTRA;
        system->spreading = i % KINDS / SPECTRA;
        system->from = 360 * test_uniform(&state);
        system->wind = 40 * (round < 4 ? round % 2 : pow(test_uniform(&state), round % 2 ? 1 : 8));
        params.depth = 0.1 * pow(1e5, round < 4 ? round >= 2 : test_uniform(&state));
        params.seed = i;
        assert_fields_are_finite(fixture_sea(&params), &params, (int64_t)i << 24);
    }
}

void test_register(TCase *tests)
{
    fixture_prepare(tests);
}
