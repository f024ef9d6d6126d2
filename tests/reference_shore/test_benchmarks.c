#include "core/memory.h"
#include "models/shore/benchmarks/benchmarks.h"
#include "reference/shore/exact.h"
#include "support/test.h"

static ob_error error;

static shore_benchmark coarsened(double coarsen)
{
    shore_benchmark benchmark = shore_benchmark_defaults(&shore_reference_backend);
    benchmark.coarsen = coarsen;
    return benchmark;
}

START_TEST(the_lake_rests_unless_the_slope_is_naive)
{
    shore_benchmark benchmark = coarsened(24);
    benchmark.order = _i;
    double speed;
    ASSERT_OK(shore_benchmark_lake(&benchmark, &speed, &error));
    ck_assert_double_lt(speed, 1e-12);
    benchmark.fault = SHORE_NAIVE_SLOPE;
    ASSERT_OK(shore_benchmark_lake(&benchmark, &speed, &error));
    ck_assert_double_gt(speed, 1e-2);
}
END_TEST

START_TEST(the_basin_keeps_its_volume)
{
    const shore_benchmark benchmark = coarsened(4);
    shore_basin_result result;
    ASSERT_OK(shore_benchmark_basin(&benchmark, &result, &error));
    ck_assert_double_lt(result.volume_drift, 1e-12);
    ck_assert_double_eq(result.least_depth, 0);
}
END_TEST

START_TEST(stokers_middle_state_is_the_published_one)
{
    const ref_stoker_middle middle = ref_exact_stoker_middle(1, 0.1);
    ASSERT_NEAR(middle.depth, 0.396175, 5e-7);
    ASSERT_NEAR(middle.velocity, 2.321355, 5e-7);
    ASSERT_NEAR(middle.shock_speed, 3.105134, 5e-7);
}
END_TEST

/* Fronts and shocks hold any scheme near order 1. */
static const struct {
    ob_shore_preset preset;
    int order;
    ob_shore_limiter limiter;
    double coarsen, greatest_error, least_order;
} convergences[] = {
    {OB_SHORE_RITTER, 2, OB_SHORE_MC, 1, SHORE_FULLSWOF_RITTER, 0.9},
    {OB_SHORE_THACKER, 2, OB_SHORE_MC, 1, SHORE_FULLSWOF_THACKER, 1.5},
    {OB_SHORE_STOKER, 2, OB_SHORE_MC, 1, 1e-3, 0.9},
    {OB_SHORE_STOKER, 2, OB_SHORE_MINMOD, 1, 1.5e-3, 0.9},
    {OB_SHORE_STOKER, 1, OB_SHORE_MC, 1, 5e-3, 0.75},
    {OB_SHORE_RITTER, 1, OB_SHORE_MC, 1, 8e-5, 0.6},
    {OB_SHORE_SMOOTH_WAVE, 2, OB_SHORE_MC, 1, 3e-5, 1.8},
    {OB_SHORE_SMOOTH_WAVE, 2, OB_SHORE_MINMOD, 2, 1.5e-4, 1.8},
};

START_TEST(errors_are_small_and_converge)
{
    shore_benchmark benchmark = coarsened(convergences[_i].coarsen);
    benchmark.order = convergences[_i].order;
    benchmark.limiter = convergences[_i].limiter;
    shore_convergence result;
    ASSERT_OK(shore_benchmark_convergence(&benchmark, convergences[_i].preset, &result, &error));
    ck_assert_double_le(result.error, convergences[_i].greatest_error);
    ck_assert_double_ge(result.order, convergences[_i].least_order);
}
END_TEST

START_TEST(discharges_meet_the_closed_forms)
{
    /* Each limit but the first is at most a tenth of the case's mean discharge. */
    const struct {
        ob_shore_preset preset;
        double coarsen, limit;
    } cases[] = {{OB_SHORE_UNIFORM_FLOW, 4, 1e-14},
                 {OB_SHORE_STOKER, 2, 0.02},
                 {OB_SHORE_RITTER, 1, 5e-6},
                 {OB_SHORE_THACKER, 1.7, 6.8e-4}};
    for (int k = 0; k < OB_COUNT(cases); k++) {
        const shore_benchmark benchmark = coarsened(cases[k].coarsen);
        shore_errors errors;
        ASSERT_OK(shore_benchmark_errors(&benchmark, cases[k].preset, &errors, &error));
        ck_assert_double_lt(errors.discharge, cases[k].limit);
    }
}
END_TEST

static ob_status read_all_but_one(void *run, ob_shore_grid_id grid, ob_shore_field field,
                                  double *values, ob_error *failure)
{
    const double unwritten = values[7];
    OB_TRY(shore_reference_backend.read(run, grid, field, values, failure));
    values[7] = unwritten;
    return OB_OK;
}

START_TEST(a_cell_left_unwritten_fails_a_benchmark)
{
    shore_backend backend = shore_reference_backend;
    backend.read = read_all_but_one;
    shore_benchmark benchmark = coarsened(32);
    benchmark.backend = &backend;
    double speed;
    shore_basin_result basin;
    shore_convergence stoker;
    ASSERT_OK(shore_benchmark_lake(&benchmark, &speed, &error));
    ASSERT_OK(shore_benchmark_basin(&benchmark, &basin, &error));
    benchmark.coarsen = 8;
    ASSERT_OK(shore_benchmark_convergence(&benchmark, OB_SHORE_STOKER, &stoker, &error));
    ck_assert(isnan(speed) && isnan(basin.volume_drift) && isnan(basin.least_depth));
    ck_assert(isnan(stoker.error) && isnan(stoker.order));
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_test(tests, the_basin_keeps_its_volume);
    tcase_add_test(tests, stokers_middle_state_is_the_published_one);
    tcase_add_test(tests, discharges_meet_the_closed_forms);
    tcase_add_test(tests, a_cell_left_unwritten_fails_a_benchmark);
    tcase_add_loop_test(tests, the_lake_rests_unless_the_slope_is_naive, 1, 3);
    tcase_add_loop_test(tests, errors_are_small_and_converge, 0, OB_COUNT(convergences));
}
