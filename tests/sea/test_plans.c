/* Every plan, shape, precision and route agrees with the reference, and costs what it should. */
#include "core/memory.h"
#include "sea/fixture.h"

#include <string.h>

#define FUSED .plan = OB_PLAN_FUSED
#define FUSED_GPU .plan = OB_PLAN_FUSED, .shape = OB_SHAPE_GPU

static const struct {
    int n;
    ob_run run;
    size_t work_group, local_bytes; /* limits to impose, or 0 */
    long dispatches;                /* for one cascade */
} cases[] = {
    {256, {.plan = OB_PLAN_STAGED, .layout = OB_LAYOUT_MINIMAL}, 0, 0, 56},
    {256, {.plan = OB_PLAN_LOCAL, .layout = OB_LAYOUT_MINIMAL}, 0, 0, 8},
    {16, {.plan = OB_PLAN_STAGED}, 0, 0, 42},
    {256, {.plan = OB_PLAN_LOCAL}, 0, 0, 10},
    {16, {FUSED}, 0, 0, 2},
    {256, {FUSED}, 0, 0, 2},
    {32, {FUSED_GPU}, 0, 0, 2},
    {2048, {FUSED_GPU}, 256, 16384, 2},
    {32, {.plan = OB_PLAN_STAGED, .precision = OB_FP64}, 0, 0, 50},
    {32, {FUSED, .precision = OB_FP64}, 0, 0, 2},
    {32, {FUSED, .storage = OB_STORAGE_FP16}, 0, 0, 2},
    /* Lines too long for the limits: three passes an axis, an exchange through global memory, and
     * the CPU shape with its scratch there. */
    {128, {.plan = OB_PLAN_LOCAL}, 2, 128, 26},
    {64, {FUSED_GPU}, 8, 64, 2},
    {64, {FUSED_GPU}, 1, 64, 2},
};

START_TEST(verifies_with_the_expected_dispatches)
{
    ob_device_info *info = &fixture_device()->info;
    if (cases[_i].run.precision == OB_FP64 && !info->has_fp64)
        return;
    if (cases[_i].work_group) {
        info->max_work_group = cases[_i].work_group;
        info->local_bytes = cases[_i].local_bytes;
    }
    ob_sea_params params = fixture_params();
    params.n = cases[_i].n;
    params.cascades = 1;
    params.bands = OB_BANDS_OVERLAP;
    const model_variant *verified =
        fixture_verify(&params, (ob_sea_config){.run = cases[_i].run}, "100");
    ck_assert(model_variant_passes(verified));
    ck_assert_int_eq(verified->timed.dispatches, cases[_i].dispatches);
    if (cases[_i].run.plan == OB_PLAN_FUSED && params.n >= 256)
        ck_assert_uint_le(verified->timed.device_bytes, (size_t)80 * params.n * params.n);
}
END_TEST

static const ob_run usual_runs[] = {{.plan = OB_PLAN_STAGED}, {FUSED}, {FUSED_GPU}};

START_TEST(eight_cascades_take_two_fused_dispatches)
{
    ob_sea_params params = fixture_params();
    params.cascades = OB_MAX_CASCADES;
    params.band_edge = 1;
    const model_variant *verified =
        fixture_verify(&params, (ob_sea_config){.run = usual_runs[_i]}, "1.5");
    ck_assert(model_variant_passes(verified));
    ck_assert_int_eq(verified->timed.dispatches, usual_runs[_i].plan == OB_PLAN_FUSED ? 2 : 8 * 50);
}
END_TEST

START_TEST(the_phase_holds_for_years)
{
    const ob_sea_params params = fixture_params();
    const ob_sea_config config = {.run = usual_runs[_i]};
    assert_verifies(&params, config, "-86400.3,315576000,-315575999.999");
    /* A month on, the error is still within the limit for a day. */
    const model_variant *month = fixture_verify(&params, config, "2591999.7");
    ck_assert_double_lt(
        check_rows_largest(&month->rows, (check_filter){.stage = STAGE_FIELDS})->verdict.rel_l2,
        5e-7);
}
END_TEST

static bool is_all(ob_sea *sea, ob_field field, float value)
{
    float samples[32 * 32];
    ob_error error;
    ASSERT_OK(ob_sea_read_field(sea, 1, field, samples, &error));
    bool same = true;
    for (int i = 0; i < OB_COUNT(samples); i++)
        same &= samples[i] == value;
    return same;
}

START_TEST(an_empty_field_is_exactly_at_rest)
{
    ob_sea_params params = fixture_params();
    params.choppiness = 0;
    ob_sea *sea = NULL;
    ob_error error;
    ASSERT_OK(ob_sea_create(fixture_device(), &params, &(ob_sea_config){.run = usual_runs[_i]},
                            &sea, &error));
    ASSERT_OK(ob_sea_enqueue_frame(sea, 12345, &error));
    for (int field = 0; field < OB_FIELD_COUNT; field++)
        ck_assert(is_all(sea, field, (float)ob_fields[field].rest_value) ==
                  (field == OB_JACOBIAN || strncmp(ob_fields[field].name, "disp", 4) == 0));

    params.choppiness = 1;
    params.systems[0].wind = 0;
    ASSERT_OK(ob_sea_set_state(sea, &params, &error));
    ASSERT_OK(ob_sea_enqueue_frame(sea, 12345, &error));
    for (int field = 0; field < OB_FIELD_COUNT; field++)
        ck_assert(is_all(sea, field, (float)ob_fields[field].rest_value));
    ob_sea_destroy(&sea);
}
END_TEST

START_TEST(a_new_state_compiles_nothing_and_equals_a_new_sea)
{
    ob_sea_params params = fixture_params();
    params.band_edge = 1;
    const ob_sea_config config = {.run = usual_runs[_i]};
    ob_device *device = fixture_device();
    ob_sea *seas[2] = {0};
    ob_error error;
    ASSERT_OK(ob_sea_create(device, &params, &config, &seas[0], &error));
    const double built = device->build_seconds;
    params.bands = OB_BANDS_OVERLAP;
    params.depth = 7;
    params.systems[0].spectrum = OB_PHILLIPS;
    ASSERT_OK(ob_sea_set_state(seas[0], &params, &error));
    ASSERT_OK(ob_sea_create(device, &params, &config, &seas[1], &error));
    ck_assert(device->build_seconds == built);
    float samples[2][32 * 32];
    for (int i = 0; i < 2; i++) {
        ASSERT_OK(ob_sea_enqueue_frame(seas[i], 999, &error));
        ASSERT_OK(ob_sea_read_field(seas[i], 0, OB_DISP_XY, samples[i], &error));
        ob_sea_destroy(&seas[i]);
    }
    ck_assert_mem_eq(samples[0], samples[1], sizeof samples[0]);
    ck_assert_uint_eq(device->allocated_bytes, 0);
}
END_TEST

START_TEST(a_case_too_large_allocates_nothing)
{
    ob_device *device = fixture_device();
    device->info.global_bytes = 1 << 20;
    const ob_sea_params params = ob_sea_params_default();
    ob_sea *sea = NULL;
    ob_error error;
    ck_assert_int_eq(ob_sea_create(device, &params, &(ob_sea_config){.run = {FUSED}}, &sea, &error),
                     OB_TOO_LARGE);
    ck_assert_ptr_nonnull(strstr(error.message, "needs 13 MiB"));
    ck_assert_int_eq(device->dispatches, 0);
}
END_TEST

START_TEST(plans_that_do_not_fit_together_take_turns)
{
    fixture_device()->info.global_bytes = 300000;
    const ob_sea_params params = fixture_params();
    ob_sea_config configs[] = {
        {.run.plan = OB_PLAN_STAGED}, {.run.precision = OB_FP64}, {.run = {FUSED}}};
    model_variant variants[] = {
        {.config = configs}, {.config = configs + 1}, {.config = configs + 2}};
    if (!fixture_device()->info.has_fp64)
        return;
    static const ob_times times = {.count = 1};
    sea_case sea;
    sea_case_init(&sea, &params, &times);
    sea.current.variants = variants;
    sea.current.variant_count = OB_COUNT(variants);
    fixture_verify_case(&sea);
    ck_assert(model_variant_passes(&variants[0]) && model_variant_passes(&variants[2]));
    ck_assert_int_eq(variants[1].refusal, OB_TOO_LARGE);
    ck_assert(!model_variant_passes(&variants[1]));
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_loop_test(tests, verifies_with_the_expected_dispatches, 0, OB_COUNT(cases));
    tcase_add_loop_test(tests, eight_cascades_take_two_fused_dispatches, 0, OB_COUNT(usual_runs));
    tcase_add_loop_test(tests, the_phase_holds_for_years, 0, OB_COUNT(usual_runs));
    tcase_add_loop_test(tests, an_empty_field_is_exactly_at_rest, 0, OB_COUNT(usual_runs));
    tcase_add_loop_test(tests, a_new_state_compiles_nothing_and_equals_a_new_sea, 0,
                        OB_COUNT(usual_runs));
    tcase_add_test(tests, a_case_too_large_allocates_nothing);
    tcase_add_test(tests, plans_that_do_not_fit_together_take_turns);
}
