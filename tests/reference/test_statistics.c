#include "reference/sea/statistics.h"
#include "seas.h"

TEST_LOOP(one_wave_has_a_cosines_moments_and_equal_crests, 0, 2)
{
    const ob_sea_params params = sea_on_tile(32, 50);
    test_sea sea = sea_of_one_wave(&params, _i == OB_ALONG_X ? 2 : 0, _i == OB_ALONG_X ? 0 : 2, 3);
    ob_error error;
    ob_frame_statistics along, across;
    ASSERT_OK(
        ref_member_statistics(&params, sea.h0, (ref_ensemble_scale){2.3, _i}, &along, &error));
    ASSERT_OK(
        ref_member_statistics(&params, sea.h0, (ref_ensemble_scale){2.3, !_i}, &across, &error));
    const double moments[] = {0, 9.0 / 2, 0, 81 * 3.0 / 8};
    for (int i = 0; i < OB_MOMENTS; i++) {
        ASSERT_NEAR(along.elevation_moments[i], moments[i], 1e-13);
        ASSERT_NEAR(along.crest_moments[i], pow(3, i + 1), 1e-12);
    }
    ck_assert_uint_eq(along.crest_count, 64);
    ck_assert_uint_eq(along.crest_bins[10], 64);
    ck_assert_uint_eq(across.crest_count, 0);
    sea_free(&sea);
}

TEST(runs_wrap_round_and_outliers_fill_the_end_bins)
{
    const double elevation[] = {1,       -1, 2,   3,   /**/ 1,  2,  3,  4,
                                /**/ -1, 20, -20, 0.3, /**/ -1, -1, -1, -1};
    const ob_frame_statistics found =
        ref_elevation_statistics(elevation, 4, (ref_ensemble_scale){1, OB_ALONG_X});
    ck_assert_uint_eq(found.crest_count, 3);
    ASSERT_NEAR(found.crest_moments[0], 23.3 / 3, 1e-14);
    ck_assert(found.crest_bins[2] == 1 && found.crest_bins[24] == 1 && found.crest_bins[63] == 1);
    ck_assert(found.elevation_bins[0] == 1 && found.elevation_bins[127] == 1);
    ck_assert_uint_eq(found.elevation_bins[56], 6);

    const ob_frame_statistics flat =
        ref_elevation_statistics((double[16]){0}, 4, (ref_ensemble_scale){0});
    ck_assert(flat.elevation_bins[64] == 16 && flat.crest_count == 0 && flat.crest_moments[0] == 0);
}

static ref_ensemble_scale scale_of(const ob_sea_params *params)
{
    double *variance = variance_of(params, 0);
    const ref_ensemble_scale scale = ref_ensemble_scale_of(params, (const double *[]){variance});
    free(variance);
    return scale;
}

TEST_LOOP(crests_are_sought_along_the_travel, 0, 4)
{
    const struct {
        double from;
        ob_crest_axis axis;
    } cases[] = {{270, OB_ALONG_X}, {10, OB_ALONG_Y}, {225, OB_ALONG_X}, {220, OB_ALONG_Y}};
    ob_sea_params params = sea_on_tile(16, 300);
    params.systems[0].from = cases[_i].from;
    ck_assert_int_eq(scale_of(&params).axis, cases[_i].axis);
    ASSERT_RELATIVE(4 * scale_of(&params).sigma, represented_hs(&params), 1e-14);
}

TEST(an_ensemble_is_gaussian_with_rayleigh_crests)
{
    enum { MEMBERS = 30, N = 64 };
    ob_sea_params params = sea_on_tile(N, 700);
    params.systems[0].spreading = OB_COS2S;
    params.systems[0].spread = 40;
    const ref_ensemble_scale scale = scale_of(&params);
    double *variance = variance_of(&params, 0);
    static double complex h0[N * N];
    double second = 0, fourth = 0, within_sigma = 0, crests = 0, crest_squares = 0;
    for (int i = 0; i < MEMBERS; i++, params.seed++) {
        ob_error error;
        ob_frame_statistics member;
        ref_amplitudes(&params, 0, variance, h0);
        ASSERT_OK(
            ref_member_statistics(&params, (const double complex *[]){h0}, scale, &member, &error));
        second += member.elevation_moments[1] / MEMBERS;
        fourth += member.elevation_moments[3] / MEMBERS;
        for (int bin = 56; bin < 72; bin++)
            within_sigma += (double)member.elevation_bins[bin] / (MEMBERS * N * N);
        crests += (double)member.crest_count;
        crest_squares += member.crest_moments[1] * (double)member.crest_count;
    }
    free(variance);
    ASSERT_RELATIVE(second, scale.sigma * scale.sigma, 0.06);
    ASSERT_NEAR(fourth / (second * second), 3, 0.15);
    ASSERT_NEAR(within_sigma, erf(M_SQRT1_2), 0.015);
    /* Rayleigh's 2 is for a narrow band, finely sampled; at 6 samples a wave some tops are missed.
     */
    ASSERT_NEAR(crest_squares / crests / second, 1.85, 0.15);
}
