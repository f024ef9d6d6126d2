/* Our GLSL on the first Vulkan device, with sampling.comp after the foam's pass. */
#pragma once

#include "norms/tolerance.h"
#include "pipeline/sea_state.h"
#include "support/test.h"
#include "vulkan/runner.h"

enum { SHADER_N = 64, SHADER_SAMPLES = SHADER_N * SHADER_N, FOAM_N = 32 };

typedef struct {
    ob_vulkan *vulkan;
    ob_pipeline *pipeline;
    ob_runner *runner;
} shaders;

/* With fp32 textures. `largest` has the most cascades and tables of any sea that will be set. */
shaders shaders_start(const ob_sea_params *largest, int up);
void shaders_stop(shaders *running);

void shaders_write(const shaders *running, const char *name, const void *bytes);
const float *shaders_read(const shaders *running, const char *name, int layer);

/* Writes the uniforms and tables, and runs the set-up. */
void shaders_set_sea(const shaders *running, const ob_sea_params *sea);

/* One of the pipeline's outputs, valid until the next call. */
const double *shaders_output(const shaders *running, int output, int cascade);
