#include "harness/sweep.h"

#include "core/memory.h"
#include "harness/comparison.h"
#include "harness/report.h"
#include "harness/timing/keys.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    json_t *cases, *remarks;
    int verified, failed, skipped, only_zeros;
    bool has_own; /* peers alone prove nothing of the kernels */
    bool pass;
} sweep;

/* The time of a wrong result means nothing. A peer's is shown beside its error all the same. */
static bool takes_part(const model_case *current, const model_variant *variant)
{
    return current->field_count > 0 && variant->refusal == OB_OK &&
           (model_variant_passes(variant) || variant->is_peer);
}

static ob_status prepare(model_case *current, model_variant *variant, timed_job *job,
                         ob_error *error)
{
    const model *timed = current->model;
    ob_device *device = current->run->device;
    const bool needs_new_side = timed->steps || current->stand_in;
    if (needs_new_side) {
        if (variant->side)
            timed->device.destroy(variant->side);
        variant->side = NULL;
        const size_t allocated = device->allocated_bytes;
        OB_TRY(timed->device.create(current, variant, &variant->side, error));
        variant->timed.device_bytes = device->allocated_bytes - allocated;
    }
    if (timed->timing.warm_up)
        OB_TRY(timed->timing.warm_up(variant->side, error));
    *job = model_timed_job(current, variant);
    return needs_new_side ? timed_job_count(device, job, &variant->timed, error) : OB_OK;
}

static ob_status time_variants(model_case *current, model_variant *variants, int count,
                               timed_job *jobs, timed_case **results, ob_error *error)
{
    int taking_part = 0;
    for (model_variant *variant = variants; variant < variants + count; variant++) {
        if (!takes_part(current, variant))
            continue;
        results[taking_part] = &variant->timed;
        OB_TRY(prepare(current, variant, &jobs[taking_part++], error));
    }
    if (current->run->timer && taking_part > 0)
        OB_TRY(frame_timer_run(current->run->timer, jobs, results, taking_part, error));
    for (model_variant *variant = variants; variant < variants + count; variant++) {
        const model *computing = model_computing(current->model, variant);
        if (computing->timing.measure && takes_part(current, variant))
            OB_TRY(computing->timing.measure(current, variant, error));
    }
    return OB_OK;
}

ob_status harness_time_batch(model_case *current, model_variant *variants, int count,
                             ob_error *error)
{
    timed_job *jobs = ob_calloc((size_t)count, sizeof *jobs, error);
    timed_case **results = ob_calloc((size_t)count, sizeof(timed_case *), error);
    ob_status status = OB_NO_MEMORY_UNLESS(jobs && results);
    if (status == OB_OK)
        status = time_variants(current, variants, count, jobs, results, error);
    free(jobs);
    free(results);
    return status;
}

static void record(sweep *s, const model_case *current, model_variant *variant)
{
    const check_rows *rows = &variant->rows;
    const bool is_skipped = variant->refusal != OB_OK, passes = model_variant_passes(variant);
    const bool only_zeros = passes && current->field_count > 0 &&
                            check_rows_are_zeros(rows, (check_filter){.stage = STAGE_END_TO_END});
    if (is_skipped && current->model->memory_remedy)
        ob_memory_remedy(&variant->reason, current->model->memory_remedy);
    json_t *object = report_case_keys(current, variant);
    timed_add_verdict(&variant->timed, rows, STAGE_END_TO_END,
                      is_skipped ? variant->reason.message : NULL, object);
    timed_add_frame(&variant->timed, current->run->timer, object);
    if (variant->computed_by)
        json_object_update_existing(object, variant->keys);
    json_object_set_new(object, "only_zeros", json_boolean(only_zeros));
    const report_name name = report_case_name(current, variant);
    const char *how = report_text(object, "variant"), *library = report_text(object, "library");
    if (how)
        json_array_append_new(s->remarks, json_sprintf("%s: %s (%s)", name.text, how, library));
    if (!passes)
        json_array_append_new(s->remarks,
                              json_sprintf("%s %s: %s", is_skipped ? "SKIPPED" : "FAIL", name.text,
                                           json_string_value(json_object_get(object, "reason"))));
    json_array_extend(s->remarks, json_object_get(object, "remarks"));
    json_array_append_new(s->cases, object);
    ++*(is_skipped ? &s->skipped : passes ? &s->verified : &s->failed);
    s->has_own |= passes && !variant->is_peer;
    s->only_zeros += only_zeros;
}

static ob_status sweep_case(model_run *run, model_case *current, ob_error *error)
{
    const ob_status status =
        current->is_refused ? OB_OK : model_verify(current, harness_time_batch, error);
    if (status != OB_OK && status != OB_TOO_LARGE)
        return status;
    for (model_variant *variant = current->variants;
         variant < current->variants + current->variant_count; variant++) {
        /* What was found wrong before memory ran out stays wrong. */
        if (status == OB_TOO_LARGE && (variant->rows.count == 0 || model_variant_passes(variant))) {
            variant->refusal = status;
            variant->reason = *error;
        }
        record(run->context, current, variant);
    }
    return OB_OK;
}

static const keyed_column count_columns[] = {
    {"dispatches", "dispatches", .format = "%.0f"},
    {"MiB", "device_mib", "%.1f", .is_screen_only = true},
    {NULL, "device_bytes", .format = "%.0f"},
    {"rel_l2", "rel_l2", .format = "%.2e"},
    {"verified", .key = "verified"},
    {0},
};

static const keyed_column time_columns[] = {
    {"frame us", "frame_us", .format = "%.1f"},
    {"spread %", "spread_percent", .format = "%.1f"},
    {"stop", .key = "stopped_by"},
    {"floor us", "floor_us", .format = "%.1f"},
    {"x floor", "over_floor", .format = "%.2f"},
    {"GB/s", "gb_per_s", .format = "%.1f"},
    {0},
};

static const keyed_column rate_columns[] = {
    {"updates/s", "updates_per_s", .format = "%.3g"},
    {"x real time", "real_time_factor", .format = "%.3g"},
    KERNELS_COLUMN,
    {0},
};

void sweep_table_add_columns(const model_run *run, keyed_table *table, column_use times)
{
    const report_layout *layout = run->model->layout;
    keyed_table_add(table, report_case_columns(run), ON_SCREEN_AND_CSV);
    keyed_table_add(table, count_columns, ON_SCREEN_AND_CSV);
    keyed_table_add(table, run->timer ? time_columns : NULL, times);
    keyed_table_add(table,
                    !run->timer ? NULL
                    : layout    ? layout->time_columns
                                : rate_columns,
                    times);
}

static json_t *kernel_times(const json_t *object)
{
    const json_t *kernels = json_object_get(object, "kernels");
    char text[512] = "";
    for (size_t i = 0; i < json_array_size(kernels); i++) {
        const json_t *kernel = json_array_get(kernels, i);
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s%s %.1f", i ? ", " : "",
                 json_string_value(json_object_get(kernel, "name")), report_number(kernel, "us"));
    }
    if (!kernels || isnan(report_number(object, "dispatches")))
        return json_null();
    return json_string(*text ? text : "event times disagree with the host clock");
}

void sweep_table_row(const model_run *run, const keyed_table *table, json_t *own,
                     const json_t *outer)
{
    const double over_floor = report_number(own, "frame_us") / report_number(own, "floor_us");
    const double moved_us =
        report_number(own, json_object_get(own, "chosen_fields") ? "fields_floor_us" : "floor_us");
    const char *verified = json_is_true(json_object_get(own, "skipped"))    ? "skipped"
                           : json_is_true(json_object_get(own, "verified")) ? "yes"
                                                                            : "NO";
    json_t *cells = json_copy(own);
    json_object_update_new(
        cells,
        json_pack("{so ss so so so so}", "device_mib",
                  ob_json_number(report_number(own, "device_bytes") / OB_MIB), "verified", verified,
                  "spread_percent", ob_json_number(100 * report_number(own, "spread")),
                  "over_floor", ob_json_number(over_floor), "gb_per_s",
                  ob_json_number(run->timer ? run->timer->copy_bytes_per_us / 1e3 * moved_us /
                                                  report_number(own, "frame_us")
                                            : NAN),
                  "kernel_times", kernel_times(own)));
    keyed_table_row(table, run->call->report, cells, outer);
    json_decref(cells);
}

static void show_cases(const model_run *run, json_t *cases)
{
    const report_layout *layout = run->model->layout;
    keyed_table table = {0};
    sweep_table_add_columns(run, &table, ON_SCREEN_AND_CSV);
    keyed_table_add(&table, layout ? layout->further_columns(run->call) : NULL, IN_CSV_ONLY);
    cli_table_begin(run->call->report, table.columns);
    for (size_t i = 0; i < json_array_size(cases); i++)
        sweep_table_row(run, &table, json_array_get(cases, i), NULL);
    cli_table_end(run->call->report);
}

static ob_status sweep_and_report(model_run *run, ob_error *error)
{
    sweep *s = run->context;
    cli_report *report = run->call->report;
    json_t *root = cli_report_json(report);
    if (run->timer) {
        run->timer->device = run->device;
        OB_TRY(frame_timer_calibrate(run->timer, error));
        json_object_set_new(root, "copy_gb_per_s",
                            ob_json_number(run->timer->copy_bytes_per_us / 1e3));
        json_object_set_new(root, "empty_dispatch_us", ob_json_number(run->timer->dispatch_us));
    }
    json_object_set(root, "cases", s->cases);
    OB_TRY(run->model->cases(run, error));

    const report_layout *layout = run->model->layout;
    if (layout)
        layout->conclude(run, s->cases);
    show_cases(run, s->cases);
    const char *objection = layout ? layout->report(run, s->cases) : NULL;
    for (size_t i = 0; i < json_array_size(s->remarks); i++)
        cli_report_line(report, "%s", json_string_value(json_array_get(s->remarks, i)));
    char zeros[64] = "";
    if (s->only_zeros > 0)
        snprintf(zeros, sizeof zeros, "; %d compared nothing but zeros", s->only_zeros);
    json_object_set_new(root, "only_zeros",
                        json_boolean(s->verified > 0 && s->only_zeros == s->verified));
    s->pass = s->has_own && s->failed == 0 && !objection;
    cli_report_line(report, "%s: %d verified, %d failed, %d skipped%s%s%s",
                    s->pass ? "PASS" : "FAIL", s->verified, s->failed, s->skipped, zeros,
                    objection ? "; " : "", objection ? objection : "");
    return OB_OK;
}

static ob_status sweep_on_device(model_run *run, ob_error *error)
{
    const ob_status status = sweep_and_report(run, error);
    if (run->timer)
        frame_timer_destroy(run->timer);
    return status;
}

ob_status harness_sweep(const cli_call *call, const sweep_settings *chosen, bool *pass,
                        ob_error *error)
{
    sweep s = {json_array(), .remarks = json_array()};
    frame_timer timer = {.seconds = chosen->seconds};
    model_run run = {call,
                     .purpose = RUN_SWEEP,
                     .needs_reference = true,
                     .model = model_of(call),
                     .visit = sweep_case,
                     .context = &s,
                     .timer = chosen->no_timing ? NULL : &timer};
    const ob_status status = model_with_device(&run, sweep_on_device, error);
    json_decref(s.cases);
    json_decref(s.remarks);
    *pass = s.pass;
    return status;
}
