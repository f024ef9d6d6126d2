#include "core/memory.h"
#include "params/shore.h"
#include "reference/shore/groups.h"
#include "support/test.h"

static double wave_speed(double x)
{
    return sqrt(OB_SHORE_GRAVITY * 0.065 * fmin(x, 38));
}

START_TEST(travel_time_integrates_the_slowness)
{
    ASSERT_NEAR(ref_groups_travel_time(38), 15.439407, 5e-7);
    ck_assert_double_eq(ref_groups_travel_time(-3), 0);
    const double places[] = {0.5, 9, 37.999, 38, 38.001, 500}, step = 1e-5;
    for (int k = 0; k < OB_COUNT(places); k++) {
        const double x = places[k];
        const double rise = ref_groups_travel_time(x + step) - ref_groups_travel_time(x - step);
        ASSERT_NEAR(rise / (2 * step) * wave_speed(x), 1, 1e-7);
    }
    ASSERT_NEAR(1 / (ref_groups_travel_time(41) - ref_groups_travel_time(40)), 4.922469, 5e-7);
    ASSERT_NEAR(ref_groups_travel_time(36), 2 * ref_groups_travel_time(9), 1e-14);
}
END_TEST

START_TEST(a_wavelength_is_the_period_times_the_speed)
{
    const double period = 4, x = 20, length = period * wave_speed(x);
    const double crossing =
        ref_groups_travel_time(x + length / 2) - ref_groups_travel_time(x - length / 2);
    /* The speed varies along the wave, which adds length^2/(32 x^2). */
    ASSERT_NEAR(crossing / period, 1 + length * length / (32 * x * x), 2e-3);
}
END_TEST

START_TEST(noise_is_the_hash_on_the_lattice_and_averages_a_half)
{
    for (int i = -3; i < 3; i++)
        ck_assert_double_eq(ref_groups_noise(7, i, 2 * i),
                            (ref_groups_hash(~7U, (uint32_t)i, (uint32_t)(2 * i)) >> 8) * 0x1p-24);
    uint64_t state = 1;
    double sum = 0, lowest = 1, highest = 0;
    for (int k = 0; k < 40000; k++) {
        const double a = 2000 * test_uniform(&state) - 1000;
        const double value = ref_groups_noise(7, a, 2000 * test_uniform(&state) - 1000);
        sum += value;
        lowest = fmin(lowest, value);
        highest = fmax(highest, value);
    }
    ASSERT_NEAR(sum / 40000, 0.5, 0.005);
    ck_assert(lowest >= 0 && lowest < 0.02 && highest > 0.98 && highest < 1);
}
END_TEST

/* From either side of a lattice line the slope and the curvature tend to 0, so they are continuous.
 * A cubic blend would leave 3 step^2. */
START_TEST(noise_is_twice_differentiable)
{
    for (int line = -4; line < 4; line++) {
        for (int sign = -1; sign <= 1; sign += 2) {
            const double step = sign * 1e-3;
            ASSERT_NEAR(ref_groups_noise(7, line + step, 0.3), ref_groups_noise(7, line, 0.3),
                        1e-8);
            ASSERT_NEAR(ref_groups_noise(7, 0.3, line + step), ref_groups_noise(7, 0.3, line),
                        1e-8);
        }
    }
}
END_TEST

START_TEST(windows_without_jitter_sum_to_one)
{
    for (int k = 0; k < 30; k++) {
        double sum = 0;
        for (int id = -10; id < 20; id++) {
            ref_group group = ref_group_draw(1, k % 3, id);
            group.angle = ob_groups_families[k % 3].angle;
            sum += ref_group_window(&group, ref_group_age(&group, 48, 7 * k, 3.3 * k));
        }
        ASSERT_NEAR(sum, 1, 1e-14);
    }
}
END_TEST

START_TEST(the_level_is_bounded_and_does_not_repeat)
{
    double highest = 0, power = 0, echo[OB_GROUPS_FAMILY_COUNT] = {0};
    for (int k = 0; k < 8000; k++) {
        const double time = 1.9 * k, level = ref_groups_sum(1, 48, k % 220, time).level;
        highest = fmax(highest, fabs(level));
        power += level * level;
        for (int m = 0; m < OB_GROUPS_FAMILY_COUNT; m++)
            echo[m] +=
                level * ref_groups_sum(1, 48, k % 220, time + ob_groups_families[m].window).level;
    }
    ck_assert(highest > 0.3 && highest <= 0.76 * (0.5 + 0.35 + 0.25));
    for (int m = 0; m < OB_GROUPS_FAMILY_COUNT; m++)
        ASSERT_NEAR(echo[m] / power, 0, 0.1);
}
END_TEST

/* In tenths of a second the windows share no factor, so they realign only after their product. */
START_TEST(the_windows_realign_after_two_weeks)
{
    long tenths[OB_GROUPS_FAMILY_COUNT];
    for (int m = 0; m < OB_GROUPS_FAMILY_COUNT; m++)
        tenths[m] = lround(10 * ob_groups_families[m].window);
    long together = tenths[2];
    while (together % tenths[0] != 0 || together % tenths[1] != 0)
        together += tenths[2];
    ck_assert_int_eq(together, 12751311);
}
END_TEST

START_TEST(with_frozen_noise_a_group_is_a_windowed_sinusoid)
{
    const ref_group group = {.family = 0, .id = 2, .period = 6, .strength = 1, .phase = 0.25};
    for (int k = -25; k <= 25; k++) {
        const double age = 0.8 * k, x = 26 + k;
        const double time = age + 2 * 17.3 - ref_groups_travel_time(x);
        const double window = fabs(age) < 17.3 ? (1 + cos(M_PI * age / 17.3)) / 2 : 0;
        ASSERT_NEAR(ref_group_height(&group, ref_group_age(&group, x, 50, time), 1, 0.5),
                    0.5 * 0.76 * window * cos(2 * M_PI * age / 6), 1e-9);
    }
}
END_TEST

/* From a separate Python evaluation of docs/models/shore.md over 500 groups of each family. */
static const struct {
    double x, y, time, level, flow_y;
} known[] = {
    {48, 10, 0, -0.26405887005045, 0.00659797939020031},
    {48, 200, 33.25, 0.112666260353216, -0.0190747059078874},
    {20, -75, 3600, 0.162084417520379, 0.0566019900329453},
    {48, 3000, 100, -0.0195058150911849, 0.0175986588831298},
};

START_TEST(the_sum_has_its_documented_values)
{
    const ref_incident sum = ref_groups_sum(1, known[_i].x, known[_i].y, known[_i].time);
    ASSERT_NEAR(sum.level, known[_i].level, 1e-12);
    ASSERT_NEAR(sum.flow_y, known[_i].flow_y, 1e-12);
    ck_assert_double_lt(sum.flow_x * sum.level, 0);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_test(tests, travel_time_integrates_the_slowness);
    tcase_add_test(tests, a_wavelength_is_the_period_times_the_speed);
    tcase_add_test(tests, noise_is_the_hash_on_the_lattice_and_averages_a_half);
    tcase_add_test(tests, noise_is_twice_differentiable);
    tcase_add_test(tests, windows_without_jitter_sum_to_one);
    tcase_add_test(tests, the_level_is_bounded_and_does_not_repeat);
    tcase_add_test(tests, the_windows_realign_after_two_weeks);
    tcase_add_test(tests, with_frozen_noise_a_group_is_a_windowed_sinusoid);
    tcase_add_loop_test(tests, the_sum_has_its_documented_values, 0, OB_COUNT(known));
}
