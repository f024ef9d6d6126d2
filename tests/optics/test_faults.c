/* Faults that once passed fail a covering case, at the right stage. */
#include "core/memory.h"
#include "harness/comparison.h"
#include "models/optics/model.h"
#include "models/sea/model.h"
#include "support/test.h"

#include <string.h>

extern const cli_command cli_verify;

typedef struct {
    const char *covering, *stage;
    const char *find, *replace; /* in the kernels' text */
    int64_t lost_ticks;         /* bits that the device's clock loses */
    bool triples_hs;
} fault;

static const fault faults[] = {
    {"optics-functions", "search", "return stored >= foreground &&", .replace = "return"},
    {"optics-sun", "picture", "4 * disc", .replace = "0 * disc"},
    {"optics-open-sea", STAGE_INITIAL, .triples_hs = true},
    {"optics-open-sea", OPTICS_STAGE_MAPS, "mean.w += max(", .replace = "mean.w += 0 * max("},
    {"optics-open-sea", STAGE_LATE, .lost_ticks = ~INT64_C(0xffffffff)},
    {"optics-open-sea", STAGE_LATE, .lost_ticks = 0xff},
    {"optics-swash", STAGE_LATE, .lost_ticks = ~INT64_C(0xffffffff)},
};

static const fault *planted;
static int verdicts;

static ob_status create(const model_case *current, const model_variant *variant, void **side,
                        ob_error *error)
{
    OB_TRY(optics_device_create(current, variant, side, error));
    const ob_drawing *drawing = ((const optics_device *)*side)->drawing;
    ob_sea_scales scales;
    OB_TRY(ob_drawing_read(drawing, OB_DRAWN_SCALES, &scales, error));
    scales.hs *= planted->triples_hs ? 3 : 1;
    return ob_buffer_write(drawing->device, &drawing->buffers[OB_DRAWN_SCALES], 0, sizeof scales,
                           &scales, error);
}

static ob_status advance(void *side, int cascade, double seconds, ob_error *error)
{
    const int64_t ticks = llround(seconds * OB_TICKS_PER_SECOND) & ~planted->lost_ticks;
    return optics_device_advance(side, cascade, (double)ticks / OB_TICKS_PER_SECOND, error);
}

static ob_status expect_failed_stage(model_run *run, model_case *current, ob_error *error)
{
    (void)run;
    OB_TRY(model_verify(current, NULL, error));
    const check_rows *rows = &current->variants->rows;
    ck_assert(!check_rows_pass(rows, ALL_ROWS));
    ck_assert_str_eq(rows->stages[check_rows_worst(rows, ALL_ROWS)->stage], planted->stage);
    verdicts++;
    return OB_OK;
}

static ob_status expect_failed_self_test(model_run *run, model_case *current, ob_error *error)
{
    (void)run;
    ck_assert_int_eq(optics_model.self_test(current, error), OB_DEVICE_FAILED);
    ck_assert_ptr_nonnull(strstr(error->message, "self-test"));
    verdicts++;
    return OB_OK;
}

static ob_status cases(model_run *run, ob_error *error)
{
    ob_source_edit edit = {planted->find, planted->replace, 0};
    run->visit = planted->stage ? expect_failed_stage : expect_failed_self_test;
    run->device->edit = edit.find ? &edit : NULL;
    const ob_status status = optics_model.cases(run, error);
    run->device->edit = NULL;
    ck_assert(!edit.find || edit.applied > 0);
    return status;
}

static void verify_with(const fault *chosen)
{
    model faulty = optics_model;
    faulty.cases = cases;
    faulty.device.create = create;
    faulty.device.advance = advance;
    planted = chosen;
    verdicts = 0;
    char *words[] = {"ocean-bench", "verify", "--all", "--only", (char *)chosen->covering, NULL};
    cli_main(&(cli_program){(const cli_command *const[]){&cli_verify, NULL},
                            (const cli_model *const[]){&sea_model.usage, &faulty.usage, NULL}},
             OB_COUNT(words) - 1, words);
    ck_assert_int_eq(verdicts, 1);
}

START_TEST(a_planted_fault_is_found_at_its_stage)
{
    verify_with(&faults[_i]);
}
END_TEST

START_TEST(a_wrong_kernel_fails_the_self_test)
{
    verify_with(&(fault){"optics-open-sea", NULL, "FIELD(SLOPE_X)", .replace = "-FIELD(SLOPE_X)"});
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_loop_test(tests, a_planted_fault_is_found_at_its_stage, 0, OB_COUNT(faults));
    tcase_add_test(tests, a_wrong_kernel_fails_the_self_test);
}
