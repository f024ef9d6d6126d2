/* Each fault is planted in the kernels' text, and a plain `verify` must blame it on its own stage.
 * Each costs a build, so they are few; the mutation benchmark has the many. */
#include "core/memory.h"
#include "shore/fixture.h"

static const struct {
    const char *find, *replace, *stage, *fragment;
    bool fails_self_test;
} faults[] = {
    {"h * h * cbrt(h)", "h * h", "friction", "discharge", true},
    /* A series that holds its last level. */
    {"if (time < times[early] || time > times[late])",
     "time = min(time, times[late]); if (time < times[early])", "boundaries", "", false},
    {"clock->time + end * step;", "(uint)(clock->time + end * step);", "late-time", "", true},
    {"clock->time + end * step;", "(clock->time + end * step) & ~255L;", "late-time", "", false},
    /* Every step but the first is too short, and the reference takes them all the same. */
    {"clock->rate[1] = 0;", "clock->rate[1] = as_uint(10.0f);", "end-to-end", "time_step", false},
};

START_TEST(a_planted_fault_is_found_at_its_stage)
{
    ob_source_edit edit = {.find = faults[_i].find, .replace = faults[_i].replace};
    fixture_device()->edit = &edit;
    const fixture_verdict *verdict = fixture_verify_preset(&shore_model, "beach", 32, 2);
    fixture_device()->edit = NULL;
    ck_assert_int_gt(edit.applied, 0);
    assert_blamed(&verdict->rows, faults[_i].stage, faults[_i].fragment);
    if (faults[_i].fails_self_test)
        ck_assert_int_eq(verdict->self_test, OB_DEVICE_FAILED);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_loop_test(tests, a_planted_fault_is_found_at_its_stage, 0, OB_COUNT(faults));
}
