#include "models/shore/job.h"

#include "cli/interrupt.h"
#include "core/clock.h"
#include "core/memory.h"

enum { PROGRESS_STEPS = 1000 };

const char *const shore_source_names[] = {"device", "reference", "both", NULL};

static ob_status open_solvers(shore_job *job, ob_error *error)
{
    const ob_shore_params *params = &job->scene.params;
    const shore_subject subject = {
        job->device, {job->call->run.precision, job->call->run.shape}, params, job->scene.fault};
    shore_pair *pair = &job->pair;
    if (job->source == SHORE_BOTH)
        return shore_pair_open(&subject, pair, error);
    *pair = (shore_pair){subject, .scales = ob_shore_scales_of(params)};
    OB_TRY(job->device ? shore_create_on_device(job->device, params, &subject.config, subject.fault,
                                                &pair->shore, error)
                       : shore_create_reference(params, subject.fault, &pair->reference, error));
    OB_TRY(OB_ALLOCATE(pair->actual, shore_most_cells(params), error));
    return job->device ? ob_shore_read_clock(pair->shore, &pair->clock, error) : OB_OK;
}

static ob_status open_job(shore_job *job, double until, ob_error *error)
{
    const cli_call *call = job->call;
    shore_request request;
    OB_TRY(shore_request_one(call, job->chosen, &request, error));
    request.until = until;
    request.needs_reference = job->source != SHORE_DEVICE;
    if (job->source != SHORE_REFERENCE) {
        OB_TRY(ob_device_open(&call->device, &job->device, error));
        cli_report_device(call->report, &job->device->info);
    }
    OB_TRY(shore_scene_create(&request, job->device, &job->scene, error));
    OB_TRY(open_solvers(job, error));
    if (job->rider.open)
        OB_TRY(job->rider.open(job, job->rider.context, error));
    json_object_set_new(cli_report_json(call->report), "scenario",
                        shore_scene_json(&job->scene, job->chosen));
    return OB_OK;
}

ob_status shore_job_run(shore_job *job, double until,
                        ob_status (*work)(shore_job *job, void *context, ob_error *error),
                        void *context, ob_error *error)
{
    ob_status status = open_job(job, until, error);
    if (status == OB_OK) {
        dump_interrupt_watch();
        status = work(job, context, error);
        dump_interrupt_unwatch();
    }
    if (status != OB_OK)
        ob_memory_remedy(error, SHORE_MEMORY_REMEDY);
    ob_h5_writer_discard(&job->writer);
    if (job->rider.close)
        job->rider.close(job->rider.context);
    shore_pair_close(&job->pair);
    shore_scene_destroy(&job->scene);
    ob_device_close(&job->device);
    return status;
}

static ob_status step_reference(shore_pair *pair, double time, ob_error *error)
{
    const double left =
        (double)(ob_shore_ticks(time) - pair->clock.ticks) / OB_SHORE_TICKS_PER_SECOND;
    const double step = fmin(ref_shore_allowed_step(pair->reference), left);
    OB_TRY(ref_shore_step(pair->reference, step, error));
    pair->clock.ticks += ob_shore_ticks(step);
    pair->clock.time = ref_shore_time(pair->reference);
    pair->clock.steps++;
    return OB_OK;
}

ob_status shore_job_step(shore_job *job, double time, ob_error *error)
{
    shore_pair *pair = &job->pair;
    if (job->source == SHORE_DEVICE)
        return ob_shore_approach(pair->shore, time, &pair->clock, error);
    return job->source == SHORE_BOTH ? shore_pair_step(pair, time, error)
                                     : step_reference(pair, time, error);
}

ob_status shore_job_advance(shore_job *job, double time, ob_error *error)
{
    const ob_shore_clock *clock = &job->pair.clock;
    const double start = ob_clock_seconds();
    while (clock->ticks < ob_shore_ticks(time)) {
        const ob_status status = job->rider.approach
                                     ? job->rider.approach(job, job->rider.context, time, error)
                                     : shore_job_step(job, time, error);
        /* An interrupt also makes a kernel's build fail, and is then the true cause. */
        if (dump_interrupt_name())
            return OB_FAIL(error, OB_WRITE_FAILED, "interrupted by %s at t = %.6g s",
                           dump_interrupt_name(), clock->time);
        OB_TRY(status);
        char label[64];
        snprintf(label, sizeof label, "t = %.4g of %.4g s", clock->time, job->scene.until);
        cli_report_progress(job->call->report, label,
                            lround(PROGRESS_STEPS * clock->time / job->scene.until),
                            PROGRESS_STEPS);
    }
    job->stepping_seconds += ob_clock_seconds() - start;
    return cli_report_check(job->call->report, error);
}
