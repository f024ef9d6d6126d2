#include "core/memory.h"
#include "pipeline/reading.h"
#include "vulkan/internal.h"

#include <stdlib.h>

/* A longer run of passes would save nothing more. */
enum { LONGEST_RUN = 1024, PROFILED_FRAMES = 9 };

ob_status ob_runner_create(ob_vulkan *vulkan, const ob_pipeline *pipeline, ob_runner **runner,
                           ob_error *error)
{
    OB_TRY(OB_ALLOCATE(*runner, 1, error));
    (*runner)->vulkan = vulkan;
    (*runner)->pipeline = pipeline;
    OB_TRY_AT(ob_runner_create_programs(*runner, error), error, "%s: ", pipeline->path);
    OB_TRY_AT(ob_runner_create_storage(*runner, error), error, "%s: ", pipeline->path);
    return OB_OK;
}

void ob_runner_destroy(ob_runner **runner)
{
    ob_runner *going = *runner;
    if (going && !going->vulkan->is_hung) {
        for (int i = 0; i < OB_RUN_LENGTHS; i++)
            ob_recording_destroy(going->vulkan, &going->runs[i]);
        for (int i = 0; i < going->pipeline->shader_count; i++)
            ob_vk_program_destroy(going->vulkan, &going->programs[i]);
        for (int i = 0; i < going->pipeline->resource_count; i++)
            ob_storage_destroy(going->vulkan, &going->storage[i]);
        ob_storage_destroy(going->vulkan, &going->staging);
    }
    free(going);
    *runner = NULL;
}

static ob_status run_recording(ob_runner *runner, const ob_recording *recording, ob_error *error)
{
    OB_TRY(ob_vk_submit(runner->vulkan, recording->commands, error));
    return ob_vk_wait(runner->vulkan, error);
}

ob_status ob_runner_run(ob_runner *runner, ob_pass_list list, ob_moment moment, ob_error *error)
{
    ob_recording recording = {0};
    ob_status status = ob_recording_create(runner, list, moment, 1, false, &recording, error);
    if (status == OB_OK)
        status = run_recording(runner, &recording, error);
    ob_recording_destroy(runner->vulkan, &recording);
    OB_TRY_AT(status, error, "%s: %s: ", runner->pipeline->path, ob_pass_list_names[list]);
    return OB_OK;
}

ob_status ob_runner_record_frames(ob_runner *runner, ob_error *error)
{
    const int passes = runner->pipeline->pass_counts[OB_FRAME_PASSES];
    for (int i = runner->run_count; i < OB_RUN_LENGTHS && (i == 0 || passes << i <= LONGEST_RUN);
         i++) {
        const ob_moment first = {(int64_t)(i + 1) << 20, 0};
        OB_TRY(ob_recording_create(runner, OB_FRAME_PASSES, first, 1 << i, false, &runner->runs[i],
                                   error));
        runner->run_count++;
    }
    return OB_OK;
}

static ob_status submit_waiting(ob_runner *runner, ob_error *error)
{
    const int frames = runner->waiting_frames;
    runner->waiting_frames = 0;
    for (int i = runner->run_count - 1; i >= 0; i--)
        if (frames >> i & 1)
            OB_TRY(ob_vk_submit(runner->vulkan, runner->runs[i].commands, error));
    return OB_OK;
}

ob_status ob_runner_enqueue_frame(ob_runner *runner, ob_error *error)
{
    if (runner->run_count == 0)
        OB_TRY(ob_runner_record_frames(runner, error));
    return ++runner->waiting_frames == 1 << runner->run_count >> 1 ? submit_waiting(runner, error)
                                                                   : OB_OK;
}

ob_status ob_runner_finish(ob_runner *runner, ob_error *error)
{
    OB_TRY(submit_waiting(runner, error));
    return ob_vk_wait(runner->vulkan, error);
}

static int ascending(const void *first, const void *second)
{
    const double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static ob_status profile(ob_runner *runner, ob_recording *recording, uint64_t *stamps,
                         double us[OB_MAX_SHADERS], ob_error *error)
{
    const ob_vulkan *vulkan = runner->vulkan;
    const ob_pipeline *pipeline = runner->pipeline;
    const int passes = pipeline->pass_counts[OB_FRAME_PASSES], count = PROFILED_FRAMES * passes;
    OB_TRY(ob_recording_create(runner, OB_FRAME_PASSES, (ob_moment){0}, PROFILED_FRAMES, true,
                               recording, error));
    OB_TRY(run_recording(runner, recording, error));
    OB_VK_TRY(vk.GetQueryPoolResults(vulkan->device, recording->timestamps, 0, (uint32_t)count + 1,
                                     ((size_t)count + 1) * sizeof *stamps, stamps, sizeof *stamps,
                                     VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
              "reading timestamps", error);
    const uint64_t valid = UINT64_MAX >> (64 - vulkan->timestamp_bits);
    for (int shader = 0; shader < pipeline->shader_count; shader++) {
        double frames[PROFILED_FRAMES] = {0};
        for (int i = 0; i < count; i++)
            if (pipeline->passes[OB_FRAME_PASSES][i % passes].shader == shader)
                frames[i / passes] += (double)((stamps[i + 1] - stamps[i]) & valid);
        qsort(frames, PROFILED_FRAMES, sizeof *frames, ascending);
        us[shader] = frames[PROFILED_FRAMES / 2] * vulkan->limits.timestampPeriod / 1e3;
    }
    return OB_OK;
}

ob_status ob_runner_time_shaders(ob_runner *runner, double us[OB_MAX_SHADERS], ob_error *error)
{
    for (int shader = 0; shader < OB_MAX_SHADERS; shader++)
        us[shader] = NAN;
    if (runner->vulkan->timestamp_bits == 0)
        return OB_OK;
    uint64_t *stamps = NULL;
    OB_TRY(OB_ALLOCATE(stamps, PROFILED_FRAMES * runner->pipeline->pass_counts[OB_FRAME_PASSES] + 1,
                       error));
    ob_recording recording = {0};
    const ob_status status = profile(runner, &recording, stamps, us, error);
    ob_recording_destroy(runner->vulkan, &recording);
    free(stamps);
    return status;
}
