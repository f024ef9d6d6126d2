/* The suite can fail: a fault planted in a kernel's text fails the verdict, at the right stage. */
#include "core/memory.h"
#include "sea/fixture.h"

#include <string.h>

#define ONE_SAMPLE(change)                                                                         \
    "if (field == SLOPE_Y && cascade == 1 && id == 7 * size + 5) value[field] " change             \
    "; STORE(value[field],"

static const struct {
    ob_run run;
    check_stage stage;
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
     "STORE(value[field],",
     ONE_SAMPLE("+= 2e-6f"),
     "x = 5, y = 7"},
    {{.plan = OB_PLAN_STAGED},
     STAGE_FIELDS,
     "STORE(value[field],",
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
     "terms.one = plane == PLANE_HEIGHT;",
     "terms.one = (plane == PLANE_HEIGHT) * 1.000002f;",
     "height"},
    {{.plan = OB_PLAN_FUSED},
     STAGE_FIELDS,
     "so_far - derivative * derivative",
     "so_far + derivative * derivative",
     "jacobian"},
};

START_TEST(a_planted_fault_is_found_at_its_stage)
{
    ob_source_edit edit = {faults[_i].find, faults[_i].replace, 0};
    fixture_device()->edit = &edit;
    const ob_sea_params params = fixture_params();
    const subject *verified =
        fixture_verify(&params, (ob_sea_config){.run = faults[_i].run}, "1.5");
    fixture_device()->edit = NULL;
    ck_assert_int_gt(edit.applied, 0);
    ck_assert(!subject_passes(verified));

    const check *first = check_list_worst(&verified->checks, (check_filter){ANY, ANY});
    char description[640];
    check_describe(first, description, sizeof description);
    ck_assert_msg(first->stage == faults[_i].stage && strstr(description, faults[_i].named), "%s",
                  description);
}
END_TEST

START_TEST(a_result_that_changes_between_runs_fails)
{
    /* The fields are poisoned before each run, but this counter in the gains' spare room is not. */
    ob_source_edit edit = {
        "    real value[LINEAR_FIELDS];",
        "    if (id == 0 && cascade == 0) {"
        "        __global volatile uint *runs = (__global volatile uint *)(gains + 7);"
        "        fields += ++*runs % 2 * FIELD_COUNT * array;"
        "    }"
        "    real value[LINEAR_FIELDS];",
        0};
    fixture_device()->edit = &edit;
    const ob_sea_params params = fixture_params();
    const subject *verified = fixture_verify(&params, (ob_sea_config){0}, "0");
    fixture_device()->edit = NULL;
    ck_assert(!check_list_passes(&verified->checks, (check_filter){STAGE_RERUN, ANY}));
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_loop_test(tests, a_planted_fault_is_found_at_its_stage, 0, OB_COUNT(faults));
    tcase_add_test(tests, a_result_that_changes_between_runs_fails);
}
