#include "diagnose/samples/unexplained.h"

#include "diagnose/samples/naming.h"

#define NEAR 0.03          /* a misfit of the strong modes */
#define OTHER_WAVES 0.3    /* a relative error beyond any rounding or noise worth the name */
#define SAME_SPECTRUM 0.25 /* the relative difference of octaves between two draws of one sea */

/* The rms of each octave of `samples`, less its rest value. */
static ob_status split_octaves(dg_port *port, const double *samples, double rest,
                               double rms[DG_OCTAVES], ob_error *error)
{
    const int n = port->input->n;
    OB_TRY(dg_analyse(samples, n, port->space_axes, port->work, error));
    port->work[0] -= rest;
    memset(rms, 0, DG_OCTAVES * sizeof *rms);
    for (int y = 0; y < n; y++)
        for (int x = 0; x < n; x++)
            rms[dg_octave(dg_port_mode_at(port, x, y))] += dg_power(port->work[y * n + x]);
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
    for (int i = 0; i <= dg_octave((dg_mode){n / 2, n / 2}); i++)
        result->octaves[i] = (dg_octave_result){expected[i], wrong[i], NAN};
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
    dg_port_undo(port, &implied.layout, port->input->frames[frame].planes[channel]);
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
    dg_regress(port->undone, port->linear, NULL, n, factors);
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
    if (height && plain->residual > OTHER_WAVES)
        OB_TRY(is_of_other_waves(port, channel, frame, height, &is_foreign, error));
    if (is_foreign) {
        dg_report(result, OB_FAULT_INCONSISTENT_FIELDS, 1U << channel, NAN,
                  dg_format("the spectrum suits the height, and the waves are not the height's"));
        return OB_OK;
    }
    const dg_summary data =
        dg_summarise(port->input->frames[frame].planes[channel], port->input->n);
    dg_report(result, OB_FAULT_UNEXPLAINED, 1U << channel, plain->residual,
              data.low == data.high ? dg_format("every sample is %g", data.low)
                                    : dg_format("no known faults account for the error"));
    note_nearest(port, channel, nearest, result);
    return result->octave_channel < 0 ? tabulate_error(port, channel, frame, result, error) : OB_OK;
}
