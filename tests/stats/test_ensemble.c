/* Ensembles on the device: against the reference, however they are split. */
#include "core/memory.h"
#include "reference/sea/reference.h"
#include "reference/sea/statistics.h"
#include "sea/ensemble/ensemble.h"
#include "stats/fixture.h"

#include <stdlib.h>

enum { N = 64, CASCADES = 3 };

static ob_tally tally_of(const ob_sea_params *params, int first, int count)
{
    ob_error error;
    ob_ensemble *ensemble = NULL;
    ob_tally tally = {0};
    ASSERT_OK(ob_ensemble_create(fixture_sea(params), &ensemble, &error));
    ASSERT_OK(ob_ensemble_tally(ensemble, first, count, &tally, &error));
    ob_ensemble_destroy(&ensemble);
    return tally;
}

TEST(any_split_of_the_members_gives_the_same_bits)
{
    static const int ranges[][2] = {{77, 73}, {0, 1}, {1, 76}};
    const ob_sea_params params = fixture_params();
    union {
        ob_tally tally;
        int64_t words[OB_TALLY_WORDS];
    } whole = {tally_of(&params, 0, 150)}, part;
    ck_assert_int_eq(whole.tally.samples, 150 * N * N);
    for (int i = 0; i < OB_COUNT(ranges); i++) {
        part.tally = tally_of(&params, ranges[i][0], ranges[i][1]);
        for (int word = 0; word < OB_TALLY_WORDS; word++)
            whole.words[word] -= part.words[word];
    }
    for (int word = 0; word < OB_TALLY_WORDS; word++)
        ck_assert_int_eq(whole.words[word], 0);
}

/* The reference alone, from its own spectrum on; the seed wraps round on the way. */
TEST(a_member_is_the_sea_with_a_later_seed)
{
    static double variance[CASCADES][N * N];
    static double complex h0[CASCADES][N * N];
    ob_error error;
    ob_sea_params params = fixture_params();
    params.systems[0].from = 10;
    params.seed = UINT64_MAX;
    const ob_tally tally = tally_of(&params, 5, 1);
    params.seed = 4;
    for (int i = 0; i < CASCADES; i++) {
        ASSERT_OK(ref_variance(&params, i, variance[i], &error));
        ref_amplitudes(&params, i, variance[i], h0[i]);
    }
    const ref_ensemble_scale scale =
        ref_ensemble_scale_of(&params, (const double *[]){variance[0], variance[1], variance[2]});
    ob_frame_statistics expected;
    ASSERT_OK(ref_member_statistics(&params, (const double complex *[]){h0[0], h0[1], h0[2]}, scale,
                                    &expected, &error));
    ck_assert_int_eq(scale.axis, OB_ALONG_Y);
    ck_assert_int_eq(tally.crests, expected.crest_count);
    for (int i = 0; i < OB_MOMENTS; i++) {
        const double unit = pow(scale.sigma, i + 1);
        ASSERT_NEAR(ob_fixed_sum_value(tally.elevation[i]) / (N * N),
                    expected.elevation_moments[i] / unit, 1e-5);
        ASSERT_NEAR(ob_fixed_sum_value(tally.crest[i]) / (double)tally.crests,
                    expected.crest_moments[i] / unit, 1e-5);
    }
}

TEST(a_member_that_is_not_finite_is_refused)
{
    ob_tally tally = {0};
    ck_assert(!ob_tally_add(&tally, &(ob_member){.samples = 1, .elevation[2] = NAN}));
    ck_assert(!ob_tally_add(&tally, &(ob_member){.samples = 1, .crest[3] = INFINITY}));
    ck_assert_int_eq(tally.members, 0);
}

void test_register(TCase *tests)
{
    fixture_prepare(tests);
}
