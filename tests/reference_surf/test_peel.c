#include "reference/scalar.h"
#include "reference/surf/peel.h"
#include "support/test.h"

enum { LANES = 857 };

START_TEST(the_speed_blends_two_estimates_within_limits)
{
    const double depth = 4 / 9.81;
    ASSERT_NEAR(ref_peel_speed(depth, 2, 5, 0), 2, 1e-15);
    ASSERT_NEAR(ref_peel_speed(depth, 2, -0.4, -0.1), 3, 1e-15);
    ck_assert_double_eq(ref_peel_speed(0, 0, 0, 0), 0.6);
    ck_assert_double_eq(ref_peel_speed(depth, 2, 50, 0.1), 8);
    ck_assert(ref_peel_fires(0.79, 1) && !ref_peel_fires(0.77, 1));
}
END_TEST

static void dijkstra(const double *costs, double *times)
{
    bool settled[LANES] = {false};
    for (int round = 0; round < LANES; round++) {
        int next = -1;
        for (int lane = 0; lane < LANES; lane++)
            if (!settled[lane] && (next < 0 || times[lane] < times[next]))
                next = lane;
        settled[next] = true;
        if (next > 0)
            times[next - 1] = fmin(times[next - 1], times[next] + costs[next - 1]);
        if (next < LANES - 1)
            times[next + 1] = fmin(times[next + 1], times[next] + costs[next]);
    }
}

START_TEST(arrival_times_equal_dijkstras)
{
    uint64_t state = 1 + (uint64_t)_i;
    double costs[LANES], swept[LANES], searched[LANES];
    ref_crest previous = {0};
    for (int lane = 0; lane < LANES; lane++) {
        ref_crest crest = {.y = 0.25 * lane};
        crest.x = 2.2 * test_uniform(&state);
        crest.depth = 4 * test_uniform(&state);
        crest.speed = ref_mix(0.6, 8, test_uniform(&state));
        if (lane > 0)
            costs[lane - 1] = ref_peel_cost(&previous, &crest);
        swept[lane] = searched[lane] =
            test_uniform(&state) < 0.04 ? 5 * test_uniform(&state) : INFINITY;
        previous = crest;
    }
    ref_peel_arrivals(LANES, costs, swept);
    dijkstra(costs, searched);
    int reached = 0;
    for (int lane = 0; lane < LANES; lane++) {
        ck_assert_double_eq(swept[lane], searched[lane]);
        reached += isfinite(swept[lane]);
    }
    ck_assert(reached > LANES / 4 && reached < LANES);
}
END_TEST

/* A straight crest 20 m long, with the speed 1 + gain y. */
static void peel_straight(int lanes, int nucleus, double gain, double *times)
{
    double costs[LANES];
    for (int lane = 0; lane < lanes; lane++) {
        const double y = 20.0 * lane / (lanes - 1), next = y + 20.0 / (lanes - 1);
        costs[lane] = ref_peel_cost(&(ref_crest){0, y, 1, 1 + gain * y},
                                    &(ref_crest){0, next, 1, 1 + gain * next});
        times[lane] = lane == nucleus ? 0 : INFINITY;
    }
    ref_peel_arrivals(lanes, costs, times);
}

START_TEST(a_constant_speed_gives_a_cone)
{
    double times[81];
    peel_straight(81, 30, 0, times);
    for (int lane = 0; lane < 81; lane++)
        ASSERT_NEAR(times[lane], 0.25 * fabs(lane - 30.0), 1e-13);
}
END_TEST

START_TEST(a_linear_speed_gives_a_logarithm_at_second_order)
{
    double coarse[41], fine[81];
    peel_straight(41, 0, 0.3, coarse);
    peel_straight(81, 0, 0.3, fine);
    const double exact = log1p(0.3 * 20) / 0.3;
    ASSERT_NEAR(log2((coarse[40] - exact) / (fine[80] - exact)), 2, 0.01);
}
END_TEST

START_TEST(shallows_and_jumps_cut_lanes_off)
{
    const ref_crest here = {0, 0, 1, 2};
    ASSERT_NEAR(ref_peel_cost(&here, &(ref_crest){1.5, 2, 1, 4}), 2.5 * 0.375, 1e-15);
    ck_assert_double_infinite(ref_peel_cost(&here, &(ref_crest){2, 1, 1, 2}));
    ck_assert_double_infinite(ref_peel_cost(&here, &(ref_crest){0, 1, 0.05, 2}));
    double times[] = {3, INFINITY, INFINITY};
    ref_peel_arrivals(3, (double[]){1, INFINITY}, times);
    ck_assert_double_eq(times[1], 4);
    ck_assert_double_infinite(times[2]);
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
    tcase_add_loop_test(tests, arrival_times_equal_dijkstras, 0, 8);
    tcase_add_test(tests, a_constant_speed_gives_a_cone);
    tcase_add_test(tests, a_linear_speed_gives_a_logarithm_at_second_order);
    tcase_add_test(tests, shallows_and_jumps_cut_lanes_off);
    tcase_add_loop_test(tests, the_phase_rises_with_age_and_the_tip_falls_freely, 0, 3);
}
