/* A pipeline as the harness drives it. The port's conventions are undone here. */
#include "models/sea/pipeline/side.h"

#include "core/half.h"
#include "core/memory.h"
#include "models/sea/hooks.h"

#include <stdlib.h>

ob_status pipeline_side_create(const model_case *current, const model_variant *variant, void **side,
                               ob_error *error)
{
    const pipeline_job *job = variant->config;
    pipeline_side *created = NULL;
    OB_TRY(OB_ALLOCATE(created, 1, error));
    *side = created;
    created->params = &sea_case_of(current)->params;
    created->pipeline = job->pipeline;
    OB_TRY(ob_runner_create(job->vulkan, job->pipeline, &created->runner, error));
    OB_TRY(OB_ALLOCATE(created->plane, (size_t)3 * created->params->n * created->params->n, error));
    OB_TRY(pipeline_fill(created, error));
    return ob_runner_run(created->runner, OB_SETUP_PASSES, (ob_moment){0}, error);
}

void pipeline_side_destroy(void *side)
{
    pipeline_side *s = side;
    ob_runner_destroy(&s->runner);
    free(s->plane);
    free(s);
}

ob_status pipeline_side_advance(void *side, int cascade, double seconds, ob_error *error)
{
    (void)cascade;
    pipeline_side *s = side;
    s->last_seconds = seconds;
    const int64_t ticks = ob_conventions_ticks(&s->pipeline->conventions, sea_ticks(seconds));
    return ob_runner_run(s->runner, OB_FRAME_PASSES, (ob_moment){.ticks = ticks}, error);
}

ob_format pipeline_storage(const ob_output *output)
{
    return output->resource->format->channel_bytes == 2 ? OB_FORMAT_FP16 : OB_FORMAT_FP32;
}

ob_status pipeline_read_output(const pipeline_side *side, int output, int cascade, double *plane,
                               ob_error *error)
{
    const ob_output *source = &side->pipeline->outputs[output];
    const void *texels = NULL;
    OB_TRY(ob_runner_read(side->runner, source->resource, source->layers[cascade], &texels, error));
    const size_t n = (size_t)side->params->n, channels = (size_t)source->resource->format->channels;
    const bool is_half = pipeline_storage(source) == OB_FORMAT_FP16;
    for (size_t i = 0, at = (size_t)source->channel; i < n * n; i++, at += channels)
        plane[i] = is_half ? ob_half_to_float(((const uint16_t *)texels)[at])
                           : ((const float *)texels)[at];
    ob_conventions order = side->pipeline->conventions;
    order.scale = 1;
    ob_conventions_from_port(&order, output < OB_FIELD_COUNT ? OB_PORT_FIELDS : OB_PORT_H0,
                             OB_HEIGHT, (int)n, plane);
    return OB_OK;
}

static ob_status read_h0(const pipeline_side *s, int cascade, ob_error *error)
{
    const size_t count = (size_t)s->params->n * s->params->n;
    double *part = s->plane + 2 * count;
    for (int imaginary = 0; imaginary < 2; imaginary++) {
        OB_TRY(pipeline_read_output(s, OB_OUTPUT_H0_RE + imaginary, cascade, part, error));
        for (size_t i = 0; i < count; i++)
            s->plane[2 * i + imaginary] = part[i];
    }
    return OB_OK;
}

ob_status pipeline_side_read(void *side, int cascade, const model_field *field, model_values *read,
                             ob_error *error)
{
    const pipeline_side *s = side;
    const int output = field->id == SEA_H0         ? OB_OUTPUT_H0_RE
                       : field->id == SEA_VARIANCE ? OB_OUTPUT_VARIANCE
                                                   : field->id;
    const ob_output *source = &s->pipeline->outputs[output];
    *read = (model_values){0};
    if (!source->resource)
        return OB_OK;
    *read = (model_values){s->plane, true, pipeline_storage(source)};
    if (field->id == SEA_H0)
        return read_h0(s, cascade, error);
    OB_TRY(pipeline_read_output(s, output, cascade, s->plane, error));
    const double scale = output < OB_FIELD_COUNT ? s->pipeline->conventions.scale : 1;
    for (size_t i = 0; scale != 1 && i < model_field_samples(field); i++)
        s->plane[i] /= scale;
    return OB_OK;
}
