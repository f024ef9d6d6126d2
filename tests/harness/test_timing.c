/* On made-up samples: no test here reads a clock. */
#include "commands/compare/speed.h"
#include "harness/timing/fit.h"
#include "support/test.h"

START_TEST(quantiles_interpolate)
{
    const time_samples taken = {5, {50, 10, 40, 20, 30}};
    ASSERT_NEAR(samples_median(&taken), 30, 0);
    ASSERT_NEAR(samples_quantile(&taken, 0.1), 14, 1e-12);
    ASSERT_NEAR(samples_spread(&taken), 20.0 / 30, 1e-12);
    ck_assert(isnan(samples_median(&(time_samples){0})));
}
END_TEST

START_TEST(the_fit_recovers_overhead_and_rate)
{
    cost_sums sums = {0};
    for (int bits = 4; bits < 12; bits++)
        cost_add(&sums, 8 * bits + 10, 1 << 2 * bits,
                 4.5 * (8 * bits + 10) + 0.002 * (1 << 2 * bits));
    ASSERT_NEAR(cost_fit(&sums).overhead, 4.5, 1e-9);
    ASSERT_NEAR(cost_fit(&sums).rate, 0.002, 1e-12);
}
END_TEST

START_TEST(the_fit_has_no_negative_cost)
{
    cost_sums sums = {0};
    cost_add(&sums, 1, 0, 5);
    cost_add(&sums, 10, 100, 40);
    ck_assert(cost_fit(&sums).rate == 0);
    ASSERT_NEAR(cost_fit(&sums).overhead, 4.39, 0.01);
}
END_TEST

/* A fifth of the batches are held up, some threefold; `load` slows frames and control alike. */
static timing noisy(uint64_t *state, double us, double load)
{
    timing made = {.frames.count = 60, .controls[LONG_CONTROL].count = 60};
    for (int i = 0; i < made.frames.count; i++) {
        const double burst = test_uniform(state) < 0.2 ? 1 + 2 * test_uniform(state) : 1;
        made.frames.us[i] = us * load * burst * (1 + 0.1 * test_uniform(state));
        made.controls[LONG_CONTROL].us[i] = 100 * load * burst * (1 + 0.1 * test_uniform(state));
    }
    return made;
}

START_TEST(noise_is_no_regression_and_half_as_long_again_is)
{
    uint64_t state = 1;
    for (int repeat = 0; repeat < 200; repeat++) {
        const timing old = noisy(&state, 20, 1), again = noisy(&state, 20, 1),
                     busy = noisy(&state, 20, 1.6), slow = noisy(&state, 30, 1);
        ck_assert_int_ne(speed_judge(&old, &again, 0.1), SPEED_SLOWER);
        ck_assert_int_eq(speed_judge(&old, &busy, 0.1), SPEED_AMBIGUOUS);
        ck_assert_int_eq(speed_judge(&old, &slow, 0.1), SPEED_SLOWER);
        ck_assert_int_eq(speed_judge(&slow, &old, 0.1), SPEED_FASTER);
        ck_assert_int_eq(speed_judge(&old, &slow, 1), SPEED_SAME);
        /* Measured on a busy machine, the old time would hide the slowdown. */
        ck_assert_int_eq(speed_judge(&busy, &slow, 0.1), SPEED_AMBIGUOUS);
    }
}
END_TEST

START_TEST(two_samples_decide_nothing)
{
    ck_assert_int_eq(
        speed_judge(&(timing){.frames = {2, {1, 1}}}, &(timing){.frames = {2, {9, 9}}}, 0.1),
        SPEED_AMBIGUOUS);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_test(tests, quantiles_interpolate);
    tcase_add_test(tests, the_fit_recovers_overhead_and_rate);
    tcase_add_test(tests, the_fit_has_no_negative_cost);
    tcase_add_test(tests, noise_is_no_regression_and_half_as_long_again_is);
    tcase_add_test(tests, two_samples_decide_nothing);
}
