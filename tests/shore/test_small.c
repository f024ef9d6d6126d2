/* For Oclgrind: two steps of a nested coast, in tiles small enough for a dry one to be skipped. */
#include "core/memory.h"
#include "shore/fixture.h"

#include <stdlib.h>

enum { NX = 52, NY = 9, CHILD_NX = 7, CHILD_NY = 6 };

START_TEST(two_steps_agree_with_the_reference)
{
    static double bed[NX * NY], child_bed[CHILD_NX * CHILD_NY];
    for (int cell = 0; cell < OB_COUNT(bed); cell++)
        bed[cell] = 0.125 * (cell % NX) - 1;
    for (int cell = 0; cell < OB_COUNT(child_bed); cell++)
        child_bed[cell] = 0.125 * (cell % CHILD_NX) - 0.5;
    ob_shore_params params = ob_shore_defaults;
    params.grid_count = 2;
    params.child_steps = 1;
    params.order = 2 - _i;
    params.grids[OB_SHORE_PARENT] = (ob_shore_grid){NX, NY, 0.5, 0.5, 0, 0, 0.02, 0.01, .bed = bed};
    params.grids[OB_SHORE_CHILD] =
        (ob_shore_grid){CHILD_NX, CHILD_NY, 0.25, 0.25, 1, 0.25, .bed = child_bed};
    params.boundaries[OB_SHORE_WEST].kind = OB_SHORE_GROUPS;
    params.boundaries[OB_SHORE_SOUTH] =
        (ob_shore_boundary){OB_SHORE_SERIES, {2, 1, (double[]){0, 1}, (double[]){0.125, 0}}};

    ob_error error;
    ob_device *device = NULL;
    ASSERT_OK(ob_device_open(
        &(ob_device_params){getenv("OCEAN_DEVICE"), 16, .max_local_bytes = _i ? 4000 : 3400},
        &device, &error));
    shore_pair pair;
    check_rows rows = check_rows_create(NULL);
    double level = 0;
    ASSERT_OK(shore_pair_open(
        &(shore_subject){device, {OB_FP32, _i ? OB_SHAPE_CPU : OB_SHAPE_GPU}, &params, 0}, &pair,
        &error));
    for (int step = 0; step < 2; step++)
        ASSERT_OK(shore_pair_step(&pair, 1, &error));
    for (int id = 0; id < params.grid_count; id++)
        ASSERT_OK(shore_pair_compare(&pair, id, "step", OB_SHORE_ONE_STEP, &rows, &error));
    ck_assert(check_rows_pass(&rows, ALL_ROWS));
    ASSERT_OK(
        ob_shore_read_gauges(pair.shore, OB_SHORE_PARENT, 1, (double[]){1.2, 0.1}, &level, &error));
    ASSERT_NEAR(level, ref_shore_gauge(pair.reference, OB_SHORE_PARENT, 1.2, 0.1), 1e-6);
    check_rows_clear(&rows);
    shore_pair_close(&pair);
    ob_device_close(&device);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_loop_test(tests, two_steps_agree_with_the_reference, 0, 2);
}
