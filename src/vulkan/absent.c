/* Takes the place of this folder in a build without Vulkan. No runner can then be made. */
#include "vulkan/runner.h"
#include "vulkan/translate.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)

static ob_status absent(ob_error *error)
{
    return OB_FAIL(error, OB_DEVICE_FAILED,
                   "this ocean-bench was built without Vulkan and SPIRV-Cross: run "
                   "./quickstart again, or install them and configure with -Dvulkan=enabled");
}

ob_status ob_shader_translate(const char *name, const char *glsl, ob_translation into,
                              char **translated, ob_error *error)
{
    return absent(error);
}

ob_status ob_vulkan_open(const ob_vulkan_params *params, ob_vulkan **vulkan, ob_error *error)
{
    return absent(error);
}

void ob_vulkan_close(ob_vulkan **vulkan)
{
}

const ob_vulkan_info *ob_vulkan_describe(const ob_vulkan *vulkan)
{
    return NULL;
}

ob_status ob_runner_create(ob_vulkan *vulkan, const ob_pipeline *pipeline, ob_runner **runner,
                           ob_error *error)
{
    return absent(error);
}

void ob_runner_destroy(ob_runner **runner)
{
}

ob_status ob_runner_write(ob_runner *runner, const ob_resource *resource, int layer,
                          const void *bytes, ob_error *error)
{
    return absent(error);
}

ob_status ob_runner_read(ob_runner *runner, const ob_resource *resource, int layer,
                         const void **bytes, ob_error *error)
{
    return absent(error);
}

ob_status ob_runner_run(ob_runner *runner, ob_pass_list list, ob_moment moment, ob_error *error)
{
    return absent(error);
}

ob_status ob_runner_record_frames(ob_runner *runner, ob_error *error)
{
    return absent(error);
}

ob_status ob_runner_enqueue_frame(ob_runner *runner, ob_error *error)
{
    return absent(error);
}

ob_status ob_runner_finish(ob_runner *runner, ob_error *error)
{
    return absent(error);
}

ob_status ob_runner_time_shaders(ob_runner *runner, double us[OB_MAX_SHADERS], ob_error *error)
{
    return absent(error);
}
// NOLINTEND(misc-unused-parameters)
