#include "fixtures.h"
#include "reference/sea/noise.h"
#include "reference/sea/philox.h"

enum { N = 256 };
static uint32_t words[2 * N * N];

/* The known answers that come with Random123. */
static const struct {
    ref_philox_block counter;
    uint64_t key;
    ref_philox_block output;
} known[] = {
    {{{0, 0, 0, 0}}, 0, {{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}}},
    {{{~0U, ~0U, ~0U, ~0U}}, UINT64_MAX, {{0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}}},
    {{{0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}},
     0x299f31d0a4093822,
     {{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}}},
};

TEST_LOOP(philox_gives_the_known_answers, 0, OB_COUNT(known))
{
    const ref_philox_block output = ref_philox(known[_i].counter, known[_i].key);
    ck_assert_mem_eq(&output, &known[_i].output, sizeof output);
}

TEST(a_mode_is_keyed_by_its_signed_numbers_and_cascade)
{
    ob_sea_params params = sea_on_tile(16, 100);
    params.seed = 0x123456789abcdef;
    ref_noise(&params, 2, words);
    const ref_philox_block r = ref_philox((ref_philox_block){{0xfffffffd, 5, 2, 0}}, params.seed);
    ck_assert_mem_eq(words + 2 * mode_index(&params, -3, 5), r.word, 2 * sizeof *words);

    double *variance = variance_of(&params, 0);
    double complex *h0 = amplitudes_of(&params, 0);
    ref_noise(&params, 0, words);
    const int i = mode_index(&params, 3, -2);
    const double complex xi = ref_xi(OB_AMPLITUDES_GAUSSIAN, words[2 * i], words[2 * i + 1]);
    ASSERT_NEAR(cabs(h0[i] / (xi * sqrt(variance[i]) / 2) - 1), 0, 1e-15);
    free(variance);
    free(h0);
}

TEST(xi_uses_the_top_24_bits)
{
    const double complex largest = ref_xi(OB_AMPLITUDES_GAUSSIAN, 0xff, 0x400000ff);
    ASSERT_NEAR(cabs(largest - I * sqrt(48 * M_LN2)), 0, 2e-15);
    ck_assert(ref_xi(OB_AMPLITUDES_GAUSSIAN, ~0U, 7) == 0);
    ASSERT_NEAR(cabs(ref_xi(OB_AMPLITUDES_FIXED, 0, 0x80000000) + M_SQRT2), 0, 1e-15);
}

/* Within four standard errors; x, x^2 and x^4 of a normal variable have variances 1, 2 and 96. */
TEST_LOOP(each_part_of_xi_has_normal_moments, 0, 2)
{
    const ob_sea_params params = sea_on_tile(N, 100);
    ref_noise(&params, 0, words);
    double mean = 0, second = 0, fourth = 0;
    for (int i = 0; i < N * N; i++) {
        const double complex xi = ref_xi(OB_AMPLITUDES_GAUSSIAN, words[2 * i], words[2 * i + 1]);
        const double x = _i ? cimag(xi) : creal(xi);
        mean += x / (N * N);
        second += x * x / (N * N);
        fourth += x * x * x * x / (N * N);
    }
    ASSERT_NEAR(mean, 0, 4.0 / N);
    ASSERT_NEAR(second, 1, 4 * sqrt(2) / N);
    ASSERT_NEAR(fourth, 3, 4 * sqrt(96) / N);
}

TEST(raising_n_keeps_the_waves)
{
    const ob_sea_params coarse = sea_on_tile(32, 300), fine = sea_on_tile(128, 300);
    double complex *few = amplitudes_of(&coarse, 0), *many = amplitudes_of(&fine, 0);
    ck_assert(few[mode_index(&coarse, 4, -1)] != 0);
    for (int m = -10; m <= 10; m++)
        for (int n = -10; n <= 10; n++)
            ck_assert(few[mode_index(&coarse, n, m)] == many[mode_index(&fine, n, m)]);
    free(few);
    free(many);
}
