#include "cl/launch.h"

#include "cl/trace.h"

#include <stdlib.h>
#include <string.h>

enum {
    USUAL_GROUP = 128,
    DRIVER_LOCAL_BYTES =
        64, /* some drivers add a few bytes of their own to a kernel's local memory */
};

static ob_status ask_kernel(const ob_device *device, cl_kernel kernel,
                            cl_kernel_work_group_info what, size_t bytes, void *value,
                            ob_error *error)
{
    return ob_cl_check(clGetKernelWorkGroupInfo(kernel, device->info.id, what, bytes, value, NULL),
                       "asking for a kernel's limits", error);
}

/* A required size is not held to the kernel's limit: NVIDIA reports 256 and then runs 512. */
static ob_status choose_group(const ob_device *device, const ob_launch_spec *spec,
                              ob_launch *launch, ob_error *error)
{
    size_t required[3] = {0}, limit = 0;
    OB_TRY(ask_kernel(device, launch->kernel, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof required,
                      required, error));
    OB_TRY(
        ask_kernel(device, launch->kernel, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit, error));
    size_t group = spec->group ? spec->group : USUAL_GROUP;
    while (!required[0] && group > 1 &&
           (group > limit || group > device->info.max_work_group ||
            (!spec->group && group > spec->items)))
        group /= 2;
    launch->local[0] = group;
    launch->global[0] = (spec->items + group - 1) / group * group;
    return OB_OK;
}

/* Every kernel with a required size is built for a smaller one under --max-work-group. */
static ob_status check_dispatch(const ob_device *device, const ob_launch *launch, cl_int result,
                                ob_error *error)
{
    size_t limit = 0, smaller = launch->local[0] / 2;
    if (smaller == 0 || (result != CL_INVALID_WORK_GROUP_SIZE && result != CL_OUT_OF_RESOURCES))
        return ob_cl_check(result, launch->name, error);
    OB_TRY(
        ask_kernel(device, launch->kernel, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit, error));
    while (smaller > 1 && smaller > limit)
        smaller /= 2;
    return OB_FAIL(error, OB_DEVICE_FAILED,
                   "%s does not run kernel %s in groups of %zu work-items (OpenCL error %d): add "
                   "--max-work-group %zu",
                   device->info.name, launch->name, launch->local[0], result, smaller);
}

/* The driver would not notice an imposed limit being broken. */
static ob_status check_limits(const ob_device *device, const ob_launch *launch, ob_error *error)
{
    cl_ulong local_bytes = 0;
    OB_TRY(ask_kernel(device, launch->kernel, CL_KERNEL_LOCAL_MEM_SIZE, sizeof local_bytes,
                      &local_bytes, error));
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
    ob_launch *launch = &grown[list->count++];
    *launch = (ob_launch){
        .kernel = kernel,
        .name = spec->name,
        .global = {0, spec->layers ? spec->layers : 1},
        .local = {0, 1},
        .takes_time = spec->takes_time,
    };
    OB_TRY(choose_group(device, spec, launch, error));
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
        const cl_int result =
            ob_dispatch(device, launch->kernel, launch->name, 2, launch->global, launch->local);
        OB_TRY(check_dispatch(device, launch, result, error));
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
