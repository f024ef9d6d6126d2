#include "cl/trace.h"

#include "core/clock.h"
#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    cl_event event;
} traced_launch;

struct ob_trace {
    cl_command_queue usual_queue;
    traced_launch *launches;
    size_t count;
    double start;
};

ob_status ob_trace_begin(ob_device *device, ob_error *error)
{
    OB_TRY(ob_device_finish(device, error));
    cl_int result = CL_SUCCESS;
    cl_command_queue queue =
        clCreateCommandQueue(device->context, device->info.id, CL_QUEUE_PROFILING_ENABLE, &result);
    OB_TRY(ob_cl_check(result, "creating a profiling queue", error));
    if (OB_ALLOCATE(device->trace, 1, error) != OB_OK) {
        clReleaseCommandQueue(queue);
        return OB_NO_MEMORY;
    }
    *device->trace = (struct ob_trace){.usual_queue = device->queue, .start = ob_clock_seconds()};
    device->queue = queue;
    return OB_OK;
}

cl_int ob_trace_record(struct ob_trace *trace, const char *name, cl_event event)
{
    traced_launch *grown = realloc(trace->launches, (trace->count + 1) * sizeof *grown);
    if (!grown) {
        clReleaseEvent(event);
        return CL_OUT_OF_HOST_MEMORY;
    }
    trace->launches = grown;
    grown[trace->count++] = (traced_launch){name, event};
    return CL_SUCCESS;
}

/* Negative when the driver gives no usable times. */
static double event_seconds(cl_event event)
{
    cl_ulong start = 0, end = 0;
    if (clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL) !=
            CL_SUCCESS ||
        clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL) !=
            CL_SUCCESS ||
        end < start)
        return -1;
    return 1e-9 * (double)(end - start);
}

static void add_time(ob_profile *profile, const char *name, double seconds)
{
    int row = 0;
    while (row < profile->count && strcmp(profile->kernels[row].name, name) != 0)
        row++;
    if (row == OB_MAX_TRACED_KERNELS || seconds < 0) {
        profile->is_plausible = false;
        return;
    }
    profile->count += row == profile->count;
    profile->kernels[row].name = name;
    profile->kernels[row].dispatches++;
    profile->kernels[row].seconds += seconds;
}

ob_status ob_trace_end(ob_device *device, ob_profile *profile, ob_error *error)
{
    struct ob_trace *trace = device->trace;
    const ob_status status = ob_device_finish(device, error);
    *profile =
        (ob_profile){.wall_seconds = ob_clock_seconds() - trace->start, .is_plausible = true};
    double total = 0;
    for (size_t i = 0; i < trace->count; i++) {
        const double seconds = event_seconds(trace->launches[i].event);
        add_time(profile, trace->launches[i].name, seconds);
        total += seconds;
        clReleaseEvent(trace->launches[i].event);
    }
    profile->is_plausible &= total > 0 && total <= 1.05 * profile->wall_seconds;
    clReleaseCommandQueue(device->queue);
    device->queue = trace->usual_queue;
    device->trace = NULL;
    free(trace->launches);
    free(trace);
    return status;
}
