/* Verification must find faults. Each one in a kernel costs a compilation, so the test plants the
 * first few, and the benchmark, which sets SURF_ALL_FAULTS, all of them. */
#include "models/surf/checks.h"
#include "surf/fixture.h"

#include <stdlib.h>
#include <string.h>

enum { USUAL_FAULTS = 2 };

static const struct {
    const char *stage, *find, *replace;
} faults[] = {
    /* The peel hears only the next lane, as when it is triggered from the frame before. */
    {"arrive", "32 - clz(grid.lanes - 1)", "1"},
    /* An unlimited spline. */
    {"section", "a * b > 0 ? 2 * a * b / (a + b) : 0", "(a + b) / 2"},
    {"section", "shape.cap_weight > 0 &&", "false &&"},
    {"inverse", "miss / point.slope.x", "miss / (point.slope.x * REAL(1.01))"},
    {"inverse", "step < 8", "step < 7"},
    {"pattern", "cos(turn), sin(turn)", "cos(turn), -sin(turn)"},
    {"flow", "spin > 0 ? copysign(sqrt(spin), curl) / 2 : 0", "curl / 2"},
    {"flow", "return otherwise;", "return 0;"},
    {"flow", "h[behind] > WET_DEPTH ?", "true ?"},
    {"track", "k <= window;", "k < 2;"},
    {"track", "s->constants.least_drop / 2", "s->constants.least_drop"},
    {"track", "|| drop <= s->constants.least_drop", ""},
    {"track", "drop > found->born[place - 1].rank", "found->born[place - 1].rank == UNCLAIMED"},
    {"track", "dt * (ratio - limit) / (ratio - was)", "0"},
    {"track", "REAL(0.6), REAL(8.0)", "REAL(0.6), REAL(9.0)"},
    {"link", "WIDEST_GAP REAL(2.0)", "WIDEST_GAP REAL(2.5)"},
    {"link", "[front] > SHALLOWEST", "[front] > 0"},
    {"link", "&& nearest_in_lane(&s, index, other) == front", ""},
    {"arrive", "!= FRONT_IS_UNBROKEN", "== FRONT_IS_EMPTY"},
    {"phase", "step < 10", "step < 9"},
    {"phase", "max(phase, front_plane(&s, FRONT_LAST_PHASE)[front])", "phase"},
    {"carry", "-step.dt / 2 * velocity", "0 * velocity"},
    {"carry", "step.map_resets[which] != 0", "step.map_resets[which] > which"},
    {"foam", "step.foam_change[stage][3] * source", "(stage ? 0 : step.dt) * source"},
    {"foam", "between.fraction", "REAL(0.5)"},
    {"maps", "REAL(0.99)", "REAL(0.98)"},
    {"maps", "<= REAL(2.25)", "<= REAL(4.0)"},
    {"sand", "film * step.drain", "film * step.dt / REAL(1.8)"},
    {"sand", "moisture * step.dry", "moisture * step.dry * REAL(1.01)"},
    /* Explicit Euler. */
    {"bubbles", "-expm1(-time / RESPONSE_TIME)", "time / RESPONSE_TIME"},
    {"bubbles", "min(time, (phase - release) / REAL(0.23))", "time"},
    {"bubbles", "? b : no_bubble()", "? b : b"},
};

static ob_error error;

static void assert_blamed(check_rows *rows, const char *stage, const char *field)
{
    char description[640];
    check_rows_describe(rows, ALL_ROWS, description, sizeof description);
    ck_assert_msg(!check_rows_pass(rows, ALL_ROWS), "no fault was found in %s", stage);
    const check_row *first = check_rows_worst(rows, ALL_ROWS);
    ck_assert_msg(strcmp(rows->stages[first->stage], stage) == 0 && strstr(description, field),
                  "%s", description);
    check_rows_clear(rows);
}

START_TEST(a_fault_in_a_kernel_is_found_at_its_stage)
{
    ob_source_edit edit = {faults[_i].find, faults[_i].replace, 0};
    fixture_device()->edit = &edit;
    check_rows rows = check_rows_create(NULL);
    surf_findings findings = {0};
    ASSERT_OK(surf_check_sections(fixture_device(), OB_FP32, &rows, &error));
    if (check_rows_pass(&rows, ALL_ROWS))
        ASSERT_OK(surf_check_bores(fixture_device(), &(ob_shore_config){0}, &findings, &error));
    fixture_device()->edit = NULL;
    surf_findings_add_rows(&findings, &rows);
    ck_assert_int_gt(edit.applied, 0);
    assert_blamed(&rows, faults[_i].stage, "");
}
END_TEST

START_TEST(one_wrong_value_in_any_field_is_found)
{
    surf_tank *tank =
        fixture_tank((surf_tank_plan){surf_bores, 40, 8, 24, 16, OB_SHORE_WEST, 8, 10, 0});
    fixture_run(tank, 1.5);
    surf_checker checker;
    ASSERT_OK(surf_checker_open(&checker, tank->shore, tank->surf, tank->bed, &error));
    for (int field = 0; field < OB_SURF_FIELD_COUNT; field++) {
        fixture_run(tank, 0.1);
        double *fields[OB_SURF_FIELD_COUNT];
        for (int other = 0; other < OB_SURF_FIELD_COUNT; other++)
            fields[other] = (double *)fixture_read(tank->surf, other);
        const int64_t step = ob_surf_last_step(tank->surf);
        const bool is_link = field == OB_SURF_FRONT_NEXT,
                   is_clock = ob_surf_fields[field].empty == OB_SURF_NEVER;
        fields[field][4] =
            is_link ? fields[field][4] == 0 : fields[field][4] + (is_clock ? 0.125 : 0.01);
        ASSERT_OK(ob_surf_restore(tank->surf, step, (const double *const *)fields, &error));

        check_rows rows = check_rows_create(NULL);
        surf_findings findings = {0};
        ASSERT_OK(surf_checker_compare(&checker, &findings, &error));
        surf_findings_add_rows(&findings, &rows);
        assert_blamed(&rows, ob_surf_stage_names[ob_surf_fields[field].stage],
                      ob_surf_fields[field].name);
    }
    surf_checker_close(&checker);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_test(tests, one_wrong_value_in_any_field_is_found);
    tcase_add_loop_test(tests, a_fault_in_a_kernel_is_found_at_its_stage, 0,
                        getenv("SURF_ALL_FAULTS") ? OB_COUNT(faults) : USUAL_FAULTS);
}
