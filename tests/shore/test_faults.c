/* Each fault is planted in the kernels' text, and must be blamed on its own stage. Each costs a
 * build, so all but the first run only with SHORE_FAULTS=all, as the benchmark does. */
#include "core/memory.h"
#include "shore/fixture.h"

#include <stdlib.h>
#include <string.h>

enum { USUAL_FAULTS = 1 };

static const struct {
    const char *find, *replace, *stage;
} faults[] = {
    {"h * h * cbrt(h)", "h * h", "friction"},
    {"eta = ((1 - f) * before.wet_level + f * after.wet_level)", "eta = (after.wet_level)", "nest"},
    {"smoothstep(REAL(0.0), REAL(4.0), time * TICK)",
     "smoothstep(REAL(0.0), REAL(3.9), time * TICK)", "end-to-end"},
    {"f.across_left += GRAVITY * left.h", "f.across_left -= GRAVITY * left.h", "minmod"},
    {"from_left * l.v + from_right * r.v", "f.mass * l.v", "flux"},
    {"#define GRAVITY REAL(9.81)", "#define GRAVITY REAL(9.80665)", "flux"},
    {"/ rate / TICK", "/ rate / TICK * REAL(1.01)", "flux"},
    {"steepness / 2 * min(a, b)", "min(steepness, REAL(1.9)) / 2 * min(a, b)", "mc"},
    {"loss > 0 ? h * per_depth(w.h) : (strip)1", "(strip)1", "infiltration"},
    {"#define DRYING_TIME REAL(85.0)", "#define DRYING_TIME REAL(80.0)", "infiltration"},
    {"clock->time + end * step", "clock->time", "boundaries"},
    {".crossed[entering < 0]", ".crossed[0]", "boundaries"},
    {"(time - id * family.window) * TICK", "time * TICK - id * (family.window * TICK)", "groups"},
    {"sum.wet_level / sum.wet_weight : sum.level", "sum.wet_level / sum.wet_weight : 0",
     "readings"},
};

static const char *first_wrong_stage(const check_rows *rows)
{
    ck_assert(!check_rows_pass(rows, ALL_ROWS));
    return rows->stages[check_rows_worst(rows, ALL_ROWS)->stage];
}

START_TEST(a_planted_fault_is_found_at_its_stage)
{
    ob_source_edit edit = {faults[_i].find, faults[_i].replace, 0};
    fixture_device()->edit = &edit;
    const check_rows *rows = fixture_check(fixture_preset(OB_SHORE_BEACH, 32),
                                           (ob_shore_config){OB_FP32, OB_SHAPE_GPU}, 5);
    ck_assert_int_gt(edit.applied, 0);
    ck_assert_str_eq(first_wrong_stage(rows), faults[_i].stage);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_loop_test(tests, a_planted_fault_is_found_at_its_stage, 0,
                        getenv("SHORE_FAULTS") ? OB_COUNT(faults) : USUAL_FAULTS);
}
