#include "shaders/fixture.h"

#include "io/json.h"

#include <stdlib.h>

#define DESCRIPTION TEST_SOURCE_DIR "/shaders/glsl/pipeline.json"

static const char additions[] =
    "{\"defines\": {\"FP16\": 0},"
    " \"shaders\": {\"sampling\": \"../../tests/shaders/sampling.comp\"},"
    " \"buffers\": {\"places\": {\"bytes\": 16},"
    "               \"samples\": {\"format\": \"rgba32f\", \"layers\": 1,"
    "                             \"size\": [\"FOAM_N*FOAM_N\", 2]}},"
    " \"textures\": {\"displacement\": {\"format\": \"rgba32f\"},"
    "                \"derivatives\": {\"format\": \"rgba32f\"},"
    "                \"foam\": {\"format\": \"rgba32f\"}}}";

shaders shaders_start(const ob_sea_params *largest, int up)
{
    ob_error error;
    shaders running = {0};
    json_t *description = NULL, *added = json_loads(additions, 0, NULL);
    ASSERT_OK(ob_json_load(DESCRIPTION, &description, &error));
    json_object_update_new(json_object_get(added, "defines"),
                           json_pack("{si si}", "UP_Y", up == OB_UP_Y, "FOAM_N", FOAM_N));
    json_object_update_recursive(description, added);
    /* The tests write the frame's block themselves, as an engine would. */
    json_object_set_new(json_object_get(description, "buffers"), "frame",
                        json_pack("{si}", "bytes", (int)sizeof(ocean_frame_block)));
    json_array_append_new(json_object_get(description, "foam"),
                          json_pack("{ss s[ii] s{ss ss ss ss ss ss}}", "shader", "sampling",
                                    "groups", FOAM_N / 8, FOAM_N / 8, "bindings", "0", "sea", "1",
                                    "displacement", "2", "derivatives", "3", "foam", "4", "places",
                                    "5", "samples"));
    ASSERT_OK(ob_pipeline_create(description, DESCRIPTION, largest, &running.pipeline, &error));
    ASSERT_OK(ob_vulkan_open(&(ob_vulkan_params){"0", .timeout = 600}, &running.vulkan, &error));
    ASSERT_OK(ob_runner_create(running.vulkan, running.pipeline, &running.runner, &error));
    json_decref(description);
    json_decref(added);
    return running;
}

void shaders_stop(shaders *running)
{
    ob_runner_destroy(&running->runner);
    ob_vulkan_close(&running->vulkan);
    ob_pipeline_destroy(&running->pipeline);
}

static const ob_resource *resource(const shaders *running, const char *name)
{
    return &running->pipeline->resources[ob_pipeline_find(running->pipeline, name)];
}

void shaders_write(const shaders *running, const char *name, const void *bytes)
{
    ob_error error;
    ASSERT_OK(ob_runner_write(running->runner, resource(running, name), 0, bytes, &error));
}

const float *shaders_read(const shaders *running, const char *name, int layer)
{
    ob_error error;
    const void *bytes = NULL;
    ASSERT_OK(ob_runner_read(running->runner, resource(running, name), layer, &bytes, &error));
    return bytes;
}

void shaders_set_sea(const shaders *running, const ob_sea_params *sea)
{
    ob_error error;
    ocean_sea_block block;
    ASSERT_OK(ob_shader_sea(sea, &block, &error));
    shaders_write(running, "sea", &block);
    const size_t bytes = resource(running, "spectra")->layer_bytes;
    ck_assert_uint_le(ob_shader_spectra_bytes(sea), bytes);
    uint32_t *words = calloc(bytes, 1);
    ob_shader_spectra(sea, words);
    shaders_write(running, "spectra", words);
    free(words);
    ASSERT_OK(ob_runner_run(running->runner, OB_SETUP_PASSES, (ob_moment){0}, &error));
}

const double *shaders_output(const shaders *running, int output, int cascade)
{
    static double plane[SHADER_SAMPLES];
    const ob_output *source = &running->pipeline->outputs[output];
    const float *texels = shaders_read(running, source->resource->name, cascade);
    for (int i = 0; i < SHADER_SAMPLES; i++)
        plane[i] = texels[i * source->resource->format->channels + source->channel];
    return plane;
}
