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
        OB_TRY(dg_survey_study(survey, c, frame, relation, error));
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
        if (c == named || !(fields->failed >> c & 1) ||
            survey->input->channels[c].content.kind != DG_FIELD)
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
    return dg_survey_read_height(survey, 0, error);
}

/* Slopes have a gain of 1, and the other fields share the choppiness of the first of them. */
static void name_gain(dg_frame_relations *fields, int channel)
{
    const dg_survey *survey = fields->survey;
    dg_result *result = survey->result;
    const dg_relation *relation = &fields->relations[channel];
    const bool is_choppy = dg_is_choppy(relation->field);
    const double ratio = fabs(relation->gain) / (is_choppy ? result->choppiness : 1);
    double lost = 0;
    for (int c = 0; c < survey->input->channel_count; c++)
        lost += survey->lost[c];
    const double misfit = fmin(relation->misfit, relation->is_wrong_at_border ? 0.04 : INFINITY);
    /* Truncation shrinks values that are only a few steps high. */
    const double slack =
        SAME_GAIN +
        (relation->formula == DG_PLAIN && !dg_is_derivative(relation->field) ? relation->tolerance
                                                                             : misfit) +
        pow(misfit, relation->formula == DG_PLAIN ? 2 : 1) + 2 * sqrt(lost);
    const double spacing =
        survey->input->tile[relation->field == OB_SLOPE_Y] /
        (relation->field == OB_SLOPE_Y ? survey->grid.shape.ny : survey->grid.shape.nx);
    const double spacings = relation->grid.stencil == DG_SOBEL     ? 8
                            : relation->grid.stencil == DG_CENTRAL ? 2
                                                                   : 1;
    const bool is_undivided =
        relation->grid.stencil != DG_SPECTRAL && fabs(ratio / (spacings * spacing) - 1) < slack;
    if (fabs(ratio - 1) > slack)
        dg_weigh(
            dg_report(
                result, OB_FAULT_INCONSISTENT_FIELDS, 1U << channel, ratio,
                dg_format(
                    "%.3g times what the height%s and a tile of %g m give%s", ratio,
                    is_choppy ? ", the other fields' choppiness" : "", survey->input->tile[0],
                    is_undivided
                        ? ": the differences are not divided by the distance between their samples"
                    : relation->field == OB_DISP_Y || relation->field == OB_DISP_X
                        ? "; the port may have a choppiness for each axis"
                        : "")),
            pow(ratio - 1, 2));
    else if (is_choppy && fabs(fabs(relation->gain) / survey->claim->choppiness - 1) > slack)
        dg_weigh(dg_report(result, OB_FAULT_GAIN, 1U << channel,
                           result->choppiness / survey->claim->choppiness,
                           dg_format("the choppiness is %.3g, and should be %.3g",
                                     result->choppiness, survey->claim->choppiness)),
                 pow(result->choppiness / survey->claim->choppiness - 1, 2));
}

static dg_text describe_misfit(const dg_relation *relation)
{
    if (relation->is_wrong_at_border)
        return dg_format("it follows from the height but in the outermost samples, as when "
                         "differences do not wrap round the tile");
    if (relation->sound_quadrants)
        return dg_format(
            "only the waves with kx ky %c 0 follow from the height, as when the negative "
            "modes of one axis have a wrong k",
            relation->sound_quadrants > 0 ? '>' : '<');
    if (relation->half_shift[0] || relation->half_shift[1])
        return dg_format("it lies about (%g, %g) samples off the height; the cause may be a "
                         "filtered read at the texels' corners, another time, or fields that mix",
                         relation->half_shift[0] / 2.0, relation->half_shift[1] / 2.0);
    if (relation->remainder.is_noise)
        return dg_format("it follows from the height but for noise, in it or in the height");
    if (relation->remainder.is_in_phase && relation->misfit < 0.9)
        return dg_format("its waves have the height's phases and other sizes; the cause may be a "
                         "wrong k, a tile that is not square, another --depth or a filter");
    return dg_format(
        "no gain makes it follow from the height; the cause may be another time or H, "
        "another field, a filtered read, a wrong k, or fields that mix as H(-k) is not conj H(k)");
}

/* What a leak from packing carries is the waves on the Nyquist lines, so its share is theirs. */
static void name_leak(const dg_survey *survey, int channel, double leak)
{
    const dg_shape shape = survey->grid.shape;
    const double nyquist = survey->nyquist;
    double variance = 0;
    for (int i = 0; i < dg_count(shape); i++)
        variance += dg_power(survey->height[i]);
    const double size = leak *
                        dg_summarise(survey->input->frames[0].planes[channel], shape).deviation /
                        survey->input->port.scale;
    const bool is_from_waves =
        size < 4 * fmax(1, dg_nyquist_wavenumber(&survey->grid)) * sqrt(nyquist);
    dg_weigh(dg_report(survey->result, OB_FAULT_NYQUIST_LEAK, 1U << channel, leak,
                       dg_format("the Nyquist lines hold more than the height's can give")),
             is_from_waves ? nyquist / variance : leak * leak);
}

static void name_choices(const dg_survey *survey, int channel, const dg_relation *relation)
{
    dg_result *result = survey->result;
    const dg_channel *named = &survey->input->channels[channel];
    if (relation->grid.stencil != DG_SPECTRAL)
        dg_remark(&result->notes, dg_format("%s is made with %s", named->name,
                                            dg_stencil_names[relation->grid.stencil]));
    if (relation->grid.depth != survey->grid.depth && !survey->input->port.no_coth)
        dg_note_missing_coth(result);
    dg_finding *wrong = dg_name_formula(survey->input, channel, relation->formula, result);
    if (wrong)
        dg_weigh(wrong, pow(relation->cross_error, 2));
    else if (relation->formula != DG_PLAIN && relation->formula != DG_OVER_ABS_STRETCH &&
             relation->inner_choppiness < 0)
        dg_report(result, OB_FAULT_CHOP_SIGN, 1U << channel, NAN,
                  dg_format("the displacement sharpens the troughs, not the crests"));
}

/* Returns whether there is more to say of the channel. */
static bool record_misfit(dg_frame_relations *fields, int channel, dg_relation *worst)
{
    dg_survey *survey = fields->survey;
    dg_result *result = survey->result;
    const dg_relation *relation = &fields->relations[channel];
    dg_channel_result *row = &result->channels[channel];
    if (!(relation->misfit <= row->error)) {
        row->error = fmax(relation->misfit, relation->cross_error);
        row->residual = relation->mixed_misfit > 0 ? relation->mixed_misfit : relation->misfit;
        row->tolerance = relation->tolerance;
    }
    if (dg_name_rounding(&relation->remainder, channel, result) || relation->holds)
        return true;
    if (!(relation->misfit <= worst->misfit))
        *worst = *relation;
    return relation->is_wrong_at_border;
}

/* This waits for all frames, since any of them may show that the fields mix. */
static void name_worst_misfit(const dg_survey *survey, int channel, const dg_relation *relation)
{
    dg_result *result = survey->result;
    const dg_channel *named = &survey->input->channels[channel];
    const bool is_linear = relation->field != OB_JACOBIAN && named->content.kind == DG_FIELD;
    if (dg_has_fault(result, OB_FAULT_NOT_HERMITIAN) || dg_has_fault(result, OB_FAULT_HALF_BIN)) {
        dg_remark(
            &result->undecidable,
            dg_format(
                "whether %s has a fault of its own: it does not follow from the height, and %s",
                named->name,
                is_linear ? "may mix like the others" : "is formed from fields that mix"));
        result->is_doubtful = true;
    } else {
        dg_weigh(dg_report(result, OB_FAULT_INCONSISTENT_FIELDS, 1U << channel, relation->misfit,
                           describe_misfit(relation)),
                 pow(relation->misfit, 2));
    }
}

static void name_relation(dg_frame_relations *fields, int channel, dg_relation *worst)
{
    const dg_survey *survey = fields->survey;
    dg_result *result = survey->result;
    const dg_relation *relation = &fields->relations[channel];
    if (!record_misfit(fields, channel, worst))
        return;
    if (relation->leak != 0 && (relation->holds || relation->leak > relation->misfit))
        name_leak(survey, channel, relation->leak);
    if (relation->offset != 0 && !relation->is_wrong_at_border)
        dg_report_offset(
            result, channel, relation->offset,
            dg_summarise(survey->input->frames[0].planes[channel], survey->grid.shape).deviation);
    if (relation->is_hidden &&
        relation->shortfall * (dg_is_choppy(relation->field) ? result->choppiness : 1) > 2) {
        dg_report(result, OB_FAULT_INCONSISTENT_FIELDS, 1U << channel, 0,
                  dg_format("it is flat, though the other fields say that it is not"));
    } else if (relation->is_hidden) {
        dg_remark(&result->undecidable,
                  dg_format("%s: it is flat, or lost in rounding or under the Nyquist lines",
                            survey->input->channels[channel].name));
    } else {
        result->channels[channel].verdict = DG_AGREES;
        /* Fields that mix hardly fix their choppiness. */
        if (relation->mixed_misfit == 0)
            name_gain(fields, channel);
        name_choices(survey, channel, relation);
    }
}

ob_status dg_survey_consistency(dg_survey *survey, ob_error *error)
{
    dg_result *result = survey->result;
    dg_frame_relations fields;
    dg_relation worst[OB_MAX_CHANNELS] = {0}; /* of those that fail */
    for (int frame = 0; frame < survey->input->frame_count; frame++) {
        OB_TRY(frame ? relate_all(survey, frame, &fields, error)
                     : find_height_channel(survey, &fields, error));
        OB_TRY(dg_find_mixing(&fields, frame, error));
        dg_name_axes(&fields);
        for (int c = 0; c < survey->input->channel_count; c++) {
            if (fields.known >> c & 1 && dg_is_choppy(fields.relations[c].field) &&
                isnan(result->choppiness))
                result->choppiness = fabs(fields.relations[c].gain);
            dg_name_rounding(&fields.relations[c].remainder, c, result);
        }
        for (int c = 0; c < survey->input->channel_count; c++)
            if (c != survey->height_channel && survey->usable >> c & 1)
                name_relation(&fields, c, &worst[c]);
    }
    for (int c = 0; c < survey->input->channel_count; c++)
        if (worst[c].misfit != 0)
            name_worst_misfit(survey, c, &worst[c]);
    /* The height has passed through the same transforms. */
    for (int i = 0; i < result->finding_count; i++)
        if (result->findings[i].fault == OB_FAULT_STORAGE_PRECISION &&
            result->findings[i].value > 0)
            survey->lost[survey->height_channel] += pow(result->findings[i].value / 2, 2);
    if (isnan(result->choppiness))
        dg_remark(&result->undecidable,
                  dg_format("whether crests or troughs are sharpened: that takes a displacement "
                            "or a Jacobian that belongs to the height"));
    else if (!dg_has_fault(result, OB_FAULT_CHOP_SIGN) && !survey->has_stray_sign)
        dg_remark(&result->notes, dg_format("the displacement sharpens the crests, as it should"));
    return OB_OK;
}
