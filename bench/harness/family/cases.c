#include "harness/family/run.h"

ob_status family_with_device(family_run *run, family_cases cases,
                             ob_status (*work)(family_run *run, family_cases cases, bool *pass,
                                               ob_error *error),
                             bool *pass, ob_error *error)
{
    OB_TRY(ob_device_open(&run->call->device, &run->device, error));
    cli_report_device(run->call->report, &run->device->info);
    const ob_status status = work(run, cases, pass, error);
    ob_device_close(&run->device);
    return status;
}

ob_device *family_device(const family_run *run)
{
    return run->device;
}

ob_status family_run_case(family_run *run, const char *name, family_work work, void *context,
                          ob_error *error)
{
    const cli_call *call = run->call;
    family_case current = {call, run->device, run->is_sweep, run,
                           .keys = json_pack("{s:s, s:o, s:s}", "model", call->model, "case",
                                             ob_json_text(name), "precision",
                                             ob_precision_names[call->run.precision])};
    run->timed = (timed_case){0};
    ob_status status = work(&current, context, error);
    if (status == OB_OK && (current.rows.is_incomplete || !current.keys))
        status = OB_FAIL(error, OB_NO_MEMORY, "out of memory for the results");
    if (status == OB_TOO_LARGE && run->is_sweep) {
        run->timed.is_skipped = true;
        snprintf(run->timed.message, sizeof run->timed.message, "%.600s", error->message);
        status = OB_OK;
    }
    if (status == OB_OK) {
        run->report(run, name, &current, current.keys);
        json_array_append(json_object_get(cli_report_json(call->report), "cases"), current.keys);
    } else {
        ob_error_prefix(error, "%s: ", name);
    }
    json_decref(current.keys);
    check_rows_clear(&current.rows);
    OB_TRY(status);
    return cli_report_check(call->report, error);
}
