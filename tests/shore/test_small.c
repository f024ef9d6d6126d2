/* For Oclgrind: two steps of a nested coast, in tiles small enough for a dry one to be skipped.
 * They are taken in each shape of the kernels, and then with dispersion. */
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
    params.order = _i == 1 ? 1 : 2;
    params.grids[OB_SHORE_PARENT] = (ob_shore_grid){NX, NY, 0.5, 0.5, 0, 0, 0.02, 0.01, .bed = bed};
    params.grids[OB_SHORE_CHILD] =
        (ob_shore_grid){CHILD_NX, CHILD_NY, 0.25, 0.25, 1, 0.25, .bed = child_bed};
    params.boundaries[OB_SHORE_WEST].kind = OB_SHORE_GROUPS;
    params.boundaries[OB_SHORE_SOUTH] =
        (ob_shore_boundary){OB_SHORE_SERIES, {2, 1, (double[]){0, 1}, (double[]){0.125, 0}}};

    if (_i == 2) {
        static const ob_shore_wave wave = {0.05, 1, 0.8, 0.3, 0.4};
        params.keeps_maps = true;
        params.dispersion = (ob_shore_dispersion){
            true, 2, {{3, true}, [OB_SHORE_NORTH] = {2, false}}, 1, &wave, .end = 1};
    }

    static const size_t local_bytes[] = {3800, 4000, 4900};
    ob_error error;
    ob_device *device = NULL;
    ASSERT_OK(ob_device_open(
        &(ob_device_params){getenv("OCEAN_DEVICE"), 16, .max_local_bytes = local_bytes[_i]},
        &device, &error));
    ob_shore *shore = NULL;
    ref_shore *reference = NULL;
    ASSERT_OK(ob_shore_create(device, &params,
                              &(ob_shore_config){OB_FP32, _i == 1 ? OB_SHAPE_CPU : OB_SHAPE_GPU},
                              &shore, &error));
    ASSERT_OK(ref_shore_create(&params, &reference, &error));
    for (int step = 0; step < 2; step++) {
        ASSERT_OK(ob_shore_enqueue_step(shore, 0.02, &error));
        ASSERT_OK(ref_shore_step(reference, 0.02, &error));
    }
    static double actual[NX * NY], expected[NX * NY];
    for (int id = 0; id < params.grid_count; id++) {
        for (int field = 0; field < OB_SHORE_STATE_COUNT; field++) {
            ASSERT_OK(ob_shore_read(shore, id, field, actual, &error));
            ref_shore_read(reference, id, field, expected);
            for (size_t cell = 0; cell < shore_cell_count(&params.grids[id]); cell++)
                ASSERT_NEAR(actual[cell], expected[cell], 2e-6);
        }
    }
    ASSERT_OK(ob_shore_read_gauges(shore, OB_SHORE_PARENT, 1, (double[]){1.2, 0.1}, actual, NULL,
                                   &error));
    ASSERT_NEAR(actual[0], ref_shore_gauge(reference, OB_SHORE_PARENT, 1.2, 0.1), 1e-6);
    ref_shore_destroy(&reference);
    ob_shore_destroy(&shore);
    ob_device_close(&device);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_loop_test(tests, two_steps_agree_with_the_reference, 0, 3);
}
