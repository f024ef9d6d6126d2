#include "cl/device.h"

#include "cl/buffer.h"
#include "cl/program.h"
#include "core/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

ob_status ob_cl_check(cl_int result, const char *doing, ob_error *error)
{
    if (result == CL_SUCCESS)
        return OB_OK;
    if (result == CL_MEM_OBJECT_ALLOCATION_FAILURE || result == CL_OUT_OF_HOST_MEMORY ||
        result == CL_INVALID_BUFFER_SIZE)
        return OB_FAIL(error, OB_NO_MEMORY,
                       "out of memory while %s (OpenCL error %d): lower --n or --cascades", doing,
                       result);
    return OB_FAIL(error, OB_DEVICE_FAILED, "%s failed with OpenCL error %d%s", doing, result,
                   result == CL_OUT_OF_RESOURCES ? ": try a smaller case" : "");
}

static bool matches(const char *choice, const ob_device_info *info)
{
    if (strcasecmp(choice, "gpu") == 0 || strcasecmp(choice, "cpu") == 0)
        return strcasecmp(choice, ob_device_type(info)) == 0;
    if (choice[strspn(choice, "0123456789")] == '\0')
        return *choice && strtol(choice, NULL, 10) == info->index;
    return strcasestr(info->name, choice) || strcasestr(info->platform, choice);
}

static ob_status choose(const char *choice, int turn, ob_device_info *chosen, ob_error *error)
{
    ob_device_info devices[OB_MAX_DEVICES];
    int count = 0, matching[OB_MAX_DEVICES], match_count = 0;
    OB_TRY(ob_device_list(devices, &count, error));
    char listing[1024] = "";
    for (int i = 0; i < count; i++) {
        if (matches(choice ? choice : "gpu", &devices[i]))
            matching[match_count++] = i;
        const size_t used = strlen(listing);
        snprintf(listing + used, sizeof listing - used, "%s%d: %.200s (%s)", i ? ", " : "", i,
                 devices[i].name, ob_device_type(&devices[i]));
    }
    if (choice && match_count == 0)
        return OB_FAIL(error, OB_DEVICE_FAILED,
                       "no device matches --device '%s'; the OpenCL loader lists %s", choice,
                       listing);
    *chosen = devices[match_count ? matching[turn % match_count] : 0];
    return OB_OK;
}

static void impose(size_t *own, int limit)
{
    if (limit > 0 && (size_t)limit < *own)
        *own = (size_t)limit;
}

static ob_status connect(const ob_device_params *params, ob_device *device, ob_error *error)
{
    OB_TRY(choose(params->choice, params->turn, &device->info, error));
    impose(&device->info.max_work_group, params->max_work_group);
    impose(&device->info.local_bytes, params->max_local_bytes);
    cl_int result = CL_SUCCESS;
    device->context = clCreateContext(NULL, 1, &device->info.id, NULL, NULL, &result);
    OB_TRY(ob_cl_check(result, "creating a context", error));
    device->queue = clCreateCommandQueue(device->context, device->info.id, 0, &result);
    return ob_cl_check(result, "creating a queue", error);
}

ob_status ob_device_open(const ob_device_params *params, ob_device **device, ob_error *error)
{
    OB_TRY(OB_ALLOCATE(*device, 1, error));
    const ob_status status = connect(params, *device, error);
    if (status != OB_OK)
        ob_device_close(device);
    return status;
}

static ob_status ask_queue(cl_command_queue queue, cl_command_queue_info what, size_t size,
                           void *value, ob_error *error)
{
    return ob_cl_check(clGetCommandQueueInfo(queue, what, size, value, NULL),
                       "asking about the queue", error);
}

ob_status ob_device_adopt(cl_command_queue queue, ob_device **device, ob_error *error)
{
    ob_device adopted = {.queue = queue};
    cl_command_queue_properties properties = 0;
    cl_device_id id = NULL;
    OB_TRY(ask_queue(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, error));
    if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "the queue runs out of order; create one without "
                       "CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE");
    OB_TRY(ask_queue(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &adopted.context, error));
    OB_TRY(ask_queue(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &id, error));
    OB_TRY(ob_device_describe(id, &adopted.info, error));
    OB_TRY(OB_ALLOCATE(*device, 1, error));
    clRetainContext(adopted.context);
    clRetainCommandQueue(queue);
    **device = adopted;
    return OB_OK;
}

void ob_device_close(ob_device **device)
{
    ob_device *closing = *device;
    if (!closing)
        return;
    if (closing->queue) {
        ob_staging_release(closing);
        clFinish(closing->queue);
        clReleaseCommandQueue(closing->queue);
    }
    ob_program_release_all(closing);
    if (closing->context)
        clReleaseContext(closing->context);
    free(closing);
    *device = NULL;
}

ob_status ob_device_finish(ob_device *device, ob_error *error)
{
    return ob_cl_check(clFinish(device->queue), "running the kernels", error);
}
