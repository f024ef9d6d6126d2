#include "shore/fixture.h"

#include <string.h>

static ob_error error;

START_TEST(steps_are_queued_without_being_read_back)
{
    ob_shore *shore = NULL;
    ob_shore_clock clock;
    ASSERT_OK(ob_shore_create(fixture_device(), fixture_preset(OB_SHORE_BASIN, 8),
                              &(ob_shore_config){OB_FP32, OB_SHAPE_CPU}, &shore, &error));
    ASSERT_OK(ob_shore_read_clock(shore, &clock, &error));
    const long before = fixture_device()->dispatches;
    ASSERT_OK(ob_shore_approach(shore, 3, &clock, &error));
    /* Three dispatches a step, and one for the only reading of the clock. */
    ck_assert_int_gt(clock.steps, 30);
    ck_assert_int_le(fixture_device()->dispatches - before,
                     1 + 3 * (clock.steps + clock.steps / 4));
    ob_shore_destroy(&shore);
}
END_TEST

START_TEST(steps_beyond_the_limit_end_in_a_message_with_place_and_time)
{
    ob_shore *shore = NULL;
    ASSERT_OK(ob_shore_create(fixture_device(), fixture_preset(OB_SHORE_BASIN, 8),
                              &(ob_shore_config){OB_FP32, OB_SHAPE_CPU}, &shore, &error));
    for (int step = 0; step < 100; step++)
        ASSERT_OK(ob_shore_enqueue_step(shore, 5, &error));
    ob_shore_clock clock;
    ck_assert_int_eq(ob_shore_read_clock(shore, &clock, &error), OB_BAD_INPUT);
    ck_assert_msg(strstr(error.message, "unstable at t = ") && strstr(error.message, "(x = "), "%s",
                  error.message);
    ck_assert_double_lt(clock.time, 100);
    ob_shore_destroy(&shore);
}
END_TEST

START_TEST(a_step_of_less_than_a_tick_ends_in_a_message)
{
    ob_shore_params params = ob_shore_defaults;
    params.courant = 1e-3;
    params.grids[0] = (ob_shore_grid){1, 1, 1e-4, 1e-4, .bed = (double[]){-10000}};
    ob_shore *shore = NULL;
    ASSERT_OK(ob_shore_create(fixture_device(), &params, &(ob_shore_config){OB_FP32, OB_SHAPE_CPU},
                              &shore, &error));
    ck_assert_int_eq(ob_shore_advance(shore, 1, &error), OB_BAD_INPUT);
    ck_assert_msg(strstr(error.message, "stands still"), "%s", error.message);
    ob_shore_destroy(&shore);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_test(tests, a_step_of_less_than_a_tick_ends_in_a_message);
    tcase_add_test(tests, steps_are_queued_without_being_read_back);
    tcase_add_test(tests, steps_beyond_the_limit_end_in_a_message_with_place_and_time);
}
