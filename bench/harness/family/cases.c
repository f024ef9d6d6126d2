#include "harness/family/family.h"
#include "harness/sweep.h"
#include "harness/verify.h"

const ob_option family_verify_options[] = {
    {OB_OPTION("details", FLAG, family_settings, details), .help = "every row"}, {0}};
const ob_option family_sweep_options[] = {
    {OB_OPTION("no-timing", FLAG, family_settings, no_timing), .help = "only counts and verdicts"},
    {OB_OPTION("seconds", REAL, family_settings, seconds), .max = 600, .help = "to sample"},
    {0}};

typedef struct {
    model record;
    family_cases cases;
} family;

typedef struct {
    family_work work;
    void *context;
} inputs;

static ob_status check_kernels(model_case *checked, model_variant *variant, ob_error *error)
{
    const model_run *run = checked->run;
    family_case current = {run->call,
                           run->device,
                           run->purpose == RUN_SWEEP,
                           (model_run *)run,
                           variant,
                           variant->rows,
                           .keys = variant->keys = json_object()};
    const inputs *given = checked->inputs;
    const ob_status status = given->work(&current, given->context, error);
    variant->rows = current.rows;
    variant->timed.device_bytes = current.device_bytes;
    variant->timed.updates = current.updates;
    variant->timed.floor_bytes = current.floor_bytes;
    variant->timed.simulated_seconds = current.simulated_seconds;
    return status;
}

ob_device *family_device(const family_run *run)
{
    return run->device;
}

ob_status family_run_case(family_run *run, const char *name, family_work work, void *context,
                          ob_error *error)
{
    model_case current = {.inputs = &(inputs){work, context}};
    snprintf(current.name, sizeof current.name, "%s", name);
    return model_run_case(run, &current, error);
}

ob_status family_time(family_case *current, timed_job *frames, ob_error *error)
{
    timed_case *timed = &current->variant->timed;
    if (!current->is_sweep || !check_rows_pass(&current->rows, ALL_ROWS))
        return OB_OK;
    OB_TRY(timed_job_count(current->device, frames, timed, error));
    return current->run->timer ? frame_timer_run(current->run->timer, frames, &timed, 1, error)
                               : OB_OK;
}

static ob_status visit_cases(model_run *run, ob_error *error)
{
    return ((const family *)run->model)->cases(run->call, run, error);
}

static ob_status drive(const cli_call *call, family_cases cases, bool is_sweep, bool *pass,
                       ob_error *error)
{
    const family_settings *chosen = call->settings;
    const family whole = {{{call->model, NULL}, visit_cases, .check_kernels = check_kernels},
                          cases};
    cli_command command = *call->command;
    cli_call own = *call;
    command.owner = &whole.record.usage;
    own.command = &command;
    return is_sweep
               ? harness_sweep(&own, &(sweep_settings){chosen->no_timing, chosen->seconds}, pass,
                               error)
               : harness_verify(&own, &(verify_settings){.details = chosen->details}, pass, error);
}

ob_status family_verify(const cli_call *call, family_cases cases, bool *pass, ob_error *error)
{
    return drive(call, cases, false, pass, error);
}

ob_status family_sweep(const cli_call *call, family_cases cases, bool *pass, ob_error *error)
{
    return drive(call, cases, true, pass, error);
}
