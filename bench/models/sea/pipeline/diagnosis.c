/* Hands the fields of a pipeline that failed to the diagnosis of `check`. */
#include "core/memory.h"
#include "diagnose/samples/explain.h"
#include "models/sea/hooks.h"
#include "models/sea/pipeline/side.h"

#include <stdlib.h>

enum { MOST_FRAMES = 4 };

typedef struct {
    dg_input input;
    dg_frame frames[MOST_FRAMES];
    double complex *h0;
    dg_result result;
} diagnosis;

static ob_status add_frame(diagnosis *d, pipeline_side *side, int cascade, double seconds,
                           ob_error *error)
{
    dg_input *input = &d->input;
    dg_frame *frame = &d->frames[input->frame_count++];
    frame->ticks = sea_ticks(seconds);
    OB_TRY(pipeline_side_advance(side, cascade, seconds, error));
    for (int i = 0; i < input->channel_count; i++) {
        dg_channel *channel = &input->channels[i];
        OB_TRY(OB_ALLOCATE(frame->planes[i], (size_t)input->n * input->n, error));
        OB_TRY(
            pipeline_read_output(side, channel->content.field, cascade, frame->planes[i], error));
    }
    return OB_OK;
}

/* The first few times, and that of the worst row. */
static ob_status gather(diagnosis *d, const model_case *current, const model_variant *variant,
                        const check_row *worst, ob_error *error)
{
    pipeline_side *side = variant->side;
    const ob_pipeline *pipeline = side->pipeline;
    d->input = (dg_input){.n = side->params->n,
                          .stage = OB_PORT_FIELDS,
                          .port = pipeline->conventions,
                          .frames = d->frames};
    for (int field = 0; field < OB_FIELD_COUNT; field++)
        if (pipeline->outputs[field].resource)
            d->input.channels[d->input.channel_count++] =
                (dg_channel){.name = ob_conventions_field_name(&pipeline->conventions, field),
                             .content = {.field = field},
                             .format = pipeline_storage(&pipeline->outputs[field])};
    const bool is_late = strcmp(variant->rows.stages[worst->stage], STAGE_LATE) == 0;
    const double late = side->last_seconds;
    for (int time = 0; time < model_time_count(current); time++)
        if (time < MOST_FRAMES - 1 || time == worst->time)
            OB_TRY(add_frame(d, side, worst->cascade, model_seconds(current, time), error));
    return is_late ? add_frame(d, side, worst->cascade, late, error) : OB_OK;
}

static json_t *describe(const diagnosis *d, const dg_finding *finding, json_t *remarks)
{
    const ob_fault_info *fault = &ob_faults[finding->fault];
    dg_text names = {""};
    json_t *channels = json_array();
    for (int i = 0; i < d->input.channel_count; i++) {
        if (!(finding->channels >> i & 1))
            continue;
        dg_append(&names, ", ", d->input.channels[i].name);
        json_array_append_new(channels, json_string(d->input.channels[i].name));
    }
    json_array_append_new(
        remarks, json_sprintf("  %s in %s: %s.", fault->id, names.text, finding->detail.text));
    json_array_append_new(remarks, json_sprintf("    Fix: %s.", fault->remedy));
    json_t *entry = json_pack("{ss ss so ss}", "id", fault->id, "detail", finding->detail.text,
                              "channels", channels, "remedy", fault->remedy);
    if (isfinite(finding->value))
        json_object_set_new(entry, "value", json_real(finding->value));
    if (*finding->option.text) {
        json_object_set_new(entry, "option", json_string(finding->option.text));
        json_array_append_new(
            remarks, json_sprintf("    If it is meant, put %s in the description's conventions.",
                                  finding->option.text));
    }
    return entry;
}

static void report(const diagnosis *d, const model_case *current, model_variant *variant,
                   int cascade)
{
    json_t *faults = json_array(), *remarks = json_array();
    json_array_append_new(remarks,
                          json_sprintf("Diagnosis of cascade %d in %s:", cascade, current->name));
    for (int i = 0; i < d->result.finding_count; i++)
        json_array_append_new(faults, describe(d, &d->result.findings[i], remarks));
    if (!check_rows_pass(&variant->rows, (check_filter){.stage = STAGE_RERUN}))
        json_array_append_new(
            remarks, json_string("  The same time gave different bits twice: look for a missing "
                                 "barrier, or for a pass that reads what an earlier frame left."));
    else if (d->result.finding_count == 0)
        json_array_append_new(
            remarks, json_string("  The errors are too small for check to name. They often come "
                                 "from the device's own sine, or from a phase in fp32; a port that "
                                 "accepts them states its \"accuracy\"."));
    json_object_update_new(variant->keys,
                           json_pack("{so so}", "faults", faults, "remarks", remarks));
}

static ob_status diagnose(diagnosis *d, const model_case *current, model_variant *variant,
                          const check_row *worst, ob_error *error)
{
    const pipeline_side *side = variant->side;
    OB_TRY(gather(d, current, variant, worst, error));
    OB_TRY(OB_ALLOCATE(d->h0, (size_t)d->input.n * d->input.n, error));
    OB_TRY(ref_modes(side->params, worst->cascade, side->plane, d->h0, error));
    dg_result_start(&d->result);
    dg_input_measure(&d->input);
    const dg_golden golden = {side->params, worst->cascade, d->h0};
    OB_TRY(dg_diagnose_golden(&d->input, &golden, &d->result, error));
    dg_result_finish(&d->result, NULL);
    report(d, current, variant, worst->cascade);
    return OB_OK;
}

ob_status pipeline_diagnose(const model_case *current, model_variant *variant, ob_error *error)
{
    const check_row *worst = check_rows_worst(&variant->rows, ALL_ROWS);
    if (!worst || worst->cascade == NO_CASCADE)
        return OB_OK;
    diagnosis *d = NULL;
    OB_TRY(OB_ALLOCATE(d, 1, error));
    const ob_status status = diagnose(d, current, variant, worst, error);
    for (int frame = 0; frame < MOST_FRAMES; frame++)
        for (int i = 0; i < OB_MAX_CHANNELS; i++)
            free(d->frames[frame].planes[i]);
    free(d->h0);
    free(d);
    return status;
}
