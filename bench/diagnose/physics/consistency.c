/* Whether the other fields belong to the height. */
#include "diagnose/physics/frame_relations.h"

#define SAME_GAIN 0.02 /* relative */
#define ROUGHLY 0.25   /* a misfit that leaves no doubt of a field's sign */

static ob_status relate_all(dg_survey *survey, int frame, dg_frame_relations *fields,
                            ob_error *error)
{
    *fields = (dg_frame_relations){.survey = survey};
    unsigned rough = 0;
    OB_TRY(dg_survey_read_height(survey, frame, error));
    for (int c = 0; c < survey->input->channel_count; c++) {
        if (c == survey->height_channel || !(survey->usable >> c & 1))
            continue;
        dg_relation *relation = &fields->relations[c];
        OB_TRY(dg_survey_relate(survey, c, frame, relation, error));
        fields->failed |= (unsigned)!relation->holds << c;
        fields->known |= (unsigned)(relation->holds && !relation->is_hidden) << c;
        rough |= (unsigned)(!relation->holds && relation->misfit < ROUGHLY) << c;
    }
    fields->known |= rough == fields->failed ? rough : 0;
    return OB_OK;
}

/* If nothing follows from the named height, the real one may be in another channel. */
static ob_status find_height_channel(dg_survey *survey, dg_frame_relations *fields, ob_error *error)
{
    const int named = survey->height_channel;
    OB_TRY(relate_all(survey, 0, fields, error));
    for (int c = 0; fields->failed && c < survey->input->channel_count; c++) {
        if (c == named || !(survey->usable >> c & 1) || !(fields->failed >> c & 1))
            continue;
        dg_frame_relations trial;
        dg_relation displaced;
        survey->height_channel = c;
        OB_TRY(dg_survey_read_height(survey, 0, error));
        OB_TRY(dg_survey_relate(survey, named, 0, &displaced, error));
        if (!displaced.holds || displaced.is_hidden || displaced.field == OB_HEIGHT)
            continue;
        OB_TRY(relate_all(survey, 0, &trial, error));
        if (!trial.failed) {
            *fields = trial;
            dg_report(survey->result, OB_FAULT_CHANNELS_SWAPPED, 1U << c, NAN,
                      dg_format("%s holds height", survey->input->channels[c].name));
            return OB_OK;
        }
    }
    survey->height_channel = named;
    return OB_OK;
}

/* Slopes have a gain of 1, and the other fields share the choppiness of the first of them. */
static void name_gain(dg_frame_relations *fields, int channel)
{
    dg_result *result = fields->survey->result;
    const dg_relation *relation = &fields->relations[channel];
    const bool is_choppy = dg_is_choppy(relation->field);
    const double ratio = fabs(relation->gain) / (is_choppy ? result->choppiness : 1);
    if (fabs(ratio - 1) <= SAME_GAIN + relation->misfit * relation->misfit)
        return;
    dg_report(result, OB_FAULT_INCONSISTENT_FIELDS, 1U << channel, ratio,
              dg_format("%.3g times what the height%s and a tile of %g m give", ratio,
                        is_choppy ? ", the other fields' choppiness" : "",
                        fields->survey->claim->tile_size));
}

static dg_text describe_misfit(const dg_relation *relation)
{
    if (!relation->sound_quadrants)
        return dg_format("no gain makes it follow from the height");
    return dg_format("only the waves with kx ky %c 0 follow from the height, as when the negative "
                     "modes of one axis have a wrong k",
                     relation->sound_quadrants > 0 ? '>' : '<');
}

static void name_relation(dg_frame_relations *fields, int channel)
{
    dg_result *result = fields->survey->result;
    const dg_relation *relation = &fields->relations[channel];
    const char *name = fields->survey->input->channels[channel].name;
    dg_channel_result *row = &result->channels[channel];
    if (!(relation->misfit <= row->residual)) {
        row->error = row->residual = relation->misfit;
        row->tolerance = relation->tolerance;
    }
    if (!relation->holds) {
        dg_report(result, OB_FAULT_INCONSISTENT_FIELDS, 1U << channel, relation->misfit,
                  describe_misfit(relation));
        return;
    }
    if (relation->leak != 0)
        dg_report(result, OB_FAULT_NYQUIST_LEAK, 1U << channel, relation->leak,
                  dg_format("the Nyquist lines hold more than the height's can give"));
    if (relation->offset != 0)
        dg_report(result, OB_FAULT_DC_OFFSET, 1U << channel, relation->offset,
                  dg_format("the mean is off by %.3g", relation->offset));
    if (relation->is_hidden &&
        relation->shortfall * (dg_is_choppy(relation->field) ? result->choppiness : 1) > 2) {
        dg_report(result, OB_FAULT_INCONSISTENT_FIELDS, 1U << channel, 0,
                  dg_format("it is flat, though the other fields say that it is not"));
        return;
    }
    if (relation->is_hidden) {
        dg_remark(&result->undecidable, dg_format("%s: it is flat, or lost in rounding", name));
        return;
    }
    row->verdict = DG_AGREES;
    name_gain(fields, channel);
    if (relation->grid.stencil != DG_SPECTRAL)
        dg_remark(&result->notes,
                  dg_format("%s is made with %s", name, dg_stencil_names[relation->grid.stencil]));
    if (relation->grid.depth != fields->survey->claim->depth)
        dg_remark(&result->notes, dg_format("%s leaves out the coth(kd) of shallow water", name));
}

ob_status dg_survey_consistency(dg_survey *survey, ob_error *error)
{
    dg_result *result = survey->result;
    dg_frame_relations fields;
    for (int frame = 0; frame < survey->input->frame_count; frame++) {
        OB_TRY(frame ? relate_all(survey, frame, &fields, error)
                     : find_height_channel(survey, &fields, error));
        dg_name_axes(&fields);
        for (int c = 0; c < survey->input->channel_count && isnan(result->choppiness); c++)
            if (fields.known >> c & 1 && dg_is_choppy(fields.relations[c].field))
                result->choppiness = fabs(fields.relations[c].gain);
        for (int c = 0; c < survey->input->channel_count; c++)
            if (c != survey->height_channel && survey->usable >> c & 1)
                name_relation(&fields, c);
    }
    if (isnan(result->choppiness))
        dg_remark(&result->undecidable,
                  dg_format("whether crests or troughs are sharpened: that takes a displacement "
                            "or a Jacobian that belongs to the height"));
    else if (!dg_has_fault(result, OB_FAULT_CHOP_SIGN) && !survey->has_stray_sign)
        dg_remark(&result->notes, dg_format("the displacement sharpens the crests, as it should"));
    return OB_OK;
}
