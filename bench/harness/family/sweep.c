#include "harness/family/run.h"

#include <math.h>
#include <string.h>

const ob_option family_sweep_options[] = {
    {NO_TIMING_OPTION(family_settings)},
    {SECONDS_OPTION(family_settings)},
    {0},
};

static const cli_column untimed_columns[] = {{"case", "case", true}, TIMED_COUNT_COLUMNS, {0}};

static const cli_column timed_columns[] = {
    {"case", "case", true},
    TIMED_COUNT_COLUMNS,
    TIMED_TIME_COLUMNS,
    {"updates/s", "updates_per_s", false},
    {"x real time", "real_time_factor", false},
    {"kernels, us a frame", NULL, true},
    {0},
};

ob_status family_time(family_case *current, contender *frames, ob_error *error)
{
    family_run *run = current->run;
    timed_case *timed = &run->timed;
    if (!run->is_sweep || !check_rows_pass(&current->rows))
        return OB_OK;
    const long before = run->device->dispatches;
    OB_TRY(frames->enqueue(frames->context, ++frames->frames_run, error));
    timed->dispatches = run->device->dispatches - before;
    OB_TRY(frames->finish(frames->context, error));
    if (!run->is_timed)
        return OB_OK;

    contender all[] = {control_contender(&run->yardsticks, SHORT_CONTROL),
                       control_contender(&run->yardsticks, LONG_CONTROL), *frames};
    const family_settings *chosen = run->call->settings;
    OB_TRY(sample_in_turns(all, CONTROL_COUNT + 1, chosen->seconds, &timed->settled, error));
    *frames = all[CONTROL_COUNT];
    timed->times = frames->times;
    for (int kind = 0; kind < CONTROL_COUNT; kind++)
        timed->controls[kind] = all[kind].times;
    return timed_profile(run->device, frames, timed, error);
}

static void record_verdict(family_run *run, const family_case *done)
{
    timed_case *timed = &run->timed;
    const check *worst =
        timed->is_skipped ? NULL : check_list_worst(&done->rows.list, (check_filter){ANY, ANY});
    timed->is_verified = worst && check_rows_pass(&done->rows);
    timed->rel_l2 = worst ? worst->verdict.rel_l2 : NAN;
    timed->rel_l2_limit = worst ? worst->tolerance.rel_l2 : NAN;
    timed->device_bytes = done->device_bytes;
    if (!timed->is_skipped && !timed->is_verified)
        check_rows_describe(&done->rows, timed->message, sizeof timed->message);
    ++*(timed->is_skipped ? &run->skipped : timed->is_verified ? &run->verified : &run->failed);
}

static double ratio(double amount, double per)
{
    return amount > 0 && per > 0 ? amount / per : NAN;
}

static void report_case(family_run *run, const char *name, const family_case *done, json_t *object)
{
    cli_report *report = run->call->report;
    const timed_case *timed = &run->timed;
    record_verdict(run, done);
    const double floor_us = ratio(done->floor_bytes, run->yardsticks.copy_bytes_per_us);
    const double seconds = 1e-6 * samples_median(&timed->times);
    const double rate = ratio(done->updates, seconds),
                 speed = ratio(done->simulated_seconds, seconds);
    cli_cell_text(report, "%s", name);
    timed_count_cells(timed, report);
    if (run->is_timed) {
        timed_time_cells(timed, &run->yardsticks, floor_us, report);
        cli_cell_optional(report, "%.3g", rate);
        cli_cell_optional(report, "%.3g", speed);
        timed_kernels_cell(timed, report);
    }
    timed_add_keys(timed, floor_us, object);
    json_object_set_new(object, "updates_per_s", ob_json_number(rate));
    json_object_set_new(object, "real_time_factor", ob_json_number(speed));
    if (timed->times.count > 0)
        timed_add_details(timed, object);
    if (!timed->is_verified)
        json_array_append_new(run->remarks,
                              json_sprintf("%s %s: %s", timed->is_skipped ? "SKIPPED" : "FAIL",
                                           name, timed->message));
}

static ob_status sweep_cases(family_run *run, family_cases cases, bool *pass, ob_error *error)
{
    cli_report *report = run->call->report;
    if (run->is_timed) {
        OB_TRY(yardsticks_measure(run->device, &run->yardsticks, error));
        timed_add_yardsticks(&run->yardsticks, cli_report_json(report));
    }
    json_object_set_new(cli_report_json(report), "cases", json_array());
    cli_table_begin(report, run->is_timed ? timed_columns : untimed_columns);
    const ob_status status = cases(run->call, run, error);
    cli_table_end(report);
    OB_TRY(status);
    for (size_t i = 0; i < json_array_size(run->remarks); i++)
        cli_report_line(report, "%s", json_string_value(json_array_get(run->remarks, i)));
    *pass = run->verified > 0 && run->failed == 0;
    cli_report_line(report, "%s: %d verified, %d failed, %d skipped", *pass ? "PASS" : "FAIL",
                    run->verified, run->failed, run->skipped);
    return OB_OK;
}

static ob_status sweep(family_run *run, family_cases cases, bool *pass, ob_error *error)
{
    run->remarks = json_array();
    const ob_status status = sweep_cases(run, cases, pass, error);
    json_decref(run->remarks);
    yardsticks_destroy(&run->yardsticks);
    return status;
}

ob_status family_sweep(const cli_call *call, family_cases cases, bool *pass, ob_error *error)
{
    const family_settings *chosen = call->settings;
    family_run run = {
        .call = call, .is_sweep = true, .is_timed = !chosen->no_timing, .report = report_case};
    return family_with_device(&run, cases, sweep, pass, error);
}
