#include "diagnose/samples/unexplained.h"

#include "diagnose/remainder.h"
#include "diagnose/samples/comparison.h"
#include "diagnose/samples/naming.h"

#define NEAR 0.03          /* a misfit of the strong modes */
#define HARMLESS 1e-4      /* a relative error: 1e-8 of the variance, and below any fp16 */
#define OTHER_WAVES 0.3    /* a relative error beyond any rounding or noise worth the name */
#define SAME_SPECTRUM 0.25 /* the relative difference of octaves between two draws of one sea */

/* The rms of each octave of `samples`, less its rest value. */
static ob_status split_octaves(dg_port *port, const double *samples, double rest,
                               double rms[DG_OCTAVES], ob_error *error)
{
    const int n = port->input->n;
    OB_TRY(dg_analyse(samples, dg_square(n), port->space_axes, port->work, error));
    port->work[0] -= rest;
    memset(rms, 0, DG_OCTAVES * sizeof *rms);
    for (int i = 0; i < n * n; i++) {
        const dg_mode mode = dg_port_mode_at(port, i % n, i / n);
        rms[dg_octave(sqrt(mode.n * mode.n + mode.m * mode.m))] += dg_power(port->work[i]);
    }
    for (int i = 0; i < DG_OCTAVES; i++)
        rms[i] = sqrt(rms[i]);
    return OB_OK;
}

static double rest_of(const dg_port *port, int channel)
{
    return ob_fields[port->input->channels[channel].content.field].rest_value;
}

static ob_status tabulate_error(dg_port *port, int channel, int frame, dg_result *result,
                                ob_error *error)
{
    const int n = port->input->n;
    double expected[DG_OCTAVES], wrong[DG_OCTAVES];
    OB_TRY(dg_port_expect(port, channel, frame, port->undone, error));
    for (int i = 0; i < n * n; i++)
        port->residual[i] = port->input->frames[frame].planes[channel][i] - port->undone[i];
    OB_TRY(split_octaves(port, port->undone, rest_of(port, channel), expected, error));
    OB_TRY(split_octaves(port, port->residual, 0, wrong, error));
    result->octave_channel = channel;
    for (int i = 0; i <= dg_octave(n / M_SQRT2); i++) {
        result->octaves[i].expected = expected[i];
        result->octaves[i].error = wrong[i];
    }
    return OB_OK;
}

/* Whether the channel has the spectrum that the height implies for it, and yet other waves. */
static ob_status is_of_other_waves(dg_port *port, int channel, int frame, const dg_outcome *height,
                                   bool *answer, ob_error *error)
{
    const int n = port->input->n;
    dg_hypothesis implied = height->guess;
    implied.source = dg_port_right(port, channel).source;
    const double gain = fabs(implied.gain), rest = rest_of(port, channel);
    OB_TRY(dg_port_render(port, &implied, frame, error));
    dg_port_undo(port, &implied.layout, channel, frame);
    for (int i = 0; i < n * n; i++)
        port->linear[i] = gain * (port->linear[i] + (rest ? gain * port->quadratic[i] : 0));
    double expected[DG_OCTAVES], seen[DG_OCTAVES], apart = 0, size = 0;
    OB_TRY(split_octaves(port, port->linear, 0, expected, error));
    OB_TRY(split_octaves(port, port->undone, rest, seen, error));
    for (int i = 0; i < DG_OCTAVES; i++) {
        apart = hypot(apart, seen[i] - expected[i]);
        size = hypot(size, expected[i]);
    }
    double factors[2];
    dg_regress(port->undone, port->linear, NULL, dg_square(n), factors);
    *answer = apart < SAME_SPECTRUM * size && fabs(factors[0]) < 1 - OTHER_WAVES;
    return OB_OK;
}

static void note_nearest(const dg_port *port, int channel, const dg_hypothesis *nearest,
                         dg_result *result)
{
    const unsigned faults = dg_faults_of(port, channel, nearest) & ~(1U << OB_FAULT_DISPERSION);
    if (!(nearest->misfit < NEAR) || !faults)
        return;
    dg_text list = {""};
    for (int fault = 0; fault < OB_FAULT_COUNT; fault++)
        if (faults >> fault & 1)
            dg_append(&list, ", ", ob_faults[fault].id);
    dg_remark(&result->notes,
              dg_format("the strongest waves of %s fit to %.1g with %s, but its samples do not",
                        port->input->channels[channel].name, nearest->misfit, list.text));
}

ob_status dg_report_unexplained(dg_port *port, int channel, const dg_outcome *plain,
                                const dg_hypothesis *nearest, const dg_outcome *height,
                                dg_result *result, ob_error *error)
{
    const int frame = plain->worst_frame;
    bool is_foreign = false;
    if (port->input->stage == OB_PORT_FIELDS && dg_name_antiperiodic(port->input, channel, result))
        return OB_OK;
    if (height && plain->residual > OTHER_WAVES)
        OB_TRY(is_of_other_waves(port, channel, frame, height, &is_foreign, error));
    if (is_foreign) {
        dg_report(result, OB_FAULT_INCONSISTENT_FIELDS, 1U << channel, NAN,
                  dg_format("the spectrum suits the height, and the waves are not the height's"));
        return OB_OK;
    }
    const dg_summary data =
        dg_summarise(port->input->frames[frame].planes[channel], dg_square(port->input->n));
    dg_weigh(dg_report(result, OB_FAULT_UNEXPLAINED, 1U << channel, plain->residual,
                       data.low == data.high ? dg_format("every sample is %g", data.low)
                                             : dg_format("no known faults account for the error")),
             pow(plain->residual, 2));
    note_nearest(port, channel, nearest, result);
    return result->octave_channel < 0 ? tabulate_error(port, channel, frame, result, error) : OB_OK;
}

ob_status dg_report_remainder(dg_port *port, int channel, const dg_outcome *outcome,
                              dg_result *result, ob_error *error)
{
    const double gain = outcome->guess.gain;
    dg_form form = outcome->form;
    form.rest += outcome->offset;
    const dg_shape shape = dg_square(port->input->n);
    bool is_harmless = true;
    /* The worst frame comes again, to be left in the port's buffers. */
    for (int i = 0; i <= port->input->frame_count; i++) {
        dg_comparison pair;
        OB_TRY(dg_comparison_start(port, channel, &outcome->guess,
                                   i < port->input->frame_count ? i : outcome->worst_frame, &pair,
                                   error));
        is_harmless &= dg_comparison_holds(&pair, form,
                                           dg_comparison_allowance(&pair, gain, false) +
                                               HARMLESS * fabs(gain) * port->size);
    }
    if (is_harmless) {
        dg_remark(&result->notes,
                  dg_format("%s is left with a residual of %.1e, of which under %.0e is not "
                            "rounding: too little to matter",
                            port->input->channels[channel].name, outcome->residual, HARMLESS));
        return OB_OK;
    }
    for (int i = 0; i < dg_count(shape); i++)
        port->linear[i] *= gain;
    dg_remainder left;
    port->height_frame = -1;
    OB_TRY(dg_study_remainder(port->residual, port->linear, shape, port->space_axes,
                              (double complex *const[]){port->work, port->height}, &left, error));
    if (dg_name_rounding(&left, channel, result))
        return OB_OK;
    const dg_channel *named = &port->input->channels[channel];
    if (named->clipped[0] + named->clipped[1] > 0) {
        result->is_doubtful = true;
        dg_remark(&result->undecidable,
                  dg_format("whether %s has further faults: it is clipped", named->name));
        return OB_OK;
    }
    dg_weigh(dg_report(result, OB_FAULT_UNEXPLAINED, 1U << channel, outcome->residual,
                       dg_format("no known faults account for the error%s",
                                 left.is_at_border ? ", which lies in the outermost samples"
                                 : left.is_noise   ? ", which is like noise"
                                 : left.is_in_phase
                                     ? ", which is in the waves' heights and not in their phases"
                                     : "")),
             pow(outcome->residual, 2));
    return result->octave_channel < 0
               ? tabulate_error(port, channel, outcome->worst_frame, result, error)
               : OB_OK;
}
