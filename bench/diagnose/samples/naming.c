#include "diagnose/samples/naming.h"

/* A flip with a shift of -1 is the mirror about sample 0 that a wrong sign of k gives. */
static int real_shift(const dg_layout *layout, int axis, int n)
{
    return layout->flip[axis] && layout->shift[axis] == n - 1 ? 0 : layout->shift[axis];
}

static unsigned bit_if(bool condition, ob_fault fault)
{
    return condition ? 1U << fault : 0;
}

unsigned dg_faults_of(const dg_port *port, int channel, const dg_hypothesis *guess)
{
    const dg_layout *layout = &guess->layout;
    const dg_content content = guess->source.content;
    const int n = port->input->n;
    const bool negated = guess->gain * dg_layout_sign(port, layout) < 0 && !layout->checker;
    const bool resized = fabs(fabs(guess->gain) - 1) > 1e-3 + guess->misfit;
    return bit_if(layout->transposed, OB_FAULT_TRANSPOSED) |
           bit_if(layout->flip[layout->transposed], OB_FAULT_FLIP_X) |
           bit_if(layout->flip[!layout->transposed], OB_FAULT_FLIP_Y) |
           bit_if(real_shift(layout, 0, n) || real_shift(layout, 1, n), OB_FAULT_SHIFTED) |
           bit_if(layout->checker, OB_FAULT_CHECKERBOARD) | bit_if(resized, OB_FAULT_GAIN) |
           bit_if(negated, dg_is_choppy(content.field) ? OB_FAULT_CHOP_SIGN : OB_FAULT_GAIN) |
           bit_if(guess->motion.reversed, OB_FAULT_TIME_REVERSED) |
           bit_if(guess->motion.mirror_off_by_one, OB_FAULT_MIRROR_INDEX) |
           bit_if(!dg_keeps_time(&guess->motion), OB_FAULT_DISPERSION) |
           bit_if(guess->source.stencil != DG_SPECTRAL, OB_FAULT_INCONSISTENT_FIELDS) |
           bit_if(!dg_content_equal(content, port->input->channels[channel].content),
                  OB_FAULT_CHANNELS_SWAPPED);
}

typedef struct {
    const dg_port *port;
    const dg_input *input;
    const dg_outcome *outcomes;
    dg_result *result;
} namer;

static dg_finding *say(const namer *names, int channel, ob_fault fault, double value, dg_text text)
{
    return dg_report(names->result, fault, 1U << channel, value, text);
}

static dg_text other_dc(const dg_input *input)
{
    return dg_format("--dc %s", ob_dc_names[input->port.dc == OB_DC_CENTRE]);
}

/* In the file's axes, with the shift last. */
static void name_layout(const namer *names, int channel)
{
    const dg_layout *layout = &names->outcomes[channel].guess.layout;
    const dg_input *input = names->input;
    const int n = input->n;
    if (layout->transposed)
        say(names, channel, OB_FAULT_TRANSPOSED, NAN, dg_format("rows and columns are exchanged"));
    int shift[2];
    for (int in_file = 0; in_file < 2; in_file++) {
        const int axis = in_file ^ layout->transposed, moved = real_shift(layout, axis, n);
        shift[in_file] = -dg_signed(dg_wrap(layout->flip[axis] ? moved : -moved, n), n);
        if (!layout->flip[axis])
            continue;
        const bool about_zero = moved != layout->shift[axis];
        dg_finding *finding = say(
            names, channel, in_file ? OB_FAULT_FLIP_Y : OB_FAULT_FLIP_X, NAN,
            dg_format("%s j is stored at %s", in_file ? "row" : "column",
                      about_zero ? "(N - j) mod N, as a wrong sign of k puts it" : "N - 1 - j"));
        if (in_file && !about_zero)
            finding->option = dg_flip_y_option(&input->port);
    }
    if (shift[0] || shift[1]) {
        dg_finding *finding =
            say(names, channel, OB_FAULT_SHIFTED, hypot(shift[0], shift[1]),
                dg_format("a cyclic shift by %d samples in x and %d in y", shift[0], shift[1]));
        if (input->stage < OB_PORT_COLUMNS && shift[1] == n / 2 &&
            shift[0] == (input->stage == OB_PORT_ROWS ? 0 : n / 2))
            finding->option = other_dc(input);
    }
    if (layout->checker) {
        dg_finding *finding = say(names, channel, OB_FAULT_CHECKERBOARD, NAN,
                                  dg_format("every other sample has the wrong sign"));
        if (input->stage == OB_PORT_ROWS || input->stage == OB_PORT_COLUMNS)
            finding->option = other_dc(input);
    }
}

static dg_text describe_law(const namer *names, const dg_motion *motion)
{
    const dg_input *input = names->input;
    const double sign = input->port.time_sign == OB_TIME_PLUS ? -1 : 1, value = motion->value;
    const double time = sign * dg_frame_seconds(input, 0);
    if (motion->law == DG_LAW_NO_ROOT)
        return dg_format("omega is g k tanh(k d), without the square root");
    if (motion->law == DG_LAW_DEPTH)
        return isinf(value) ? dg_format("the waves move as in deep water")
                            : dg_format("the waves move as in water %.4g m deep", value);
    const double gravity = names->port->golden->params->gravity * value * value;
    if (input->frame_count == 1)
        return dg_format("omega t is %.6g times ours, as with g = %.5g or t = %.6g s", value,
                         gravity, value * time);
    return dg_format("omega t is %.6g times ours, as with g = %.5g", value, gravity);
}

const dg_outcome *dg_height_outcome(const dg_port *port, const dg_outcome *outcomes)
{
    for (int c = 0; port->input->stage == OB_PORT_FIELDS && c < port->input->channel_count; c++)
        if (outcomes[c].holds && outcomes[c].guess.source.content.field == OB_HEIGHT)
            return &outcomes[c];
    return NULL;
}

static bool is_close(double a, double b)
{
    return a == b || fabs(a / b - 1) < 1e-3;
}

/* A law or a lag that the height does not share is no fault of the dispersion relation. */
static void name_timing(const namer *names, int channel)
{
    const dg_outcome *height = dg_height_outcome(names->port, names->outcomes);
    const dg_motion *motion = &names->outcomes[channel].guess.motion;
    const dg_motion *shared = height ? &height->guess.motion : motion;
    if (motion->law != DG_LAW_RIGHT)
        say(names, channel,
            motion->law == shared->law && is_close(motion->value, shared->value)
                ? OB_FAULT_DISPERSION
                : OB_FAULT_INCONSISTENT_FIELDS,
            motion->law == DG_LAW_NO_ROOT ? NAN : motion->value, describe_law(names, motion));
    const double lag = names->input->port.time_sign == OB_TIME_PLUS ? -motion->lag : motion->lag;
    if (lag != 0)
        say(names, channel,
            is_close(motion->lag, shared->lag) ? OB_FAULT_DISPERSION : OB_FAULT_INCONSISTENT_FIELDS,
            lag, dg_format("the clock is off by %+.4g s", lag));
}

static void name_motion(const namer *names, int channel)
{
    const dg_outcome *outcome = &names->outcomes[channel];
    const dg_motion *motion = &outcome->guess.motion;
    if (motion->reversed)
        say(names, channel, OB_FAULT_TIME_REVERSED, NAN, dg_format("omega t has the opposite sign"))
            ->option = dg_time_sign_option(&names->input->port);
    if (motion->mirror_off_by_one)
        say(names, channel, OB_FAULT_MIRROR_INDEX, NAN,
            dg_format("h0(-k) is read at N - 1 - j on both axes"));
    name_timing(names, channel);
    if (outcome->slips)
        say(names, channel, OB_FAULT_PHASE_PRECISION, outcome->residual,
            dg_format("the amplitudes are right, and each phase is off by the rounding of "
                      "omega t to fp32"));
}

static void name_source(const namer *names, int channel)
{
    const dg_outcome *outcome = &names->outcomes[channel];
    const dg_source *source = &outcome->guess.source;
    const dg_channel *named = &names->input->channels[channel];
    if (!dg_content_equal(source->content, named->content))
        say(names, channel, OB_FAULT_CHANNELS_SWAPPED, NAN,
            dg_format("%s holds %s", named->name, dg_content_name(names->input, source->content)));
    if (source->stencil != DG_SPECTRAL)
        say(names, channel, OB_FAULT_INCONSISTENT_FIELDS, NAN,
            dg_format("%s stand in for i k H; --tile-size accepts them",
                      dg_stencil_names[source->stencil]));
    if (source->partner_sign)
        dg_remark(&names->result->notes,
                  dg_format("%s shares a transform with %s, and the wrong mirror mixes them",
                            named->name,
                            dg_content_name(names->input, (dg_content){.field = source->partner})));
    if (outcome->offset != 0)
        say(names, channel, OB_FAULT_DC_OFFSET, outcome->offset,
            dg_format("the mean is off by %.4g", outcome->offset));
    if (outcome->leaks)
        say(names, channel, OB_FAULT_NYQUIST_LEAK, NAN,
            dg_format("the error lies on the row and the column of mode -N/2"));
}

void dg_name_faults(const dg_port *port, const dg_outcome *outcomes, dg_result *result)
{
    namer names = {port, port->input, outcomes, result};
    for (int c = 0; c < port->input->channel_count; c++) {
        if (!outcomes[c].holds)
            continue;
        name_layout(&names, c);
        name_motion(&names, c);
        name_source(&names, c);
    }
    dg_name_gains(port, outcomes, result);
}
