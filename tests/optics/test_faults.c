/* A fault planted in a kernel's text fails the verdict, at the right stage. Each costs a build, so
 * all but the first few run only with OPTICS_ALL_FAULTS, as a benchmark. */
#include "core/memory.h"
#include "models/optics/inputs.h"
#include "sea/fixture.h"

#include <stdlib.h>
#include <string.h>

#define ALL_FAULTS (getenv("OPTICS_ALL_FAULTS") != NULL)

enum { QUICK_FAULTS = 3 };

static const struct {
    optics_case which;
    const char *find, *replace, *stage;
} faults[] = {
    {CASE_FUNCTIONS, "return stored >= water_depth - 1e-4f &&", "return", "search"},
    {CASE_FUNCTIONS, "(1 - 1 / spread)", "(0.5f - 1 / spread)", "blinn-phong"},
    /* The slope that filtering removes is lost. */
    {CASE_SEA, "mean.w += max(", "mean.w += 0 * max(", "picture"},

    {CASE_FUNCTIONS, "square(square(away)) * away", "square(square(away))", "fresnel"},
    {CASE_FUNCTIONS, "(ratio * cosine - beyond) * normal", "(cosine - beyond) * normal", "rays"},
    {CASE_FUNCTIONS, "0.14f, 0.085f", "0.14f, 0.0851f", "absorption"},
    {CASE_FUNCTIONS, "min(column, layers)", "column", "lip"},
    {CASE_FUNCTIONS, "roughness * roughness + variance", "roughness * roughness", "ggx"},
    {CASE_FUNCTIONS, "dot(gap, gap) / 2", "dot(gap, gap)", "glints"},
    {CASE_FUNCTIONS, "-expm1(-x) / x", "(1 - exp(-x)) / x", "sky"},
    {CASE_FUNCTIONS, "0.0f) + skylight) / PI", "0.0f)) / PI", "lighting"},
    {CASE_FUNCTIONS, "1 / 2.4f", "1 / 2.2f", "tone-map"},
    {CASE_FUNCTIONS, "halving < 4", "halving < 3", "search"},
    {CASE_SEA, "smoothstep(0.1f, 0.6f, cover)", "smoothstep(0.1f, 0.62f, cover)", "picture"},
    {CASE_SEA, "place - shape.xy, shape.z", "place, shape.z", "picture"},
    {CASE_SEA, "255 * shown + 0.5f", "255 * shown + 0.3f", "picture"},
    {CASE_SEA, "    vstore3(convert_uchar3", "    if (pixel != 5000) vstore3(convert_uchar3",
     "picture"},
    {CASE_SHALLOWS, "30 * fresnel_schlick", "0 * fresnel_schlick", "picture"},
    {CASE_UNDERWATER, "ray, white), murk, range)", "ray, white), murk, 0.9f * range)", "picture"},
    {CASE_UNDERWATER, "bend = 0.7f * depth", "bend = -0.7f * depth", "picture"},
    /* The tunnel's air counts as water, which is what makes a lip black. */
    {CASE_BEACH, "min(column, layers)", "column", "picture"},
    {CASE_BEACH, "found < 0 ? bed.own : found", "bed.own", "picture"},
    {CASE_BEACH, "1 - 0.45f * beach_map", "1 - 0.4f * beach_map", "picture"},
    {CASE_BEACH, "place + a.xy, a.z", "place, a.z", "picture"},
};

static void check_case(optics_case which, check_rows *rows)
{
    ob_error error;
    if (which == CASE_FUNCTIONS) {
        ASSERT_OK(optics_check_functions(fixture_device(), rows, &error));
        ASSERT_OK(optics_check_search(fixture_device(), rows, &error));
        return;
    }
    const ob_sea_params sea = ob_sea_params_default();
    optics_request request = {which, "128x72", 2, &sea, .foam = RENDER_FOAM_DEFAULT};
    if (!ALL_FAULTS)
        request.foam.law.step_hz = 1;
    optics_subject drawn;
    ASSERT_OK(optics_subject_create(fixture_device(), &request, &drawn, &error));
    ASSERT_OK(optics_subject_enqueue(&drawn, (int64_t)(1.5 * OB_TICKS_PER_SECOND), &error));
    ASSERT_OK(optics_subject_check(&drawn, rows, &error));
    optics_subject_destroy(&drawn);
}

START_TEST(a_planted_fault_is_found_at_its_stage)
{
    ob_source_edit edit = {faults[_i].find, faults[_i].replace, 0};
    check_rows rows = check_rows_create(NULL);
    fixture_device()->edit = &edit;
    check_case(faults[_i].which, &rows);
    fixture_device()->edit = NULL;
    ck_assert_int_gt(edit.applied, 0);
    ck_assert(!check_rows_pass(&rows, ALL_ROWS));
    const check_row *first = check_rows_worst(&rows, ALL_ROWS);
    const char *stage = rows.stages[first->stage];
    /* A picture with a few very wrong pixels fails by their count. */
    ck_assert_str_eq(strcmp(stage, "edges") == 0 ? "picture" : stage, faults[_i].stage);
    check_rows_clear(&rows);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_loop_test(tests, a_planted_fault_is_found_at_its_stage, 0,
                        ALL_FAULTS ? OB_COUNT(faults) : QUICK_FAULTS);
}
