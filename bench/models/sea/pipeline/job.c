/* From the options to a description that suits the run, and a device for it. */
#include "models/sea/pipeline/side.h"

#include <string.h>

ob_status pipeline_scenario(const pipeline_settings *chosen, ob_path *source, ob_error *error)
{
    json_t *description = NULL;
    if (chosen->path)
        OB_TRY(ob_json_load(chosen->path, &description, error));
    const char *named = json_string_value(json_object_get(description, "scenario"));
    if (named)
        *source = ob_path_beside(chosen->path, named);
    json_decref(description);
    return OB_OK;
}

static ob_status review_cases(const cli_call *call, pipeline_job *job, ob_error *error)
{
    const ob_scenario *scenario = call->scenario;
    if (ob_scenario_has_direct_sum(scenario) || call->run.precision != OB_FP32)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--pipeline goes with --waves fft and --precision fp32");
    for (int index = 0; index < ob_scenario_case_count(scenario); index++) {
        const ob_sea_params params = ob_scenario_case(scenario, index);
        ob_pipeline_destroy(&job->pipeline);
        OB_TRY(ob_pipeline_create(job->description, job->path, &params, &job->pipeline, error));
    }
    const double until = job->pipeline->claimed_until;
    for (int time = 0; until > 0 && time < scenario->time.count; time++)
        if (fabs(ob_times_seconds(&scenario->time, time)) > until)
            return OB_FAIL(
                error, OB_BAD_INPUT,
                "%s claims its accuracy until %g s, and --time has %g: give earlier times",
                job->path, until, ob_times_seconds(&scenario->time, time));
    return OB_OK;
}

/* Says what a pass will not vouch for. */
static void introduce(const pipeline_job *job, cli_report *report)
{
    const ob_pipeline *pipeline = job->pipeline;
    const ob_vulkan_info *device = ob_vulkan_describe(job->vulkan);
    cli_report_line(report, "Pipeline: %s, through Vulkan on %s (driver %s)", job->path,
                    device->name, device->driver);
    char absent[256] = "";
    for (int field = 0; field < OB_FIELD_COUNT; field++)
        if (!pipeline->outputs[field].resource)
            snprintf(absent + strlen(absent), sizeof absent - strlen(absent), "%s%s",
                     *absent ? ", " : "", ob_conventions_field_name(&pipeline->conventions, field));
    if (*absent)
        cli_report_line(report, "It does not store: %s.", absent);
    if (pipeline->pass_counts[OB_FOAM_PASSES] > 0)
        cli_report_line(report, "Its foam passes are built, and neither judged nor timed.");
    if (pipeline->claimed_rel_l2 > 0)
        cli_report_line(report, "It claims a relative error of %g, and is held only to that.",
                        pipeline->claimed_rel_l2);
    if (pipeline->claimed_until > 0)
        cli_report_line(report, "It claims nothing after %g s.", pipeline->claimed_until);
    json_object_set_new(
        cli_report_json(report), "pipeline",
        json_pack("{so s{so ss ss} so so}", "file", ob_json_text(job->path), "device", "name",
                  ob_json_text(device->name), "type", device->is_gpu ? "gpu" : "cpu", "driver",
                  device->driver, "claimed_rel_l2",
                  ob_json_number(pipeline->claimed_rel_l2 > 0 ? pipeline->claimed_rel_l2 : NAN),
                  "claimed_until",
                  ob_json_number(pipeline->claimed_until > 0 ? pipeline->claimed_until : NAN)));
}

ob_status pipeline_job_open(model_run *run, const pipeline_settings *chosen, pipeline_job *job,
                            ob_error *error)
{
    job->path = chosen->path;
    OB_TRY(ob_json_load(job->path, &job->description, error));
    OB_TRY(review_cases(run->call, job, error));
    const ob_device_info *beside = &run->device->info;
    OB_TRY(ob_vulkan_open(
        &(ob_vulkan_params){chosen->device, beside->is_gpu, beside->name, chosen->timeout},
        &job->vulkan, error));
    introduce(job, run->call->report);
    run->unexercised_remedy = "; give the pipeline other scenarios for those that it offers";
    return OB_OK;
}

void pipeline_job_close(pipeline_job *job)
{
    ob_pipeline_destroy(&job->pipeline);
    ob_vulkan_close(&job->vulkan);
    json_decref(job->description);
}
