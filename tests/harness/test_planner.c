#include "commands/tune/candidates.h"
#include "core/memory.h"
#include "sea/tuning.h"
#include "support/test.h"

static const ob_fft_limits devices[] = {{256, 16384, 4},  {256, 16384, 8},  {256, 32768, 4},
                                        {1024, 49152, 4}, {1000, 49152, 8}, {300, 100, 4}};

START_TEST(local_passes_cover_the_line_within_the_limits)
{
    const ob_fft_limits *limits = &devices[_i];
    for (int n = 16; n <= 8192; n *= 2) {
        ob_fft_pass passes[OB_FFT_MAX_PASSES];
        const int count = ob_fft_plan_local(n, limits, passes);
        int span = 1;
        for (int i = 0; i < count; span *= passes[i++].length) {
            ck_assert_int_eq(passes[i].span, span);
            ck_assert_uint_le(4 * limits->real_bytes * passes[i].length, limits->local_bytes);
            ck_assert_uint_le(passes[i].group, limits->work_group);
        }
        ck_assert_int_eq(span, n);
        ck_assert((count == 1) == (4 * limits->real_bytes * n <= limits->local_bytes));
    }
}
END_TEST

static void assert_fits(int n, const ob_fft_limits *limits, ob_fft_shape wish, ob_fft_shape *fitted)
{
    ob_fft_group fit;
    ck_assert(ob_fft_plan_group(n, limits, wish, &fit));
    ck_assert_uint_le(fit.group, limits->work_group);
    ck_assert(fit.spills == (fit.exchange_bytes > limits->local_bytes));
    ck_assert_int_eq(fit.group * fit.shape.points, n * fit.shape.lines);
    ASSERT_NEAR(pow(fit.radices.radix, fit.radices.stages - 1) * fit.radices.last_radix, n, 0);
    *fitted = fit.shape;
}

START_TEST(every_default_and_every_candidate_fits)
{
    const ob_fft_limits *limits = &devices[_i];
    for (int n = 16; n <= 8192; n *= 2) {
        ob_fused_tuning held = ob_tuning_default(
                            &(ob_run){.shape = OB_SHAPE_GPU,
                                      .precision = limits->real_bytes == 8 ? OB_FP64 : OB_FP32},
                            n),
                        candidates[MAX_CANDIDATES];
        assert_fits(n, limits, held.columns, &held.columns);
        assert_fits(n, limits, held.rows, &held.rows);
        const int count = tune_candidates(SEARCH_ROWS, OB_SHAPE_GPU, n, limits, &held, candidates);
        ck_assert(count > 1 && tunings_equal(&candidates[0], &held));
        for (int i = 0; i < count; i++) {
            ob_fused_tuning fitted = candidates[i];
            assert_fits(n, limits, candidates[i].rows, &fitted.rows);
            ck_assert(tunings_equal(&fitted, &candidates[i]));
        }
    }
}
END_TEST

START_TEST(impossible_limits_give_no_plan)
{
    ob_fft_pass passes[OB_FFT_MAX_PASSES];
    ob_fft_group fit;
    ck_assert_int_eq(ob_fft_plan_local(16, &(ob_fft_limits){256, 31, 4}, passes), 0);
    ck_assert(!ob_fft_plan_group(8192, &(ob_fft_limits){128, 65536, 4},
                                 (ob_fft_shape){.points = 16, .lines = 2}, &fit));
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_loop_test(tests, local_passes_cover_the_line_within_the_limits, 0, OB_COUNT(devices));
    tcase_add_loop_test(tests, every_default_and_every_candidate_fits, 0, OB_COUNT(devices));
    tcase_add_test(tests, impossible_limits_give_no_plan);
}
