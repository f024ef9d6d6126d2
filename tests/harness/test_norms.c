#include "core/half.h"
#include "core/memory.h"
#include "harness/rows.h"
#include "norms/digest.h"
#include "norms/tolerance.h"
#include "support/test.h"

#include <string.h>

/* Enough for several threads, and no multiple of a block. */
enum { COUNT = 70001 };

static float actual[COUNT];
static double expected[COUNT];

static ob_comparison alternating(double rest, double size)
{
    for (int i = 0; i < COUNT; i++) {
        expected[i] = rest + (i % 2 ? size : -size);
        actual[i] = (float)expected[i];
    }
    return (ob_comparison){.actual = actual,
                           .expected = expected,
                           .count = COUNT,
                           .rest_value = rest,
                           .storage = OB_FORMAT_FP32};
}

static ob_verdict judged(const ob_comparison *comparison)
{
    const ob_norms norms = ob_measure(comparison);
    const ob_tolerance tolerance = ob_tolerance_from_h0(OB_FORMAT_FP32, 0, 0);
    return ob_judge(&norms, &tolerance, 0);
}

static const size_t places[] = {0, 511, 512, COUNT / 2, COUNT - 1};

TEST_LOOP(one_wrong_sample_is_found_wherever_it_is, 0, OB_COUNT(places))
{
    const ob_comparison comparison = alternating(0, 2);
    ck_assert(judged(&comparison).pass);
    actual[places[_i]] += 0x1p-15F;
    const ob_verdict verdict = judged(&comparison);
    ck_assert_uint_eq(ob_measure(&comparison).worst, places[_i]);
    ASSERT_NEAR(verdict.max_over_rms, 0x1p-16, 1e-18);
    ASSERT_NEAR(verdict.rel_l2, 0x1p-16 / sqrt(COUNT), 1e-18);
    ASSERT_NEAR(verdict.max_ulp, 128, 1e-9);
    ck_assert(!verdict.pass);
}

TEST_LOOP(what_is_not_finite_never_passes, 0, 16)
{
    ob_comparison comparison = alternating(1, 0.5);
    comparison.forgive_rounding = _i & 1;
    const float bad = _i & 2 ? INFINITY : NAN;
    if (_i & 4)
        expected[1234] = bad;
    if (!(_i & 4) || _i & 8)
        actual[1234] = bad;
    ck_assert(!judged(&comparison).pass);
    ck_assert_uint_eq(ob_measure(&comparison).worst, 1234);
}

TEST(nothing_compared_is_no_pass)
{
    ck_assert(!judged(&(ob_comparison){0}).pass);
    ck_assert(!check_rows_pass(&(check_rows){0}, ALL_ROWS));
}

TEST(a_jacobian_is_forgiven_its_rounding_and_no_more)
{
    ob_comparison comparison = alternating(1, 1e-4);
    ck_assert(!judged(&comparison).pass);
    comparison.forgive_rounding = true;
    ck_assert(judged(&comparison).pass);
    actual[3] = nextafterf(actual[3], 2);
    ck_assert(!judged(&comparison).pass);
}

TEST(two_doubles_may_round_a_jacobian_either_way)
{
    const double want[] = {1 + 1e-6, 1 - 1e-6};
    double got[] = {nextafter(want[0], 2), want[1]};
    const ob_comparison comparison = {got, true, want, 2, false, 1, OB_FORMAT_FP64, true};
    ck_assert_double_eq(ob_measure(&comparison).max_error, 0);
    got[0] = nextafter(got[0], 2);
    ck_assert_double_eq(ob_measure(&comparison).max_error, 0x1p-52);
}

TEST(a_complex_error_is_relative_to_the_largest_magnitude)
{
    const double want[] = {3, 4, 0, 0}, got[] = {3, 4, 6e-3, 8e-3};
    const ob_verdict verdict = judged(&(ob_comparison){
        .actual = got, .actual_is_double = true, .expected = want, .count = 2, .is_complex = true});
    ASSERT_NEAR(verdict.max_over_rms, 2e-3, 1e-15);
    ASSERT_NEAR(verdict.rel_l2, 2e-3, 1e-15);
}

TEST_LOOP(a_nearly_empty_cascade_is_judged_against_the_others, 0, 2)
{
    check_rows rows = check_rows_create(NULL);
    const double sizes[] = {1, 1e-9}, errors[] = {0, _i ? 2e-9 : 1e-9};
    const check_request request = {"fields", "height",
                                   .tolerance = ob_tolerance_end_to_end(OB_FORMAT_FP32, 0, 0)};
    for (rows.cascade = 0; rows.cascade < 2; rows.cascade++)
        check_rows_add_measured(
            &rows, &request,
            &(ob_norms){.rms = sizes[rows.cascade], .rms_error = errors[rows.cascade]});
    check_rows_settle(&rows);
    ASSERT_NEAR(rows.rows[1].verdict.rel_l2, errors[1] / (1e-3 * sqrt(0.5)), 1e-12);
    ck_assert(check_rows_pass(&rows, ALL_ROWS) == !_i);
    check_rows_clear(&rows);
}

TEST_LOOP(too_many_excuses_fail_a_row_without_error, 0, 2)
{
    const double ones[] = {1, 1, 1, 1};
    check_rows rows = check_rows_create(NULL);
    const check_request step = {"fields",
                                "foam",
                                {ones, true, ones, OB_COUNT(ones), .storage = OB_FORMAT_FP32},
                                .excused = {"jumps", 0, 0.25}};
    check_request excusing = step;
    excusing.excused.count = 2 + (size_t)_i;
    check_rows_keep_worst(&rows, &excusing);
    check_rows_keep_worst(&rows, &step);
    char text[256];
    check_rows_describe(&rows, ALL_ROWS, text, sizeof text);
    ck_assert(check_rows_pass(&rows, ALL_ROWS) == !_i);
    ck_assert(!_i || strstr(text, "3 of 8 samples were excused as jumps"));
    check_rows_clear(&rows);
}

TEST(the_tolerances_are_the_promised_ones)
{
    const ob_tolerance day = ob_tolerance_from_h0(OB_FORMAT_FP32, -86400, 1e6),
                       month = ob_tolerance_from_h0(OB_FORMAT_FP32, 30 * 86400, 1e8);
    const ob_tolerance whole = ob_tolerance_end_to_end(OB_FORMAT_FP32, 100, 2e3),
                       fp64 = ob_tolerance_end_to_end(OB_FORMAT_FP64, 100, -2e3);
    ck_assert(day.rel_l2 == 5e-7 && day.max_over_rms == 1e-5 && day.rms_floor == 1e-12 &&
              day.share_floor == 0);
    ck_assert(month.rel_l2 == 1e-6 && month.max_over_rms == 1e-5);
    ck_assert(ob_tolerance_from_h0(OB_FORMAT_FP32, 3e8, 1e10).rel_l2 == 1e-6 &&
              ob_tolerance_end_to_end(OB_FORMAT_FP32, 3e8, 1e10).rel_l2 == 2e-6);
    ck_assert(whole.rel_l2 == 2e-6 && whole.max_over_rms == 2e-5 && whole.share_floor == 1e-3);
    ASSERT_NEAR(fp64.rel_l2, 1e-12 + 0x1p-51 * 2e3, 1e-26);
    ASSERT_NEAR(fp64.max_over_rms, 10 * fp64.rel_l2, 1e-26);
}

TEST_LOOP(a_digest_sees_one_bit_and_a_swap, 28, 36)
{
    uint64_t words[] = {1, 2, 3, 4};
    const uint64_t before = ob_digest(words, sizeof words);
    words[2] ^= UINT64_C(1) << _i;
    ck_assert_uint_ne(ob_digest(words, sizeof words), before);
    ck_assert_uint_ne(ob_digest((uint64_t[]){2, 1, 3, 4}, sizeof words), before);
}

TEST(halves_decode)
{
    ck_assert(ob_half_to_float(0x3c00) == 1 && ob_half_to_float(0xc100) == -2.5F &&
              ob_half_to_float(0x7bff) == 65504);
    ck_assert(ob_half_to_float(0x0001) == 0x1p-24F && ob_half_to_float(0x0400) == 0x1p-14F);
    ck_assert(isinf(ob_half_to_float(0x7c00)) && isnan(ob_half_to_float(0xffff)));
}
