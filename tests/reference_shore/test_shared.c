/* What the kernels and the reference both take from params/, so that no comparison of the two can
 * find it wrong. The values are those of docs/models/shore.md and docs/guide/shore.md. */
#include "core/memory.h"
#include "params/shore_groups.h"
#include "params/shore_presets/presets.h"
#include "reference/shore/shore.h"
#include "support/test.h"

static ob_error error;

static void assert_pairs(const double (*pairs)[2], int count)
{
    for (int i = 0; i < count; i++)
        ck_assert_msg(pairs[i][0] == pairs[i][1], "pair %d is %g, not %g", i, pairs[i][0],
                      pairs[i][1]);
}

START_TEST(the_constants_and_defaults_are_the_documented_ones)
{
    const ob_shore_params *usual = &ob_shore_defaults;
    const double pairs[][2] = {
        {OB_SHORE_GRAVITY, 9.81},
        {OB_SHORE_DRY_DEPTH, 1e-6},
        {OB_SHORE_DRY_SHARE, 1.0 / 2097152},
        {OB_SHORE_WET_DEPTH, 1e-3},
        {OB_SHORE_LEAST_WEIGHT, 1.0 / 1024},
        {OB_SHORE_SOAK_TIME, 0.5},
        {OB_SHORE_DRYING_TIME, 85},
        {OB_SHORE_TICKS_PER_SECOND, 4294967296},
        {OB_SHORE_MAX_RATE, 1e7},
        {OB_SHORE_ALPHA, 1.159},
        {OB_SHORE_RIM, 2},
        {usual->order, 2},
        {usual->limiter, OB_SHORE_MC},
        {usual->courant, 0.5},
        {usual->max_step, 1},
        {usual->child_steps, 3},
        {usual->seed, 1},
        {usual->runup_depth, 1e-4},
        {usual->fixed_wetness, false},
        {OB_GROUPS_SLOPE, 0.065},
        {OB_GROUPS_HOLD, 38},
        {OB_GROUPS_ENTRY, 48},
        {OB_GROUPS_RAMP, 4},
        {OB_GROUPS_DRIFT, 1.7},
        {OB_GROUPS_ANGLE_JITTER, 0.12},
        {OB_GROUPS_PERIOD_JITTER, 0.15},
        {OB_GROUPS_MIN_WIDTH, 18},
        {OB_GROUPS_MAX_WIDTH, 40},
    };
    assert_pairs(pairs, OB_COUNT(pairs));
    const ob_groups_family families[] = {{.angle = -0.32, 17.3, 0.50, 6.0},
                                         {.angle = 0.39, 23.7, 0.35, 7.5},
                                         {.angle = 0.08, 31.1, 0.25, 9.5}};
    ck_assert_mem_eq(ob_groups_families, families, sizeof families);
}
END_TEST

START_TEST(the_beach_is_the_documented_one)
{
    ob_shore_case beach;
    ob_shore_case_options options = ob_shore_case_defaults;
    options.coarsen = 16;
    ASSERT_OK(ob_shore_case_create(OB_SHORE_BEACH, &options, &beach, &error));
    const ob_shore_grid *sand = &beach.params.grids[OB_SHORE_PARENT], *rock = sand + 1;
    const double pairs[][2] = {
        {16 * sand->nx, 768},
        {16 * sand->ny, 1536},
        {sand->x0 - sand->dx / 2, -96},
        {sand->dx, 3},
        {sand->dy, 220.0 / 96},
        {sand->bed[0], (float)(0.065 * 94.5)},
        {sand->manning, 0.019},
        {sand->infiltration, 0.002},
        {16 * rock->nx, 256},
        {16 * rock->ny, 1536},
        {rock->dx, 0.75},
        {rock->dy, 56.0 / 96},
        {rock->manning, 0.038},
        {rock->infiltration, 0},
        {beach.params.boundaries[OB_SHORE_EAST].kind, OB_SHORE_GROUPS},
    };
    assert_pairs(pairs, OB_COUNT(pairs));
    ob_shore_case_destroy(&beach);
}
END_TEST

/* One cell, after a step in which the sand has taken 0.125 m of its 2 m. */
START_TEST(each_name_stands_for_its_quantity)
{
    ob_shore_params params = ob_shore_defaults;
    params.fixed_wetness = true;
    params.grids[0] = (ob_shore_grid){1,
                                      1,
                                      100,
                                      100,
                                      .infiltration = 0.5,
                                      .bed = (double[]){1},
                                      .depth = (double[]){2},
                                      .discharge_x = (double[]){6},
                                      .discharge_y = (double[]){-8},
                                      .wetness = (double[]){0.75}};
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        params.boundaries[side].kind = OB_SHORE_FREE;
    params.keeps_maps = true;
    ref_shore *shore = NULL;
    ASSERT_OK(ref_shore_create(&params, &shore, &error));
    ASSERT_OK(ref_shore_step(shore, 1, &error));
    const struct {
        const char *name, *units;
        double value;
    } fields[OB_SHORE_FIELD_COUNT] = {
        {"depth", "m", 1.875},
        {"discharge_x", "m2 s-1", 5.625},
        {"discharge_y", "m2 s-1", -7.5},
        {"wetness", "1", 0.75},
        {"max_depth", "m", 2},
        {"max_speed", "m s-1", 5},
        {"mean_elevation", "m", 1.875},
        {"elevation_variance", "m2", 0},
        {"pressure", "m3 s-2", 0},
        {"first_pressure", "m3 s-2", 0},
        {"breaking", "s", 0},
        {"level", "m", 2.875},
        {"velocity_x", "m s-1", 3},
        {"velocity_y", "m s-1", -4},
        {"hs", "m", 0},
    };
    for (int field = 0; field < OB_SHORE_FIELD_COUNT; field++) {
        double value = NAN;
        ref_shore_read(shore, OB_SHORE_PARENT, field, &value);
        ck_assert_str_eq(ob_shore_fields[field].name, fields[field].name);
        ck_assert_str_eq(ob_shore_fields[field].units, fields[field].units);
        ASSERT_NEAR(value, fields[field].value, 1e-14);
    }
    ref_shore_destroy(&shore);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_test(tests, the_constants_and_defaults_are_the_documented_ones);
    tcase_add_test(tests, the_beach_is_the_documented_one);
    tcase_add_test(tests, each_name_stands_for_its_quantity);
}
