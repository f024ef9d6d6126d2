#include "reference_shore/fixture.h"

#include <string.h>

static ob_error error;

static void assert_bad(ob_status status, const char *words)
{
    ck_assert_int_eq(status, OB_BAD_INPUT);
    ck_assert_msg(strstr(error.message, words), "\"%s\" lacks \"%s\"", error.message, words);
}

static void assert_refused(const ob_shore_params *params, const char *words)
{
    ref_shore *shore;
    assert_bad(ref_shore_create(params, &shore, &error), words);
    ck_assert_ptr_null(shore);
}

START_TEST(the_step_meets_the_courant_limit_of_both_grids)
{
    coast *sea = coast_flat(8, 8, 2, -1, 1);
    sea->qx[9] = -2;
    sea->qy[9] = 1;
    sea->params.grids[0].dy = 4;
    const double c = sqrt(9.81), rate = (2 + c) / 2 + (1 + c) / 4;
    ref_shore *alone = run_until(&sea->params, 0);
    ASSERT_NEAR(ref_shore_allowed_step(alone), 0.5 / rate - 0x1p-33, 0x1p-33);

    sea->params.grid_count = 2;
    sea->params.grids[OB_SHORE_CHILD] = (ob_shore_grid){8, 8, 0.1, 0.1, .bed = sea->bed};
    ref_shore *nested = run_until(&sea->params, 0);
    ASSERT_NEAR(ref_shore_allowed_step(nested), 3 * 0.5 / (20 * c) - 0x1p-33, 0x1p-33);

    ref_shore *dry = run_until(&coast_flat(2, 2, 1, 1, 0)->params, 0);
    ck_assert_double_eq(ref_shore_allowed_step(dry), ob_shore_defaults.max_step);
    ref_shore_destroy(&alone);
    ref_shore_destroy(&nested);
    ref_shore_destroy(&dry);
}
END_TEST

START_TEST(explicit_steps_repeat_an_advance)
{
    ob_shore_case basin = preset_case(OB_SHORE_BASIN, 8);
    ref_shore *advanced = run_until(&basin.params, 2.5), *stepped = run_until(&basin.params, 0);
    while (ref_shore_time(stepped) < 2.5)
        ASSERT_OK(ref_shore_step(
            stepped, fmin(ref_shore_allowed_step(stepped), 2.5 - ref_shore_time(stepped)), &error));
    ASSERT_OK(ref_shore_step(stepped, 0, &error));
    ck_assert_double_eq(ref_shore_time(advanced), 2.5);
    ck_assert_double_eq(state_difference(advanced, stepped, 0, 256), 0);
    assert_bad(ref_shore_advance(stepped, 2, &error), "give a time from 2.5");
    assert_bad(ref_shore_step(stepped, NAN, &error), "cannot go to");
    ref_shore_destroy(&advanced);
    ref_shore_destroy(&stepped);
    ob_shore_case_destroy(&basin);
}
END_TEST

START_TEST(a_run_restarted_from_its_fields_repeats_itself)
{
    ob_shore_case basin = preset_case(OB_SHORE_BASIN, 8);
    ref_shore *whole = run_until(&basin.params, 4);
    coast *saved = coast_flat(1, 1, 1, 0, 0);
    ob_shore_grid *grid = &basin.params.grids[0];
    double *arrays[] = {saved->depth, saved->qx, saved->qy, saved->wetness};
    for (int field = 0; field <= OB_SHORE_WETNESS; field++)
        ref_shore_read(whole, 0, field, arrays[field]);
    grid->depth = saved->depth;
    grid->discharge_x = saved->qx;
    grid->discharge_y = saved->qy;
    grid->wetness = saved->wetness;
    ref_shore *resumed = run_until(&basin.params, 3);
    ASSERT_OK(ref_shore_advance(whole, 7, &error));
    for (int field = 0; field <= OB_SHORE_WETNESS; field++) {
        const double *first = field_of(whole, 0, field), *second = field_of(resumed, 0, field);
        for (int index = 0; index < 256; index++)
            ck_assert_double_eq(first[index], second[index]);
    }
    ref_shore_destroy(&whole);
    ref_shore_destroy(&resumed);
    ob_shore_case_destroy(&basin);
}
END_TEST

START_TEST(an_unstable_run_says_where_and_when)
{
    ob_shore_case dam = preset_case(OB_SHORE_STOKER, 8);
    ref_shore *shore = run_until(&dam.params, 0);
    ob_status status = OB_OK;
    for (int step = 0; step < 100 && status == OB_OK; step++)
        status = ref_shore_step(shore, 1, &error);
    assert_bad(status, "unstable at x = ");
    assert_bad(ref_shore_advance(shore, 200, &error), "y = 0.5 m, t = ");
    ref_shore_destroy(&shore);
    ob_shore_case_destroy(&dam);
}
END_TEST

START_TEST(bad_parameters_are_named)
{
    coast *bay = coast_flat(8, 6, 0.5, -1, 1);
    bay->bed[19] = NAN;
    assert_refused(&bay->params, "row 2, column 3 (x = 1.5 m, y = 1 m): the bed is nan");
    bay->bed[19] = -1;

    const double times[] = {0, 2, 1}, levels[] = {0, NAN, 0};
    ob_shore_boundary *west = &bay->params.boundaries[OB_SHORE_WEST];
    *west = (ob_shore_boundary){OB_SHORE_SERIES, {3, 1, times, times}};
    assert_refused(&bay->params, "sample 3: the time goes from 2 s to 1 s");
    west->series.levels = levels;
    assert_refused(&bay->params, "sample 2: the level is nan");
    west->series.columns = 8;
    assert_refused(&bay->params, "the side's 6 cells");
    west->kind = OB_SHORE_WALL;

    bay->params.grid_count = 2;
    bay->params.grids[OB_SHORE_CHILD] = (ob_shore_grid){5, 5, 0.1, 0.1, 3.4, .bed = bay->bed};
    assert_refused(&bay->params, "child grid: the first cell's x is 3.4");
    bay->params.courant = 0.6;
    assert_refused(&bay->params, "the Courant number is 0.6");
}
END_TEST

START_TEST(presets_are_valid_and_exact_in_fp32)
{
    ob_shore_case preset = preset_case(_i, 7);
    ASSERT_OK(ob_shore_params_check(&preset.params, &error));
    ck_assert_ptr_nonnull(ob_shore_preset_names[_i]);
    int inexact = 0;
    for (int id = 0; id < preset.params.grid_count; id++) {
        const ob_shore_grid *grid = &preset.params.grids[id];
        const double *arrays[] = {grid->bed, grid->depth, grid->discharge_x, grid->discharge_y};
        for (int k = 0; k < 4 * grid->nx * grid->ny; k++)
            inexact += arrays[k % 4][k / 4] != (float)arrays[k % 4][k / 4];
    }
    ck_assert_int_eq(inexact, 0);
    ob_shore_case_destroy(&preset);
}
END_TEST

START_TEST(impossible_presets_are_refused)
{
    ob_shore_case beach;
    ob_shore_case_options options = {.coarsen = 60, .wave_height = 0.1};
    assert_bad(ob_shore_case_create(OB_SHORE_BEACH, &options, &beach, &error), "256 cells into 4");
    options.coarsen = NAN;
    assert_bad(ob_shore_case_create(OB_SHORE_BEACH, &options, &beach, &error), "coarsening");
    options = (ob_shore_case_options){.coarsen = 1};
    assert_bad(ob_shore_case_create(OB_SHORE_SOLITARY, &options, &beach, &error), "H/d is 0");
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_test(tests, the_step_meets_the_courant_limit_of_both_grids);
    tcase_add_test(tests, explicit_steps_repeat_an_advance);
    tcase_add_test(tests, a_run_restarted_from_its_fields_repeats_itself);
    tcase_add_test(tests, an_unstable_run_says_where_and_when);
    tcase_add_test(tests, bad_parameters_are_named);
    tcase_add_test(tests, impossible_presets_are_refused);
    tcase_add_loop_test(tests, presets_are_valid_and_exact_in_fp32, 0, OB_SHORE_PRESET_COUNT);
}
