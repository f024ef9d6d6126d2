#include "harness/timing/timer.h"

#include "cl/program.h"
#include "core/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define CALIBRATION_SECONDS 0.2
#define PROFILE_SECONDS 0.1

enum {
    CONTROL_BYTES = 4 << 20,
    CPU_COPY_BYTES = 256 << 20,
    GPU_COPY_BYTES = 1 << 30,
    CHURN_ITEMS_A_UNIT = 4096,
    MOST_PROFILED_FRAMES = 20
};

static ob_status add_launch(workload *created, ob_launch_spec launch, ob_error *error)
{
    OB_TRY(ob_program_get(created->device, &(ob_program_spec){.files = {"common/controls.cl"}},
                          &launch.program, error));
    return ob_launch_add(created->device, &created->launch, &launch, error);
}

static ob_status create_copy(ob_device *device, size_t bytes, workload *created, ob_error *error)
{
    *created = (workload){.device = device};
    OB_TRY(ob_buffer_create(device, bytes, &created->from, error));
    OB_TRY(ob_buffer_create(device, bytes, &created->to, error));
    return add_launch(
        created,
        (ob_launch_spec){.name = "copy_words",
                         .items = bytes / sizeof(cl_uint4),
                         .args = {OB_BUFFER_ARG(created->from), OB_BUFFER_ARG(created->to)}},
        error);
}

static ob_status create_churn(ob_device *device, workload *created, ob_error *error)
{
    const size_t items = (size_t)device->info.compute_units * CHURN_ITEMS_A_UNIT;
    *created = (workload){.device = device};
    OB_TRY(ob_buffer_create(device, items * sizeof(cl_float8), &created->to, error));
    return add_launch(
        created,
        (ob_launch_spec){.name = "churn", .items = items, .args = {OB_BUFFER_ARG(created->to)}},
        error);
}

static void workload_destroy(workload *destroyed)
{
    if (!destroyed->device)
        return;
    ob_launch_clear(&destroyed->launch);
    ob_buffer_destroy(destroyed->device, &destroyed->from);
    ob_buffer_destroy(destroyed->device, &destroyed->to);
}

static ob_status enqueue_kernel(void *context, long frame, ob_error *error)
{
    workload *copy = context;
    return ob_launch_enqueue(copy->device, &copy->launch, 0, 1, frame, error);
}

static ob_status enqueue_driver_copy(void *context, long frame, ob_error *error)
{
    (void)frame;
    const workload *copy = context;
    return ob_cl_check(clEnqueueCopyBuffer(copy->device->queue, copy->from.memory, copy->to.memory,
                                           0, 0, copy->from.bytes, 0, NULL, NULL),
                       "copying a buffer", error);
}

static ob_status finish(void *context, ob_error *error)
{
    return ob_device_finish(((workload *)context)->device, error);
}

static size_t copy_bytes(const ob_device_info *info)
{
    size_t bytes = info->is_gpu ? GPU_COPY_BYTES : CPU_COPY_BYTES;
    const size_t host = info->shares_host_memory ? ob_host_available_bytes() : SIZE_MAX;
    while (bytes > CONTROL_BYTES &&
           (bytes > info->max_buffer_bytes || bytes > info->global_bytes / 8 || bytes > host / 4))
        bytes /= 2;
    return bytes;
}

static ob_status time_workloads(workload *large, workload *idle, frame_timer *measured,
                                ob_error *error)
{
    timed_job jobs[] = {
        {.enqueue = enqueue_kernel, .finish = finish, .context = large},
        {.enqueue = enqueue_driver_copy, .finish = finish, .context = large},
        {.enqueue = enqueue_kernel, .finish = finish, .context = idle},
    };
    bool settled = false;
    OB_TRY(sample_in_turns(jobs, OB_COUNT(jobs), CALIBRATION_SECONDS, &settled, error));
    /* The faster copy counts, so that the floor is not flattering. */
    const double copy_us = fmin(samples_median(&jobs[0].times), samples_median(&jobs[1].times));
    measured->copy_bytes_per_us = 2 * (double)large->from.bytes / copy_us;
    measured->dispatch_us = samples_median(&jobs[2].times);
    return OB_OK;
}

ob_status frame_timer_calibrate(frame_timer *timer, ob_error *error)
{
    ob_device *device = timer->device;
    workload large = {0}, idle = {.device = device};
    ob_status status = create_copy(device, copy_bytes(&device->info), &large, error);
    if (status == OB_OK)
        status = add_launch(&idle, (ob_launch_spec){.name = "do_nothing", .items = 1}, error);
    if (status == OB_OK)
        status = time_workloads(&large, &idle, timer, error);
    workload_destroy(&large);
    workload_destroy(&idle);
    OB_TRY(status);
    OB_TRY(create_copy(device, CONTROL_BYTES, &timer->controls[SHORT_CONTROL], error));
    return create_churn(device, &timer->controls[LONG_CONTROL], error);
}

void frame_timer_destroy(frame_timer *timer)
{
    for (int kind = 0; kind < CONTROL_COUNT; kind++)
        workload_destroy(&timer->controls[kind]);
}

ob_status timed_job_count(ob_device *device, timed_job *job, timed_case *result, ob_error *error)
{
    const long before = device->dispatches;
    OB_TRY(job->enqueue(job->context, ++job->frames_run, error));
    result->dispatches = device->dispatches - before;
    return job->finish(job->context, error);
}

static ob_status profile(ob_device *device, timed_job *job, timed_case *result, ob_error *error)
{
    result->profiled_frames = (long)fmin(
        ceil(1e6 * PROFILE_SECONDS / samples_median(&result->times)), MOST_PROFILED_FRAMES);
    double seconds = 0;
    OB_TRY(ob_trace_begin(device, error));
    const ob_status status = timed_job_run(job, result->profiled_frames, &seconds, error);
    ob_error later;
    const ob_status ended = ob_trace_end(device, &result->profile, status ? &later : error);
    return status == OB_OK ? ended : status;
}

ob_status frame_timer_run(frame_timer *timer, const timed_job *jobs, timed_case *const *results,
                          int count, ob_error *error)
{
    const int controls = timer->controls[0].device ? CONTROL_COUNT : 0;
    timed_job *all = NULL;
    OB_TRY(OB_ALLOCATE(all, controls + count, error));
    for (int kind = 0; kind < controls; kind++)
        all[kind] = (timed_job){enqueue_kernel, finish, .context = &timer->controls[kind]};
    memcpy(all + controls, jobs, (size_t)count * sizeof *jobs);
    bool settled = false;
    ob_status status = sample_in_turns(all, controls + count, timer->seconds, &settled, error);
    for (int i = 0; i < count && status == OB_OK; i++) {
        results[i]->settled = settled;
        results[i]->times = all[controls + i].times;
        for (int kind = 0; kind < controls; kind++)
            results[i]->controls[kind] = all[kind].times;
        if (controls > 0 && results[i]->dispatches > 0)
            status = profile(timer->device, &all[controls + i], results[i], error);
    }
    free(all);
    return status;
}
