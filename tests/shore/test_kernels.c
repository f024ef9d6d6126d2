#include "core/memory.h"
#include "shore/fixture.h"

#include <string.h>

static ob_error error;

static void assert_agrees(const ob_shore_params *params, ob_shore_config config, double until)
{
    const check_rows *rows = fixture_check(params, config, until);
    char worst[640];
    check_rows_describe(rows, ALL_ROWS, worst, sizeof worst);
    ck_assert_msg(check_rows_pass(rows, ALL_ROWS), "%d x %d: %s", params->grids[0].nx,
                  params->grids[0].ny, worst);
}

/* Sizes about those of the tiles, where a side, a halo and padding can meet in any way. */
static void check_awkward_sizes(ob_shore_config config)
{
    static const int sizes[][2] = {{1, 1},   {1, 9},   {2, 3},  {31, 7},  {33, 17},
                                   {64, 16}, {65, 18}, {66, 2}, {131, 35}};
    static double bed[131 * 35], depth[131 * 35];
    uint64_t seed = 7;
    for (int k = 0; k < OB_COUNT(sizes); k++) {
        const int nx = sizes[k][0], ny = sizes[k][1];
        for (int cell = 0; cell < nx * ny; cell++) {
            bed[cell] = (float)(1.5 * (cell % nx) / nx - 1 + 0.2 * test_uniform(&seed));
            depth[cell] = (float)fmax(0, (cell % nx <= nx / 4 ? 0.3 : 0) - bed[cell]);
        }
        ob_shore_params params = ob_shore_defaults;
        params.grids[0] = (ob_shore_grid){
            nx, ny, 0.5, 0.4, .manning = 0.02, .infiltration = 0.01, .bed = bed, .depth = depth};
        for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++)
            params.boundaries[side].kind = (k + side) % OB_SHORE_SERIES;
        params.order = 1 + (k % 3 > 0);
        assert_agrees(&params, config, 0.3);
    }
}

START_TEST(each_shape_and_precision_agrees_with_the_reference)
{
    const ob_shore_config configs[] = {{OB_FP32, OB_SHAPE_CPU}, {OB_FP64, OB_SHAPE_GPU}};
    ob_shore_config config = configs[_i];
    if (!fixture_device()->info.has_fp64)
        config.precision = OB_FP32;
    assert_agrees(fixture_preset(OB_SHORE_BEACH, 24), config, 22);
    check_awkward_sizes(config);
}
END_TEST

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

void test_register(TCase *tests)
{
    tcase_add_loop_test(tests, each_shape_and_precision_agrees_with_the_reference, 0, 2);
    tcase_add_test(tests, steps_are_queued_without_being_read_back);
    tcase_add_test(tests, steps_beyond_the_limit_end_in_a_message_with_place_and_time);
}
