#include "diagnose/samples/naming.h"

#include <stdlib.h>

static const struct {
    ob_fault fault;
    const char *text;
} mirrors[DG_MIRROR_KINDS] = {
    [DG_MIRROR_OFF_BY_ONE] = {OB_FAULT_MIRROR_INDEX, "h0(-k) is read at N - 1 - j on both axes"},
    [DG_MIRROR_SAME_CELL] =
        {OB_FAULT_POINT_SYMMETRIC,
         "h(x) = h(-x), as when conj h0(k) stands for conj h0(-k), or H loses its imaginary part"},
    [DG_MIRROR_UNCONJUGATED] = {OB_FAULT_NOT_HERMITIAN, "h0(-k) is not conjugated"},
    [DG_MIRROR_SAME_PHASE] = {OB_FAULT_NOT_HERMITIAN, "both terms of H turn the same way"},
    [DG_MIRROR_MISSING] = {OB_FAULT_NOT_HERMITIAN, "H lacks the term with conj h0(-k)"},
};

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
           bit_if(guess->motion.mirror != DG_MIRROR_RIGHT, mirrors[guess->motion.mirror].fault) |
           bit_if(guess->motion.bin_offset != 0, OB_FAULT_HALF_BIN) |
           bit_if(guess->source.formula >= DG_CROSS_ADDED, OB_FAULT_JACOBIAN_SIGN) |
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
    bool crosses_axes; /* transposed, with every x field in the place of its y field */
} namer;

static dg_finding *say(const namer *names, int channel, ob_fault fault, double value, dg_text text)
{
    return dg_report(names->result, fault, 1U << channel, value, text);
}

/* The share of a channel's variance that changes when a right port has this hypothesis. Short waves
 * are sampled ever more thinly. */
static double share_of(const namer *names, int channel, dg_hypothesis guess)
{
    const dg_port *port = names->port;
    const dg_hypothesis right = dg_port_right(port, channel);
    const int n = names->input->n, frame = names->input->frame_count - 1;
    double change = 0, size = 0;
    guess.source.content = right.source.content;
    guess.source.omits_coth = right.source.omits_coth;
    for (int m = -n / 2; m < n / 2; m += 1 + abs(m) / 16)
        for (int i = -n / 2; i < n / 2; i += 1 + abs(i) / 16) {
            const int cells = (1 + abs(m) / 16) * (1 + abs(i) / 16);
            const double complex wanted = dg_port_mode(port, &right, frame, (dg_mode){i, m});
            const double complex moved =
                dg_turn(2 * M_PI * (i * guess.layout.shift[0] + m * guess.layout.shift[1]) / n);
            change += cells *
                      dg_power(moved * dg_port_mode(port, &guess, frame, (dg_mode){i, m}) - wanted);
            size += cells * dg_power(wanted);
        }
    return change / size;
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
        say(names, channel, OB_FAULT_TRANSPOSED, NAN,
            dg_format(names->crosses_axes
                          ? "rows and columns are exchanged, and so are the two horizontal axes of "
                            "the fields, as when an FFT leaves out its last transpose"
                          : "rows and columns are exchanged"))
            ->option = dg_transpose_option(&input->port);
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
        if (input->stage >= OB_PORT_COLUMNS)
            dg_weigh(finding, share_of(names, channel,
                                       (dg_hypothesis){.layout.shift = {shift[0], shift[1]}}));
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
    if (motion->law == DG_LAW_FLOORED)
        return dg_format(
            "omega is rounded down for the loop, where ours is rounded to the nearest");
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
        if (outcomes[c].holds &&
            dg_content_equal(outcomes[c].guess.source.content, (dg_content){.field = OB_HEIGHT}))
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
        dg_weigh(say(names, channel,
                     motion->law == shared->law && is_close(motion->value, shared->value)
                         ? OB_FAULT_DISPERSION
                         : OB_FAULT_INCONSISTENT_FIELDS,
                     motion->law >= DG_LAW_NO_ROOT ? NAN : motion->value,
                     describe_law(names, motion)),
                 share_of(names, channel,
                          (dg_hypothesis){.motion = {.law = motion->law, .value = motion->value}}));
    const double lag = names->input->port.time_sign == OB_TIME_PLUS ? -motion->lag : motion->lag;
    if (lag != 0)
        dg_weigh(say(names, channel,
                     is_close(motion->lag, shared->lag) ? OB_FAULT_DISPERSION
                                                        : OB_FAULT_INCONSISTENT_FIELDS,
                     lag, dg_format("the clock is off by %+.4g s", lag)),
                 share_of(names, channel, (dg_hypothesis){.motion.lag = motion->lag}));
}

static void name_motion(const namer *names, int channel)
{
    const dg_outcome *outcome = &names->outcomes[channel];
    const dg_motion *motion = &outcome->guess.motion;
    if (motion->reversed)
        say(names, channel, OB_FAULT_TIME_REVERSED, NAN, dg_format("omega t has the opposite sign"))
            ->option = dg_time_sign_option(&names->input->port);
    if (motion->mirror != DG_MIRROR_RIGHT)
        say(names, channel, mirrors[motion->mirror].fault, NAN,
            dg_format("%s", mirrors[motion->mirror].text));
    if (motion->bin_offset != 0)
        dg_weigh(say(names, channel, OB_FAULT_HALF_BIN, motion->bin_offset,
                     dg_format("omega and the fields' factors take k from the mode numbers %c 1/2",
                               motion->bin_offset > 0 ? '+' : '-')),
                 share_of(names, channel,
                          (dg_hypothesis){.motion.bin_offset = motion->bin_offset,
                                          .source = outcome->guess.source}));
    name_timing(names, channel);
    if (outcome->slips)
        dg_weigh(say(names, channel, OB_FAULT_PHASE_PRECISION, outcome->residual,
                     dg_format("the amplitudes are right, and each phase is off by the rounding of "
                               "omega t to fp32")),
                 pow(outcome->guess.source.content.field == OB_JACOBIAN &&
                             names->input->channel_count > 1
                         ? 0
                         : outcome->residual,
                     2));
}

static void name_choices(const namer *names, int channel)
{
    const dg_hypothesis *guess = &names->outcomes[channel].guess;
    const dg_source *source = &guess->source;
    const double *rms = names->port->rms;
    dg_remarks *notes = &names->result->notes;
    if (source->omits_coth && !names->input->port.no_coth && dg_is_choppy(source->content.field))
        dg_note_missing_coth(names->result);
    if (source->partner_sign)
        dg_remark(
            notes,
            dg_format("%s shares a transform with %s, and the two mix since H(-k) is not conj H(k)",
                      names->input->channels[channel].name,
                      dg_content_name(names->input, (dg_content){.field = source->partner})));
    dg_finding *wrong = dg_name_formula(names->input, channel, source->formula, names->result);
    /* The mean square of Dxy^2 is three times its variance squared. */
    if (wrong)
        dg_weigh(wrong, 3 * pow((source->formula == DG_CROSS_ADDED ? 2 : 1) * guess->gain *
                                    pow(rms[OB_DISP_XY], 2) / rms[OB_JACOBIAN],
                                2));
    if (source->reverses_chop && source->formula != DG_PLAIN &&
        source->formula != DG_OVER_ABS_STRETCH)
        say(names, channel, OB_FAULT_CHOP_SIGN, NAN,
            dg_format("the displacement has the opposite sign"));
}

static void name_source(const namer *names, int channel)
{
    const dg_outcome *outcome = &names->outcomes[channel];
    const dg_source *source = &outcome->guess.source;
    const dg_channel *named = &names->input->channels[channel];
    const double size = outcome->guess.gain * names->port->rms[source->content.field];
    if (!dg_content_equal(source->content, named->content) && !names->crosses_axes)
        say(names, channel, OB_FAULT_CHANNELS_SWAPPED, NAN,
            dg_format("%s holds %s", named->name, dg_content_name(names->input, source->content)));
    if (source->stencil != DG_SPECTRAL)
        dg_weigh(say(names, channel, OB_FAULT_INCONSISTENT_FIELDS, NAN,
                     dg_format("%s stand in for i k H; --tile-size accepts them",
                               dg_stencil_names[source->stencil])),
                 share_of(names, channel, (dg_hypothesis){.source.stencil = source->stencil}));
    if (outcome->offset != 0)
        dg_report_offset(names->result, channel, outcome->offset, size);
    if (outcome->leaks)
        dg_weigh(say(names, channel, OB_FAULT_NYQUIST_LEAK, NAN,
                     dg_format("the error lies on the row and the column of mode -N/2")),
                 pow(outcome->leak, 2));
}

static bool crosses_axes(const dg_input *input, const dg_outcome *outcomes)
{
    bool any = false, all = true;
    for (int c = 0; c < input->channel_count; c++) {
        dg_content crossed = input->channels[c].content;
        crossed.field = dg_across(crossed.field);
        any |= outcomes[c].holds && crossed.field != input->channels[c].content.field;
        all &= !outcomes[c].holds || outcomes[c].is_hidden ||
               (outcomes[c].guess.layout.transposed &&
                dg_content_equal(outcomes[c].guess.source.content, crossed));
    }
    return any && all;
}

void dg_name_faults(const dg_port *port, const dg_outcome *outcomes, dg_result *result)
{
    namer names = {port, port->input, outcomes, result, crosses_axes(port->input, outcomes)};
    for (int c = 0; c < port->input->channel_count; c++) {
        if (!outcomes[c].holds)
            continue;
        name_layout(&names, c);
        name_motion(&names, c);
        name_source(&names, c);
        name_choices(&names, c);
    }
    dg_name_gains(port, outcomes, result);
}
