#include "reference/scalar.h"
#include "reference/surf/peel.h"
#include "support/test.h"

START_TEST(the_speed_blends_two_estimates_within_limits)
{
    const double depth = 4 / 9.81;
    ASSERT_NEAR(ref_peel_speed(depth, 2, 5, 0), 2, 1e-15);
    ASSERT_NEAR(ref_peel_speed(depth, 2, -0.4, -0.1), 3, 1e-15);
    ck_assert_double_eq(ref_peel_speed(0, 0, 0, 0), 0.6);
    ck_assert_double_eq(ref_peel_speed(depth, 2, 50, 0.1), 8);
}
END_TEST

START_TEST(the_phase_rises_with_age_and_the_tip_falls_freely)
{
    const double height = 0.2 + _i, fall = sqrt(1.2 * height / 9.81);
    ASSERT_NEAR(ref_breaker_fall_time(height), fall, 1e-15);
    double previous = ref_breaker_phase(-INFINITY, height);
    ck_assert_double_eq(previous, 0);
    for (int k = -700; k < 2000; k++) {
        const double age = k / 1000.0, phase = ref_breaker_phase(age, height);
        ck_assert(phase >= previous && phase < previous + 0.004);
        if (age > 0.25 && age < 0.25 + fall)
            ASSERT_NEAR(phase, 0.5 + 0.27 * ref_square((age - 0.25) / fall), 0.27 / 2048);
        previous = phase;
    }
    ck_assert_double_eq(previous, 1);
    ASSERT_NEAR(ref_breaker_phase(-0.3, height), 0.16, 1e-15);
    ASSERT_NEAR(ref_breaker_phase(0.125, height), 0.41, 1e-15);
    ASSERT_NEAR(ref_breaker_phase(0.75 + fall, height), 0.885, 1e-15);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_test(tests, the_speed_blends_two_estimates_within_limits);
    tcase_add_loop_test(tests, the_phase_rises_with_age_and_the_tip_falls_freely, 0, 3);
}
