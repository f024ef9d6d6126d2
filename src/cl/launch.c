#include "cl/launch.h"

#include "cl/trace.h"

#include <stdlib.h>
#include <string.h>

enum {
    USUAL_GROUP = 128,
    DRIVER_LOCAL_BYTES =
        64, /* some drivers add a few bytes of their own to a kernel's local memory */
};

static size_t usual_group(const ob_device *device, size_t items)
{
    size_t group = USUAL_GROUP;
    while (group > 1 && (group > device->info.max_work_group || group > items))
        group /= 2;
    return group;
}

/* The driver would not notice an imposed limit being broken. */
static ob_status check_limits(const ob_device *device, const ob_launch *launch, ob_error *error)
{
    cl_ulong local_bytes = 0;
    OB_TRY(ob_cl_check(clGetKernelWorkGroupInfo(launch->kernel, device->info.id,
                                                CL_KERNEL_LOCAL_MEM_SIZE, sizeof local_bytes,
                                                &local_bytes, NULL),
                       "asking for a kernel's local memory", error));
    if (launch->local[0] > device->info.max_work_group ||
        local_bytes > device->info.local_bytes + DRIVER_LOCAL_BYTES)
        return OB_FAIL(error, OB_DEVICE_FAILED,
                       "kernel %s needs %zu work-items and %zu bytes of local memory, and the "
                       "limits are %zu and %zu",
                       launch->name, launch->local[0], (size_t)local_bytes,
                       device->info.max_work_group, device->info.local_bytes);
    return OB_OK;
}

ob_arg ob_arg_of_reals(const void *reals, size_t bytes, bool is_double, char *rounded)
{
    if (is_double)
        return (ob_arg){bytes, reals};
    for (size_t i = 0; i < bytes / sizeof(double); i++) {
        const float value = (float)((const double *)reals)[i];
        memcpy(rounded + i * sizeof value, &value, sizeof value);
    }
    return (ob_arg){bytes / 2, rounded};
}

ob_status ob_launch_add(ob_device *device, ob_launch_list *list, const ob_launch_spec *spec,
                        ob_error *error)
{
    ob_launch *grown = realloc(list->launches, (size_t)(list->count + 1) * sizeof *grown);
    if (!grown)
        return OB_FAIL(error, OB_NO_MEMORY, "out of memory while preparing kernel %s", spec->name);
    list->launches = grown;

    cl_int result = CL_SUCCESS;
    cl_kernel kernel = clCreateKernel(spec->program, spec->name, &result);
    OB_TRY(ob_cl_check(result, spec->name, error));
    const size_t group = spec->group ? spec->group : usual_group(device, spec->items);
    ob_launch *launch = &grown[list->count++];
    *launch = (ob_launch){
        .kernel = kernel,
        .name = spec->name,
        .global = {(spec->items + group - 1) / group * group, spec->layers ? spec->layers : 1},
        .local = {group, 1},
        .takes_time = spec->takes_time,
    };
    for (cl_uint i = 0; i < OB_MAX_ARGS && spec->args[i].size; i++)
        OB_TRY(ob_cl_check(
            clSetKernelArg(kernel, i + spec->takes_time, spec->args[i].size, spec->args[i].value),
            spec->name, error));
    return check_limits(device, launch, error);
}

void ob_launch_clear(ob_launch_list *list)
{
    for (int i = 0; i < list->count; i++)
        clReleaseKernel(list->launches[i].kernel);
    free(list->launches);
    *list = (ob_launch_list){0};
}

cl_int ob_dispatch(ob_device *device, cl_kernel kernel, const char *name, cl_uint dimensions,
                   const size_t *global, const size_t *local)
{
    cl_event event = NULL;
    const cl_int result = clEnqueueNDRangeKernel(device->queue, kernel, dimensions, NULL, global,
                                                 local, 0, NULL, device->trace ? &event : NULL);
    device->dispatches += result == CL_SUCCESS;
    return event ? ob_trace_record(device->trace, name, event) : result;
}

ob_status ob_launch_enqueue(ob_device *device, const ob_launch_list *list, int first, int end,
                            int64_t ticks, ob_error *error)
{
    for (int i = first; i < end; i++) {
        const ob_launch *launch = &list->launches[i];
        if (launch->takes_time)
            OB_TRY(ob_cl_check(clSetKernelArg(launch->kernel, 0, sizeof ticks, &ticks),
                               launch->name, error));
        OB_TRY(ob_cl_check(
            ob_dispatch(device, launch->kernel, launch->name, 2, launch->global, launch->local),
            launch->name, error));
    }
    return OB_OK;
}

ob_status ob_launch_once(ob_device *device, const ob_launch_spec *spec, ob_error *error)
{
    ob_launch_list list = {0};
    ob_status status = ob_launch_add(device, &list, spec, error);
    if (status == OB_OK)
        status = ob_launch_enqueue(device, &list, 0, 1, 0, error);
    ob_launch_clear(&list);
    return status;
}
