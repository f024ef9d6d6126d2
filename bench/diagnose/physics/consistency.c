/* Whether the other fields belong to the height, and what their signs say. */
#include "diagnose/physics/survey.h"

#define SAME_GAIN 0.02 /* relative */

enum { CHOP = 1, FLIP_X = 2, FLIP_Y = 4, UPSIDE_DOWN = 8 };

/* The mistakes that negate each field against the height. */
static const unsigned negated_by[OB_FIELD_COUNT] = {
    [OB_DISP_X] = UPSIDE_DOWN | CHOP | FLIP_X,
    [OB_DISP_Y] = UPSIDE_DOWN | CHOP | FLIP_Y,
    [OB_SLOPE_X] = UPSIDE_DOWN | FLIP_X,
    [OB_SLOPE_Y] = UPSIDE_DOWN | FLIP_Y,
    [OB_DISP_XX] = UPSIDE_DOWN | CHOP,
    [OB_DISP_YY] = UPSIDE_DOWN | CHOP,
    [OB_DISP_XY] = UPSIDE_DOWN | CHOP | FLIP_X | FLIP_Y,
    [OB_JACOBIAN] = UPSIDE_DOWN | CHOP,
};

static const ob_field across[OB_FIELD_COUNT] = {OB_HEIGHT,  OB_DISP_Y,  OB_DISP_X,
                                                OB_SLOPE_Y, OB_SLOPE_X, OB_DISP_YY,
                                                OB_DISP_XX, OB_DISP_XY, OB_JACOBIAN};

typedef struct {
    dg_survey *survey;
    dg_relation relations[OB_MAX_CHANNELS];
    unsigned known;  /* the channels that follow visibly from the height */
    unsigned failed; /* those that do not follow from it */
} family;

static ob_status relate_all(dg_survey *survey, int frame, family *kin, ob_error *error)
{
    *kin = (family){.survey = survey};
    OB_TRY(dg_survey_read_height(survey, frame, error));
    for (int c = 0; c < survey->input->channel_count; c++) {
        if (c == survey->anchor || !(survey->usable >> c & 1))
            continue;
        dg_relation *relation = &kin->relations[c];
        OB_TRY(dg_survey_relate(survey, c, frame, relation, error));
        kin->failed |= (unsigned)!relation->holds << c;
        kin->known |= (unsigned)(relation->holds && !relation->is_blind) << c;
    }
    return OB_OK;
}

/* If nothing follows from the named height, the real one may be in another channel. */
static ob_status find_anchor(dg_survey *survey, family *kin, ob_error *error)
{
    const int named = survey->anchor;
    OB_TRY(relate_all(survey, 0, kin, error));
    for (int c = 0; kin->failed && c < survey->input->channel_count; c++) {
        if (c == named || !(survey->usable >> c & 1))
            continue;
        family trial;
        dg_relation displaced;
        survey->anchor = c;
        OB_TRY(dg_survey_read_height(survey, 0, error));
        OB_TRY(dg_survey_relate(survey, named, 0, &displaced, error));
        if (!displaced.holds || displaced.is_blind || displaced.field == OB_HEIGHT)
            continue;
        OB_TRY(relate_all(survey, 0, &trial, error));
        if (!trial.failed) {
            *kin = trial;
            dg_report(survey->result, OB_FAULT_CHANNELS_SWAPPED, 1U << c, NAN,
                      dg_format("%s holds height", survey->input->channels[c].name));
            return OB_OK;
        }
    }
    survey->anchor = named;
    return OB_OK;
}

static const char *name_of(const family *kin, ob_field field)
{
    return ob_conventions_field_name(&kin->survey->input->port, field);
}

static void name_places(family *kin)
{
    dg_survey *survey = kin->survey;
    unsigned moved = 0, crossed = 0;
    for (int c = 0; c < survey->input->channel_count; c++) {
        const ob_field named = survey->input->channels[c].content.field;
        const unsigned bit = kin->known & 1U << c;
        moved |= kin->relations[c].field != named ? bit : 0;
        crossed |= kin->relations[c].field == across[named] ? bit : 0;
    }
    survey->transposed = moved && crossed == kin->known;
    if (survey->transposed)
        dg_report(survey->result, OB_FAULT_TRANSPOSED, moved, NAN,
                  dg_format("the x fields follow the rows and the y fields the columns; swapping "
                            "their channels gives the same data"));
    for (int c = 0; !survey->transposed && c < survey->input->channel_count; c++)
        if (moved >> c & 1)
            dg_report(survey->result, OB_FAULT_CHANNELS_SWAPPED, 1U << c, NAN,
                      dg_format("%s holds %s", survey->input->channels[c].name,
                                name_of(kin, kin->relations[c].field)));
}

static unsigned negated_channels(const family *kin, unsigned mistakes)
{
    unsigned channels = 0;
    for (int c = 0; c < OB_MAX_CHANNELS; c++)
        channels |= (unsigned)__builtin_parity(negated_by[kin->relations[c].field] & mistakes) << c;
    return channels & kin->known;
}

static void name_mistakes(family *kin, unsigned mistakes)
{
    dg_survey *survey = kin->survey;
    dg_result *result = survey->result;
    if (mistakes & CHOP)
        dg_report(result, OB_FAULT_CHOP_SIGN, negated_channels(kin, CHOP), NAN,
                  dg_format("the displacement sharpens the troughs, not the crests"));
    if (mistakes & UPSIDE_DOWN)
        dg_report(result, OB_FAULT_GAIN, 1U << survey->anchor, -1,
                  dg_format("the height has the opposite sign to all the other fields"));
    for (int axis = 0; axis < 2; axis++) {
        const unsigned flip = axis ? FLIP_Y : FLIP_X;
        survey->flipped[axis] = mistakes & flip;
        if (!survey->flipped[axis])
            continue;
        dg_finding *finding = dg_report(
            result, axis ? OB_FAULT_FLIP_Y : OB_FAULT_FLIP_X, negated_channels(kin, flip), NAN,
            dg_format("these fields point against the order of the %s", axis ? "rows" : "columns"));
        if (axis)
            finding->option = dg_flip_y_option(&survey->input->port);
    }
}

static void name_signs(family *kin)
{
    static const unsigned simplest_first[] = {
        0, CHOP, FLIP_X, FLIP_Y, UPSIDE_DOWN, CHOP | FLIP_Y, CHOP | FLIP_X, FLIP_X | FLIP_Y};
    dg_survey *survey = kin->survey;
    unsigned negative = 0;
    for (int c = 0; c < OB_MAX_CHANNELS; c++)
        negative |= kin->relations[c].gain < 0 ? kin->known & 1U << c : 0;
    survey->knows_x |= negated_channels(kin, FLIP_X) != 0;
    survey->knows_y |= negated_channels(kin, FLIP_Y) != 0;
    for (size_t i = 0; i < sizeof simplest_first / sizeof *simplest_first; i++) {
        const unsigned mistakes = simplest_first[i];
        if (negated_channels(kin, mistakes) != negative)
            continue;
        name_mistakes(kin, mistakes);
        if (mistakes && negated_channels(kin, CHOP | FLIP_X | FLIP_Y) == 0)
            dg_remark(&survey->result->undecidable,
                      dg_format("a displacement's sign from a flip of both axes; add the slopes or "
                                "the Jacobian"));
        return;
    }
    dg_report(survey->result, OB_FAULT_INCONSISTENT_FIELDS, negative, -1,
              dg_format("the sign is opposite to what the height gives; a normal's horizontal "
                        "parts are minus the slopes"));
}

/* Slopes have a gain of 1, and the other fields share the choppiness of the first of them. */
static void name_gain(family *kin, int channel)
{
    dg_result *result = kin->survey->result;
    const dg_relation *relation = &kin->relations[channel];
    const bool is_choppy = dg_is_choppy(relation->field);
    if (is_choppy && isnan(result->choppiness))
        result->choppiness = fabs(relation->gain);
    const double ratio = fabs(relation->gain) / (is_choppy ? result->choppiness : 1);
    if (fabs(ratio - 1) <= SAME_GAIN + relation->misfit * relation->misfit)
        return;
    dg_report(result, OB_FAULT_INCONSISTENT_FIELDS, 1U << channel, ratio,
              dg_format("%.3g times what the height%s and a tile of %g m give", ratio,
                        is_choppy ? ", the other fields' choppiness" : "",
                        kin->survey->claim->tile_size));
}

static void name_relation(family *kin, int channel)
{
    dg_result *result = kin->survey->result;
    const dg_relation *relation = &kin->relations[channel];
    const char *name = kin->survey->input->channels[channel].name;
    dg_channel_result *row = &result->channels[channel];
    if (!(relation->misfit <= row->residual)) {
        row->error = row->residual = relation->misfit;
        row->tolerance = relation->tolerance;
    }
    if (!relation->holds) {
        if (row->verdict != DG_UNEXPLAINED)
            dg_report(result, OB_FAULT_INCONSISTENT_FIELDS, 1U << channel, relation->misfit,
                      dg_format("at the best gain, %.2g of its rms does not follow from the height",
                                relation->misfit));
        row->verdict = DG_UNEXPLAINED;
        return;
    }
    if (relation->offset != 0)
        dg_report(result, OB_FAULT_DC_OFFSET, 1U << channel, relation->offset,
                  dg_format("the mean is off by %.3g", relation->offset));
    if (relation->is_blind) {
        dg_remark(&result->undecidable, dg_format("%s: it is flat, or lost in rounding", name));
        return;
    }
    row->verdict = row->verdict == DG_UNDECIDED ? DG_AGREES : row->verdict;
    name_gain(kin, channel);
    if (relation->grid.stencil != DG_SPECTRAL)
        dg_remark(&result->notes,
                  dg_format("%s is made with %s", name, dg_stencil_names[relation->grid.stencil]));
    if (relation->grid.depth != kin->survey->claim->depth)
        dg_remark(&result->notes, dg_format("%s leaves out the coth(kd) of shallow water", name));
}

ob_status dg_survey_consistency(dg_survey *survey, ob_error *error)
{
    dg_result *result = survey->result;
    family kin;
    for (int frame = 0; frame < survey->input->frame_count; frame++) {
        OB_TRY(frame ? relate_all(survey, frame, &kin, error) : find_anchor(survey, &kin, error));
        name_places(&kin);
        name_signs(&kin);
        for (int c = 0; c < survey->input->channel_count; c++)
            if (c != survey->anchor && survey->usable >> c & 1)
                name_relation(&kin, c);
    }
    if (isnan(result->choppiness))
        dg_remark(&result->undecidable,
                  dg_format("whether crests or troughs are sharpened: that takes a displacement "
                            "or a Jacobian that belongs to the height"));
    else if (!dg_has_fault(result, OB_FAULT_CHOP_SIGN) && !dg_has_fault(result, OB_FAULT_GAIN) &&
             !dg_has_fault(result, OB_FAULT_INCONSISTENT_FIELDS))
        dg_remark(&result->notes, dg_format("the displacement sharpens the crests, as it should"));
    return OB_OK;
}
