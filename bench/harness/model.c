#include "harness/model.h"

#include "cli/interrupt.h"
#include "core/memory.h"
#include "harness/comparison.h"

const model *model_of(const cli_call *call)
{
    return (const model *)call->command->owner;
}

model_field model_field_from(const ob_field_info *info, int id, int rows, int columns)
{
    model_field field = {.units = info->units,
                         .long_name = info->long_name,
                         .uses = FIELD_AT_TIMES | FIELD_DUMPED,
                         .rows = rows,
                         .columns = columns,
                         .axes = {"y", "x"},
                         .rest_value = info->rest_value,
                         .id = id};
    snprintf(field.name, sizeof field.name, "%s", info->name);
    return field;
}

size_t model_field_samples(const model_field *field)
{
    return (size_t)(field->rows > 0 ? field->rows : 1) * (field->columns > 0 ? field->columns : 1) *
           (field->layers > 0 ? field->layers : 1);
}

int model_time_count(const model_case *current)
{
    return current->times ? current->times->count : 1;
}

double model_seconds(const model_case *current, int time)
{
    return current->times ? ob_times_seconds(current->times, time) : current->end;
}

ob_status model_progress(const model_case *current, const char *label, long done, long total,
                         ob_error *error)
{
    const cli_call *call = current->run->call;
    if (call && current->run->purpose != RUN_SELF_TEST)
        cli_report_progress(call->report, label, done, total);
    return dump_interrupt_check(error);
}

static void begin_case(const model_run *run, model_case *current, model_variant *only)
{
    current->model = run->model;
    current->run = run;
    if (!current->variants) {
        current->variants = only;
        current->variant_count = 1;
    }
    for (int i = 0; i < current->variant_count; i++)
        current->variants[i].rows = check_rows_create(run->model->stages);
    if (current->companion) {
        current->companion->run = run;
        current->companion->variants = current->variants;
    }
}

static void end_case(model_case *current, const model_variant *only)
{
    for (int i = 0; i < current->variant_count; i++) {
        check_rows_clear(&current->variants[i].rows);
        json_decref(current->variants[i].keys);
        current->variants[i].keys = NULL;
    }
    json_decref(current->keys);
    current->keys = NULL;
    if (current->variants == only)
        current->variants = NULL;
}

ob_status model_run_case(model_run *run, model_case *current, ob_error *error)
{
    model_variant only = {0};
    begin_case(run, current, &only);
    const ob_status status = run->visit(run, current, error);
    end_case(current, &only);
    if (status != OB_OK && run->model->memory_remedy)
        ob_memory_remedy(error, run->model->memory_remedy);
    if (status != OB_OK && !run->model->layout &&
        (run->purpose == RUN_VERIFY || run->purpose == RUN_SWEEP))
        ob_error_prefix(error, "%s: ", current->name);
    OB_TRY(status);
    return run->call ? cli_report_check(run->call->report, error) : OB_OK;
}

ob_status model_refuse_case(model_run *run, const char *name, ob_error *error)
{
    model_variant refused = {.refusal = OB_TOO_LARGE, .reason = *error};
    model_case current = {.variants = &refused, .variant_count = 1, .is_refused = true};
    snprintf(current.name, sizeof current.name, "%s", name);
    return run->purpose == RUN_SWEEP ? model_run_case(run, &current, error) : OB_TOO_LARGE;
}

/* A miscompiled kernel is far out. An error near the tolerance is for `verify` to judge. */
enum { SELF_TEST_MARGIN = 10 };

ob_status model_judge_self_test(check_rows *rows, ob_error *error)
{
    for (check_row *row = rows->rows; row < rows->rows + rows->count; row++)
        row->verdict.pass |=
            row->verdict.rel_l2 <= SELF_TEST_MARGIN * row->tolerance.rel_l2 &&
            row->verdict.max_over_rms <= SELF_TEST_MARGIN * row->tolerance.max_over_rms &&
            (double)row->excused.count <=
                SELF_TEST_MARGIN * row->excused.most * (double)row->samples;
    if (check_rows_pass(rows, ALL_ROWS))
        return OB_OK;
    char failure[400];
    check_rows_describe(rows, ALL_ROWS, failure, sizeof failure);
    return OB_FAIL(error, OB_DEVICE_FAILED,
                   "the kernels failed their self-test on this device, so nothing was written: %s; "
                   "run verify with the same options, and try another --device, --kernel-shape or "
                   "--plan",
                   failure);
}

static ob_status self_test(model_run *run, model_case *current, ob_error *error)
{
    (void)run;
    OB_TRY(model_verify(current, NULL, error));
    model_variant *tested = current->variants;
    if (tested->refusal == OB_OK)
        return model_judge_self_test(&tested->rows, error);
    *error = tested->reason;
    return tested->refusal;
}

ob_status model_self_test(const model *tested, const cli_call *call, ob_device *device,
                          model_case *small, ob_error *error)
{
    model_run run = {call, device, RUN_SELF_TEST, true, .model = tested, .visit = self_test};
    return model_run_case(&run, small, error);
}

ob_status model_with_device(model_run *run, ob_status (*work)(model_run *run, ob_error *error),
                            ob_error *error)
{
    if (run->model && run->model->check_options)
        OB_TRY(run->model->check_options(run->call, error));
    OB_TRY(ob_device_open(&run->call->device, &run->device, error));
    cli_report_device(run->call->report, &run->device->info);
    const ob_status status = work(run, error);
    ob_device_close(&run->device);
    return status;
}
