/* Faults planted in the kernels, each of which its stage must catch in the field that it spoils. */
#include "core/memory.h"
#include "fixture.h"
#include "models/sea/parts.h"

#include <string.h>

static const struct {
    check_stage stage;
    const char *field, *find, *replace;
} faults[] = {
    {STAGE_SURFACE, "height", "-f * g * g,", "-f * g * g * 1.0001f,"},
    {STAGE_SURFACE, "normal_x", "xy * hy - (1 + yy) * hx", "-(1 + yy) * hx"},
    {STAGE_SURFACE, "jacobian_fd", "a.z, a.w));", "a.z, a.z));"},
    {STAGE_SURFACE, "velocity_z", "(omega, -omega, -omega, omega)",
     "(-omega, omega, omega, -omega)"},
    {STAGE_SURFACE, "min_stretch", "store_wanted(out, count, SURFACE_MIN_STRETCH,",
     "if (column != 148 || row != 66) store_wanted(out, count, SURFACE_MIN_STRETCH,"},
    {STAGE_SURFACE, "foam", "r = mean + law->decay;", "r = mean + law->decay * 1.0001f;"},
    {STAGE_POINTS, "height", "i < ITERATIONS;", "i < ITERATIONS + 1;"},
    {STAGE_POINTS, "normal_y", "mul_hi(mantissa, power.x)", "0"},
    {STAGE_POINTS, "min_stretch", "if (i > 0)", "if (i > 1)"},
    {STAGE_POINTS, "height", "if (query >= count)", "if (query >= count - 1)"},
};

START_TEST(a_fault_fails_its_field)
{
    ob_error error;
    ob_source_edit edit = {faults[_i].find, faults[_i].replace, 0};
    fixture sea = fixture_open(fixture_params(), &edit);
    static ob_times times;
    ASSERT_OK(ob_times_parse("1.5", &times, &error));
    const verification job = {.device = sea.device, .params = &sea.params, .times = &times};
    subject checked = {.config = *ob_sea_get_config(sea.sea), .sea = sea.sea};
    ASSERT_OK(part_verify(&job, faults[_i].stage, &checked, &error));
    ck_assert_int_gt(edit.applied, 0);
    int failures = 0;
    for (size_t i = 0; i < checked.checks.count; i++) {
        const check *judged = &checked.checks.checks[i];
        failures += strcmp(judged->name, faults[_i].field) == 0 && !judged->verdict.pass;
    }
    ck_assert_msg(failures == 1, "%s passed with %s", faults[_i].field, edit.replace);
    subjects_clear(&checked, 1);
    fixture_close(&sea);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_loop_test(tests, a_fault_fails_its_field, 0, OB_COUNT(faults));
}
