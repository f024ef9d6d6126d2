#include "diagnose/physics/frame_relations.h"

enum { CHOP = 1, FLIP_X = 2, FLIP_Y = 4, UPSIDE_DOWN = 8, DISPLACEMENT = 16 };

/* The mistakes that negate each field against the height. */
static const unsigned negated_by[OB_FIELD_COUNT] = {
    [OB_DISP_X] = UPSIDE_DOWN | CHOP | DISPLACEMENT | FLIP_X,
    [OB_DISP_Y] = UPSIDE_DOWN | CHOP | DISPLACEMENT | FLIP_Y,
    [OB_SLOPE_X] = UPSIDE_DOWN | FLIP_X,
    [OB_SLOPE_Y] = UPSIDE_DOWN | FLIP_Y,
    [OB_DISP_XX] = UPSIDE_DOWN | CHOP,
    [OB_DISP_YY] = UPSIDE_DOWN | CHOP,
    [OB_DISP_XY] = UPSIDE_DOWN | CHOP | FLIP_X | FLIP_Y,
    [OB_JACOBIAN] = UPSIDE_DOWN | CHOP,
};

static const char *name_of(const dg_frame_relations *fields, ob_field field)
{
    return ob_conventions_field_name(&fields->survey->input->port, field);
}

static void name_places(dg_frame_relations *fields)
{
    dg_survey *survey = fields->survey;
    unsigned moved = 0, crossed = 0;
    for (int c = 0; c < survey->input->channel_count; c++) {
        const ob_field named = survey->input->channels[c].content.field;
        const unsigned bit = fields->known & 1U << c;
        moved |= fields->relations[c].field != named ? bit : 0;
        crossed |= fields->relations[c].field == dg_across(named) ? bit : 0;
    }
    const bool are_crossed = moved && crossed == fields->known;
    const ob_conventions *port = &survey->input->port;
    survey->transposed = are_crossed && !port->transpose;
    if (survey->transposed)
        dg_report(survey->result, OB_FAULT_TRANSPOSED, moved, NAN,
                  dg_format("the x fields follow the rows and the y fields the columns; swapping "
                            "their channels gives the same data"))
            ->option = dg_transpose_option(port);
    else if (are_crossed)
        dg_note_crossed_axes(survey->result);
    for (int c = 0; !are_crossed && c < survey->input->channel_count; c++)
        if (moved >> c & 1)
            dg_report(survey->result, OB_FAULT_CHANNELS_SWAPPED, 1U << c, NAN,
                      dg_format("%s holds %s", survey->input->channels[c].name,
                                name_of(fields, fields->relations[c].field)));
}

static unsigned negated_channels(const dg_frame_relations *fields, unsigned mistakes)
{
    unsigned channels = 0;
    for (int c = 0; c < OB_MAX_CHANNELS; c++)
        channels |= (unsigned)__builtin_parity(negated_by[fields->relations[c].field] & mistakes)
                    << c;
    return channels & fields->known;
}

static void name_mistakes(dg_frame_relations *fields, unsigned mistakes)
{
    dg_survey *survey = fields->survey;
    dg_result *result = survey->result;
    if (mistakes & (CHOP | DISPLACEMENT))
        dg_report(result, OB_FAULT_CHOP_SIGN,
                  negated_channels(fields, mistakes & (CHOP | DISPLACEMENT)), NAN,
                  dg_format("the displacement sharpens the troughs, not the crests"));
    survey->has_stray_sign |= mistakes & UPSIDE_DOWN;
    if (mistakes & UPSIDE_DOWN)
        dg_report(result, OB_FAULT_GAIN, 1U << survey->height_channel, -1,
                  dg_format("the height has the opposite sign to all the other fields"));
    for (int axis = 0; axis < 2; axis++) {
        const unsigned flip = axis ? FLIP_Y : FLIP_X;
        survey->flipped[axis] = mistakes & flip;
        if (!survey->flipped[axis])
            continue;
        dg_finding *finding = dg_report(
            result, axis ? OB_FAULT_FLIP_Y : OB_FAULT_FLIP_X, negated_channels(fields, flip), NAN,
            dg_format("the sign says that %s runs against the order of the %s",
                      !axis                               ? "x"
                      : survey->input->port.up == OB_UP_Y ? "z"
                                                          : "y",
                      axis ? "rows" : "columns"));
        if (axis)
            finding->option = dg_flip_y_option(&survey->input->port);
    }
}

static void name_signs(dg_frame_relations *fields)
{
    static const unsigned simplest_first[] = {0,
                                              CHOP,
                                              FLIP_X,
                                              FLIP_Y,
                                              UPSIDE_DOWN,
                                              DISPLACEMENT,
                                              CHOP | FLIP_Y,
                                              CHOP | FLIP_X,
                                              FLIP_X | FLIP_Y};
    dg_survey *survey = fields->survey;
    unsigned negative = 0;
    for (int c = 0; c < OB_MAX_CHANNELS; c++)
        negative |= fields->relations[c].gain < 0 ? fields->known & 1U << c : 0;
    survey->knows_x |= negated_channels(fields, FLIP_X) != 0;
    survey->knows_y |= negated_channels(fields, FLIP_Y) != 0;
    for (size_t i = 0; i < sizeof simplest_first / sizeof *simplest_first; i++) {
        const unsigned mistakes = simplest_first[i];
        if (negated_channels(fields, mistakes) != negative)
            continue;
        name_mistakes(fields, mistakes);
        if (mistakes && negated_channels(fields, (mistakes == DISPLACEMENT ? DISPLACEMENT : CHOP) |
                                                     FLIP_X | FLIP_Y) == 0)
            dg_remark(&survey->result->undecidable,
                      dg_format("chop-sign from a flip of both axes, which gives the same data; "
                                "add the slopes"));
        return;
    }
    survey->has_stray_sign = true;
    dg_report(survey->result, OB_FAULT_INCONSISTENT_FIELDS, negative, -1,
              dg_format("the sign is opposite to what the height gives; a normal's horizontal "
                        "parts are minus the slopes"));
}

void dg_name_axes(dg_frame_relations *fields)
{
    name_places(fields);
    name_signs(fields);
}
