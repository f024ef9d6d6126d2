/* Runs a pipeline description on a Vulkan device. The libraries are loaded on first use, so the
 * program starts without them. For one thread at a time. */
#pragma once

#include "pipeline/pipeline.h"

typedef struct ob_vulkan ob_vulkan;
typedef struct ob_runner ob_runner;

typedef struct {
    const char *choice; /* an index or part of a name; or NULL for the one that the next two give */
    bool is_gpu;
    const char *name; /* decides between several of that kind */
    double timeout;   /* s; work that takes longer counts as a hang */
} ob_vulkan_params;

typedef struct {
    char name[256], driver[256];
    bool is_gpu;
} ob_vulkan_info;

/* Close it even after a failure. After a hang nothing is released, as that would hang too. */
ob_status ob_vulkan_open(const ob_vulkan_params *params, ob_vulkan **vulkan, ob_error *error);
void ob_vulkan_close(ob_vulkan **vulkan);
const ob_vulkan_info *ob_vulkan_describe(const ob_vulkan *vulkan);

/* Compiles the shaders, checks every pass's bindings, and makes the resources, with all contents
 * but their fills. It borrows both arguments. Destroy it even after a failure. */
ob_status ob_runner_create(ob_vulkan *vulkan, const ob_pipeline *pipeline, ob_runner **runner,
                           ob_error *error);
void ob_runner_destroy(ob_runner **runner);

/* One layer of one of the pipeline's resources. What is read lasts until the runner's next call. */
ob_status ob_runner_write(ob_runner *runner, const ob_resource *resource, int layer,
                          const void *bytes, ob_error *error);
ob_status ob_runner_read(ob_runner *runner, const ob_resource *resource, int layer,
                         const void **bytes, ob_error *error);

/* Runs the passes, and waits. */
ob_status ob_runner_run(ob_runner *runner, ob_pass_list list, ob_moment moment, ob_error *error);

/* For timing. Frames are recorded once, in runs at successive times, and then only submitted. */
ob_status ob_runner_record_frames(ob_runner *runner, ob_error *error);
ob_status ob_runner_enqueue_frame(ob_runner *runner, ob_error *error);
ob_status ob_runner_finish(ob_runner *runner, ob_error *error);

/* The median time in a frame of each shader's passes, by the device's clock; NAN if it has none. */
ob_status ob_runner_time_shaders(ob_runner *runner, double us[OB_MAX_SHADERS], ob_error *error);
