/* The suite can fail: a fault planted in a kernel's text fails the verdict, at the right stage. */
#include "core/memory.h"
#include "sea/fixture.h"

#include <string.h>

#define ONE_SAMPLE(change)                                                                         \
    "if (cascade == 1 && id == 7 * size + 5) value[SLOPE_Y] " change "; store_sample(value,"

static const struct {
    ob_run run;
    const char *stage;
    const char *find, *replace;
    const char *named; /* part of the description */
} faults[] = {
    {{.plan = OB_PLAN_STAGED}, STAGE_NOISE, "round < 10", "round < 9", "bit for bit"},
    {{.plan = OB_PLAN_STAGED},
     STAGE_H0,
     "sqrt(variance) / 2",
     "sqrt(variance / 2)",
     "rel_l2 4.14e-01"},
    {{.plan = OB_PLAN_STAGED},
     STAGE_EVOLVED,
     "c_sub(mirrored, own)",
     "c_sub(own, mirrored)",
     "rel_l2"},
    {{.plan = OB_PLAN_STAGED}, STAGE_TRANSFORM, "= u - v", "= v - u", "rel_l2"},
    {{.plan = OB_PLAN_STAGED},
     STAGE_FIELDS,
     "store_sample(value,",
     ONE_SAMPLE("+= 2e-6f"),
     "x = 5, y = 7"},
    {{.plan = OB_PLAN_STAGED},
     STAGE_FIELDS,
     "store_sample(value,",
     ONE_SAMPLE("= NAN"),
     "not finite"},
    {{.plan = OB_PLAN_STAGED},
     STAGE_FIELDS,
     "STORE(1 + (a",
     "if (id) STORE(1 + (a",
     "never written"},
    /* A gain far below the storage's own rounding. */
    {{.plan = OB_PLAN_STAGED, .storage = OB_STORAGE_FP16},
     STAGE_FIELDS,
     "STORE(value[field],",
     "STORE(value[field] * 1.00002f,",
     "rel_l2"},
    {{.plan = OB_PLAN_FUSED},
     STAGE_TRANSFORM,
     "terms.one = shares[HEIGHT] +",
     "terms.one = shares[HEIGHT] * 1.000002f +",
     "height"},
    {{.plan = OB_PLAN_FUSED},
     STAGE_FIELDS,
     "so_far - shears * value",
     "so_far + shears * value",
     "jacobian"},
};

START_TEST(a_planted_fault_is_found_at_its_stage)
{
    ob_source_edit edit = {faults[_i].find, faults[_i].replace, 0};
    fixture_device()->edit = &edit;
    const ob_sea_params params = fixture_params();
    const model_variant *verified =
        fixture_verify(&params, (ob_sea_config){.run = faults[_i].run}, "1.5");
    fixture_device()->edit = NULL;
    ck_assert_int_gt(edit.applied, 0);
    ck_assert(!model_variant_passes(verified));

    const char *first = verified->rows.stages[check_rows_worst(&verified->rows, ALL_ROWS)->stage];
    char description[640];
    check_rows_describe(&verified->rows, ALL_ROWS, description, sizeof description);
    ck_assert_msg(strcmp(first, faults[_i].stage) == 0 && strstr(description, faults[_i].named),
                  "%s", description);
}
END_TEST

START_TEST(a_surfaces_self_test_runs_the_kernel_that_it_will_use)
{
    ob_source_edit edit = {"STRETCH, 1 + ", "STRETCH, (WANTED & 1 ? 1 : 1.01f) + ", 0};
    const ob_sea_params params = fixture_params();
    ob_device *device = fixture_device();
    ob_sea *sea = NULL;
    ob_error error;
    device->edit = &edit;
    ASSERT_OK(ob_sea_create(device, &params, &(ob_sea_config){0}, &sea, &error));
    ob_surface_config used = {.fields = OB_SURFACE_ALL};
    ASSERT_OK(surface_self_test(device, &params, sea, &used, &error));
    used.fields = OB_SURFACE_BIT(OB_SURFACE_MIN_STRETCH);
    ck_assert_int_eq(surface_self_test(device, &params, sea, &used, &error), OB_DEVICE_FAILED);
    device->edit = NULL;
    ob_sea_destroy(&sea);
}
END_TEST

START_TEST(a_result_that_changes_between_runs_fails)
{
    /* The gain drifts too little for any tolerance to notice. */
    ob_source_edit edit = {"    real value[LINEAR_FIELDS] =",
                           "    if (id == 0) ((__global ob_field_gains *)gains)[cascade].out[0] *= "
                           "1.0000001f;"
                           "    real value[LINEAR_FIELDS] =",
                           0};
    fixture_device()->edit = &edit;
    const ob_sea_params params = fixture_params();
    const model_variant *verified = fixture_verify(&params, (ob_sea_config){0}, "0");
    fixture_device()->edit = NULL;
    ck_assert_int_gt(fixture_failures(verified, STAGE_RERUN, "frame"), 0);
}
END_TEST

static const struct {
    const char *stage, *name, *find, *replace;
    ob_waves waves;
} part_faults[] = {
    {"surface", "jacobian_fd", "a.z, a.w));", "a.z, a.z));", OB_WAVES_FFT},
    {"surface", "foam", "r = mean + law->decay;", "r = mean + law->decay * 1.0001f;", OB_WAVES_FFT},
    {"points", "height", "if (query >= count)", "if (query >= count - 1)", OB_WAVES_FFT},
    {"ensemble", "elevation_bins", "floor(BINS_PER_SIGMA * z)", "trunc(BINS_PER_SIGMA * z)",
     OB_WAVES_FFT},
    {"probe", "velocity_z", "z.im * here->vertical", "z.re * here->vertical", OB_WAVES_FFT},
    {STAGE_FIELDS, "height", "i < min(first + RUN, last)", "i < min(first + RUN, last - 1)",
     OB_WAVES_SINES},
};

START_TEST(a_fault_in_a_part_fails_the_row_that_it_spoils)
{
    ob_source_edit edit = {part_faults[_i].find, part_faults[_i].replace, 0};
    fixture_device()->edit = &edit;
    ob_sea_params params = fixture_params();
    params.waves = part_faults[_i].waves;
    unsigned parts = 0;
    for (int part = 0; part < PART_COUNT; part++)
        parts |= (unsigned)(strcmp(sea_part_names[part], part_faults[_i].stage) == 0) << part;
    const model_variant *verified = fixture_verify_with(&params, (ob_sea_config){0}, "1.5", parts);
    fixture_device()->edit = NULL;
    ck_assert_int_gt(edit.applied, 0);
    ck_assert_int_gt(fixture_failures(verified, part_faults[_i].stage, part_faults[_i].name), 0);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_loop_test(tests, a_planted_fault_is_found_at_its_stage, 0, OB_COUNT(faults));
    tcase_add_loop_test(tests, a_fault_in_a_part_fails_the_row_that_it_spoils, 0,
                        OB_COUNT(part_faults));
    tcase_add_test(tests, a_surfaces_self_test_runs_the_kernel_that_it_will_use);
    tcase_add_test(tests, a_result_that_changes_between_runs_fails);
}
