/* Faults planted in the kernels that sum waves. Each must fail the check that it spoils. */
#include "core/memory.h"
#include "models/sea/parts.h"
#include "surface/fixture.h"

#include <string.h>

static const struct {
    const char *check, *find, *replace;
    ob_waves waves;
} faults[] = {
    {"buoy_height", "ticks - carry", "ticks", OB_WAVES_FFT},
    {"gauge_height", "return 0x1p-23f *", "return 0x1p-10f *", OB_WAVES_FFT},
    {"gauge_folded", "min_stretch(last)) < 0", "min_stretch(last)) < 0.95f", OB_WAVES_FFT},
    {"velocity_z", "z.im * here->vertical", "z.re * here->vertical", OB_WAVES_FFT},
    {"heave", "QUERY_ITERATIONS = 3", "QUERY_ITERATIONS = 4", OB_WAVES_FFT},
    {"pressure", "id >= times * points", "id >= times * points - 1", OB_WAVES_FFT},
    {"jacobian", " - (xy) * (xy)", "", OB_WAVES_GERSTNER},
    {"height", "i < min(first + RUN, last)", "i < min(first + RUN, last - 1)", OB_WAVES_SINES},
};

static ob_status check_probes(void *job, subject *subjects, int count, ob_error *error)
{
    return part_verify(job, STAGE_PROBE, &subjects[count - 1], error);
}

static int failures_of(const char *name, const ob_sea_params *params, ob_device *device)
{
    ob_error error;
    static ob_times times;
    ASSERT_OK(ob_times_parse("1.5", &times, &error));
    verification job = {device, params, &times, .use_batch = check_probes, .context = &job};
    subject checked = {.config.run.plan = OB_PLAN_STAGED};
    ASSERT_OK(verification_run(&job, &checked, 1, &error));
    int failures = 0;
    for (size_t i = 0; i < checked.checks.count; i++) {
        const check *judged = &checked.checks.checks[i];
        failures += strcmp(judged->name, name) == 0 && !judged->verdict.pass;
    }
    subjects_clear(&checked, 1);
    return failures;
}

START_TEST(a_fault_fails_its_check)
{
    ob_error error;
    ob_sea_params params = ob_sea_params_default();
    params.n = 16;
    params.waves = faults[_i].waves;
    ob_device *device = NULL;
    ASSERT_OK(ob_device_open(&(ob_device_params){0}, &device, &error));
    ck_assert_int_eq(failures_of(faults[_i].check, &params, device), 0);
    ob_source_edit edit = {faults[_i].find, faults[_i].replace, 0};
    device->edit = &edit;
    ck_assert_int_gt(failures_of(faults[_i].check, &params, device), 0);
    ck_assert_int_gt(edit.applied, 0);
    ob_device_close(&device);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_loop_test(tests, a_fault_fails_its_check, 0, OB_COUNT(faults));
}
