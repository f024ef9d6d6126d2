#include "models/shore/benchmarks/benchmarks.h"
#include "support/test.h"

#include <string.h>

static ob_error error;

START_TEST(the_wave_follows_the_analytic_solution)
{
    const shore_benchmark benchmark = shore_benchmark_defaults(&shore_reference_backend);
    shore_solitary_result result;
    ASSERT_OK(shore_benchmark_solitary(
        &benchmark, test_data_path("solitary-wave/canonical_profiles.txt"), &result, &error));
    ASSERT_NEAR(result.runup / SHORE_SOLITARY_RUNUP, 1, 0.05);
    ck_assert_double_lt(result.profile_error, 0.05);
}
END_TEST

/* Repeated laboratory runs at one height differ by as much as 14 %. */
START_TEST(friction_brings_the_runup_to_the_laboratorys)
{
    shore_lab_run runs[SHORE_MAX_DATA_ROWS];
    int count;
    ASSERT_OK(shore_lab_read(test_data_path("solitary-wave/Lab_runup.txt"), runs, &count, &error));
    ck_assert_int_eq(count, 77);
    const shore_lab_run *gentle = &runs[13], *breaking = &runs[49];
    ck_assert(gentle->wave_height == 0.019 && breaking->wave_height == 0.193);
    ASSERT_NEAR(gentle->depth, 0.3097, 1e-15);

    shore_benchmark benchmark = shore_benchmark_defaults(&shore_reference_backend);
    benchmark.coarsen = 3;
    double runup;
    ASSERT_OK(shore_benchmark_lab(&benchmark, gentle, SHORE_LAB_MANNING, &runup, &error));
    ASSERT_NEAR(runup / gentle->runup, 1, 0.1);
    ASSERT_OK(shore_benchmark_lab(&benchmark, breaking, SHORE_LAB_MANNING, &runup, &error));
    ASSERT_NEAR(runup / breaking->runup, 1, 0.1);
    ASSERT_OK(shore_benchmark_lab(&benchmark, breaking, 0, &runup, &error));
    ck_assert_double_gt(runup / breaking->runup, 1.15);
}
END_TEST

START_TEST(the_wrong_file_is_named)
{
    shore_lab_run runs[SHORE_MAX_DATA_ROWS];
    int count;
    ck_assert_int_eq(
        shore_lab_read(test_data_path("solitary-wave/canonical_ts.txt"), runs, &count, &error),
        OB_BAD_INPUT);
    ck_assert_ptr_nonnull(strstr(error.message, "canonical_ts.txt:6: the line has 4 numbers"));
}
END_TEST

void test_register(TCase *tests)
{
    test_data_path("solitary-wave");
    tcase_add_test(tests, the_wave_follows_the_analytic_solution);
    tcase_add_test(tests, friction_brings_the_runup_to_the_laboratorys);
    tcase_add_test(tests, the_wrong_file_is_named);
}
