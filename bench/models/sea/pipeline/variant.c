#include "core/memory.h"
#include "harness/comparison.h"
#include "models/sea/hooks.h"
#include "models/sea/pipeline/side.h"

#include <stdlib.h>

/* A device that rounds half-precision stores towards zero errs twice as much. In a Jacobian, whose
 * rms is that of J - 1, this also outweighs the half unit that is always forgiven. */
#define TRUNCATION_FACTOR 2
#define TRUNCATED_JACOBIAN_FLOOR 0.5

static ob_tolerance tolerance(const model_case *current, const tolerance_query *query)
{
    const ob_pipeline *pipeline = sea_case_of(current)->pipeline;
    ob_tolerance limit = sea_tolerance(current, query);
    if (query->format == OB_FORMAT_FP16 && !pipeline->rounds_to_nearest) {
        limit.rel_l2 *= TRUNCATION_FACTOR;
        limit.max_over_rms *= TRUNCATION_FACTOR;
        if (query->field && query->field->id == OB_JACOBIAN)
            limit.rms_floor = TRUNCATED_JACOBIAN_FLOOR;
    }
    limit.rel_l2 = fmax(limit.rel_l2, pipeline->claimed_rel_l2);
    limit.max_over_rms = fmax(limit.max_over_rms, 10 * pipeline->claimed_rel_l2);
    return limit;
}

static ob_status check_variance(model_case *current, model_variant *variant, void *reference,
                                int cascade, ob_error *error)
{
    const model_field *field = &sea_case_of(current)->fields[SEA_VARIANCE];
    pipeline_side *side = variant->side;
    model_values actual, expected;
    OB_TRY(pipeline_side_read(side, cascade, field, &actual, error));
    if (!actual.values)
        return OB_OK;
    OB_TRY(sea_reference_read(reference, cascade, field, &expected, error));
    const size_t count = model_field_samples(field);
    for (size_t i = 0; i < count; i++) {
        side->plane[i] = sqrt(side->plane[i]);
        side->plane[count + i] = sqrt(((const double *)expected.values)[i]);
    }
    /* As for the kernels, pairs of roots pass as complex numbers. */
    check_rows_add(
        &variant->rows,
        &(check_request){
            STAGE_H0,
            "root_variance",
            {side->plane, true, side->plane + count, count / 2, true, .storage = actual.storage},
            .tolerance = tolerance(current, &(tolerance_query){field, SPAN_INITIAL, actual.storage,
                                                               .cascade = cascade})});
    return OB_OK;
}

static ob_status check_fields(model_case *current, model_variant *variant, ref_frame *frame,
                              int cascade, ob_error *error)
{
    const pipeline_side *side = variant->side;
    const double seconds = model_seconds(current, variant->rows.time);
    OB_TRY(pipeline_side_advance(variant->side, cascade, seconds, error));
    for (const model_field *field = current->fields; field->id < OB_FIELD_COUNT; field++) {
        model_values actual;
        OB_TRY(pipeline_side_read(variant->side, cascade, field, &actual, error));
        const bool is_half = actual.storage == OB_FORMAT_FP16;
        if (!actual.values || (is_half && !(side->pipeline->rounds_to_nearest &&
                                            side->pipeline->conventions.scale == 1)))
            continue;
        const tolerance_query query = {field,   SPAN_ONE_STAGE, OB_FORMAT_FP32,
                                       cascade, seconds,        variant};
        check_rows_add(&variant->rows,
                       &(check_request){STAGE_FIELDS,
                                        field->name,
                                        {actual.values, true, ref_frame_field(frame, field->id),
                                         model_field_samples(field), false, field->rest_value,
                                         actual.storage, is_half || field->id == OB_JACOBIAN},
                                        tolerance(current, &query),
                                        .width = field->columns});
    }
    return OB_OK;
}

/* A pipeline that shows its own h0 is also held to the tighter limits that start from there. */
ob_status pipeline_check_stages(model_case *current, model_variant *variant, void *reference,
                                int cascade, ob_error *error)
{
    const sea_case *sea = sea_case_of(current);
    OB_TRY(check_variance(current, variant, reference, cascade, error));
    for (int time = 0; time < model_time_count(current); time++) {
        model_values h0;
        OB_TRY(pipeline_side_read(variant->side, cascade, &sea->fields[SEA_H0], &h0, error));
        if (!h0.values)
            break;
        ref_frame_evolve(sea_reference_frame(reference), &sea->params, cascade, h0.values,
                         sea_ticks(model_seconds(current, time)));
        variant->rows.time = time;
        OB_TRY(check_fields(current, variant, sea_reference_frame(reference), cascade, error));
    }
    return OB_OK;
}

static ob_status conclude(model_case *current, model_variant *variant, ob_error *error)
{
    const ob_pipeline *pipeline = sea_case_of(current)->pipeline;
    current->exercised |= sea_features_of(sea_case_of(current), NULL);
    variant->timed.dispatches = pipeline->pass_counts[OB_FRAME_PASSES];
    return model_variant_passes(variant) ? OB_OK : pipeline_diagnose(current, variant, error);
}

static ob_status enqueue(void *side, long frame, ob_error *error)
{
    (void)frame;
    return ob_runner_enqueue_frame(((pipeline_side *)side)->runner, error);
}

static ob_status finish(void *side, ob_error *error)
{
    return ob_runner_finish(((pipeline_side *)side)->runner, error);
}

static ob_status one_frame(void *side, int repeat, ob_error *error)
{
    OB_TRY(enqueue(side, repeat, error));
    return finish(side, error);
}

static ob_status set_up_again(void *side, int repeat, ob_error *error)
{
    (void)repeat;
    return ob_runner_run(((pipeline_side *)side)->runner, OB_SETUP_PASSES, (ob_moment){0}, error);
}

/* Timestamps slow the passes down, so they give only the shares of the frame that was timed. */
static json_t *shares_json(const ob_pipeline *pipeline, const double *us, double frame_us)
{
    double total = 0;
    for (int shader = 0; shader < pipeline->shader_count; shader++)
        total += us[shader];
    json_t *list = json_array();
    for (int shader = 0; shader < pipeline->shader_count && total > 0; shader++) {
        int count = 0;
        for (int i = 0; i < pipeline->pass_counts[OB_FRAME_PASSES]; i++)
            count += pipeline->passes[OB_FRAME_PASSES][i].shader == shader;
        if (count > 0)
            json_array_append_new(list, json_pack("{ss si sf sf}", "name",
                                                  pipeline->shaders[shader].name, "dispatches",
                                                  count, "us", frame_us * us[shader] / total,
                                                  "share", us[shader] / total));
    }
    return list;
}

static ob_status measure(const model_case *current, model_variant *variant, ob_error *error)
{
    pipeline_side *side = variant->side;
    const ob_pipeline *pipeline = side->pipeline;
    for (int i = 0; i < pipeline->resource_count; i++)
        variant->timed.device_bytes +=
            pipeline->resources[i].layer_bytes * (size_t)pipeline->resources[i].layers;
    if (!current->run->timer)
        return OB_OK;
    double us[OB_MAX_SHADERS], latency = NAN, change = NAN;
    OB_TRY(ob_runner_time_shaders(side->runner, us, error));
    OB_TRY(sea_median_wait(one_frame, side, &latency, error));
    if (pipeline->pass_counts[OB_SETUP_PASSES] > 0)
        OB_TRY(sea_median_wait(set_up_again, side, &change, error));
    json_object_update_new(
        variant->keys, json_pack("{so so so sn sn}", "kernels",
                                 shares_json(pipeline, us, samples_median(&variant->timed.times)),
                                 "latency_us", ob_json_number(latency), "state_change_us",
                                 ob_json_number(change), "readback_us", "build_us"));
    return OB_OK;
}

static const model through_vulkan = {
    .device = {pipeline_side_create, pipeline_side_advance, pipeline_side_read,
               pipeline_side_destroy},
    .tolerance = tolerance,
    .check_kernels = conclude,
    .timing = {.enqueue = enqueue, .finish = finish, .measure = measure},
};

ob_status pipeline_variant(pipeline_job *job, sea_case *sea, model_variant *variant,
                           ob_error *error)
{
    ob_pipeline_destroy(&job->pipeline);
    OB_TRY(ob_pipeline_create(job->description, job->path, &sea->params, &job->pipeline, error));
    const ob_pipeline *pipeline = job->pipeline;
    sea->pipeline = pipeline;
    if (pipeline->claimed_until > 0 &&
        (sea->current.latest == 0 || sea->current.latest > pipeline->claimed_until))
        sea->current.latest = pipeline->claimed_until;

    ob_sea_config like = {0};
    json_t *judged = json_array();
    size_t bytes = 2 * sizeof(float); /* of h0 */
    for (int field = 0; field < OB_FIELD_COUNT; field++) {
        if (!pipeline->outputs[field].resource)
            continue;
        bytes += pipeline->outputs[field].resource->format->channel_bytes;
        json_array_append_new(judged, json_string(ob_fields[field].name));
        if (pipeline_storage(&pipeline->outputs[field]) == OB_FORMAT_FP16)
            like.run.storage = OB_STORAGE_FP16;
    }
    *variant = sea_variant(&sea->params, &like);
    variant->timed.fields_floor_bytes =
        (double)bytes * sea->params.n * sea->params.n * sea->params.cascades;
    variant->config = job;
    variant->computed_by = &through_vulkan;
    snprintf(variant->label, sizeof variant->label, "plan=pipeline");
    json_object_update_new(variant->keys, json_pack("{ss so so}", "plan", "pipeline", "pipeline",
                                                    ob_json_text(job->path), "judged", judged));
    return OB_OK;
}
