#include "timing/yardsticks.h"

#include "cl/program.h"
#include "core/memory.h"

#include <math.h>

#define YARDSTICK_SECONDS 0.2

enum {
    CONTROL_BYTES = 4 << 20,
    CPU_COPY_BYTES = 256 << 20,
    GPU_COPY_BYTES = 1 << 30,
    WORD_BYTES = 16
};

/* With no bytes, its kernel does nothing. */
static ob_status copier_create(ob_device *device, size_t bytes, copier *created, ob_error *error)
{
    *created = (copier){.device = device};
    ob_launch_spec launch = {.name = "do_nothing", .items = 1};
    OB_TRY(ob_buffer_create(device, bytes, &created->from, error));
    OB_TRY(ob_buffer_create(device, bytes, &created->to, error));
    if (bytes)
        launch =
            (ob_launch_spec){.name = "copy_words",
                             .items = bytes / WORD_BYTES,
                             .args = {OB_BUFFER_ARG(created->from), OB_BUFFER_ARG(created->to)}};
    OB_TRY(ob_program_get(device, &(ob_program_spec){.files = {"common/yardsticks.cl"}},
                          &launch.program, error));
    return ob_launch_add(device, &created->launch, &launch, error);
}

static void copier_destroy(copier *destroyed)
{
    if (!destroyed->device)
        return;
    ob_launch_clear(&destroyed->launch);
    ob_buffer_destroy(destroyed->device, &destroyed->from);
    ob_buffer_destroy(destroyed->device, &destroyed->to);
}

static ob_status enqueue_kernel(void *context, long frame, ob_error *error)
{
    copier *copy = context;
    return ob_launch_enqueue(copy->device, &copy->launch, 0, 1, frame, error);
}

static ob_status enqueue_driver_copy(void *context, long frame, ob_error *error)
{
    (void)frame;
    const copier *copy = context;
    return ob_cl_check(clEnqueueCopyBuffer(copy->device->queue, copy->from.memory, copy->to.memory,
                                           0, 0, copy->from.bytes, 0, NULL, NULL),
                       "copying a buffer", error);
}

static ob_status finish(void *context, ob_error *error)
{
    return ob_device_finish(((copier *)context)->device, error);
}

contender control_contender(yardsticks *measured)
{
    return (contender){.enqueue = enqueue_kernel, .finish = finish, .context = &measured->control};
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

static ob_status time_copiers(copier *large, copier *idle, yardsticks *measured, ob_error *error)
{
    contender contenders[] = {
        {.enqueue = enqueue_kernel, .finish = finish, .context = large},
        {.enqueue = enqueue_driver_copy, .finish = finish, .context = large},
        {.enqueue = enqueue_kernel, .finish = finish, .context = idle},
    };
    bool settled = false;
    OB_TRY(sample_in_turns(contenders, OB_COUNT(contenders), YARDSTICK_SECONDS, &settled, error));
    /* The faster copy counts, so that the floor is not flattering. */
    const double copy_us =
        fmin(samples_median(&contenders[0].times), samples_median(&contenders[1].times));
    measured->copy_bytes_per_us = 2 * (double)large->from.bytes / copy_us;
    measured->dispatch_us = samples_median(&contenders[2].times);
    return OB_OK;
}

ob_status yardsticks_measure(ob_device *device, yardsticks *measured, ob_error *error)
{
    *measured = (yardsticks){0};
    copier large = {0}, idle = {0};
    ob_status status = copier_create(device, copy_bytes(&device->info), &large, error);
    if (status == OB_OK)
        status = copier_create(device, 0, &idle, error);
    if (status == OB_OK)
        status = time_copiers(&large, &idle, measured, error);
    copier_destroy(&large);
    copier_destroy(&idle);
    OB_TRY(status);
    return copier_create(device, CONTROL_BYTES, &measured->control, error);
}

void yardsticks_destroy(yardsticks *measured)
{
    copier_destroy(&measured->control);
}
