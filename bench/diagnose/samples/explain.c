#include "diagnose/samples/explain.h"

#include "diagnose/samples/naming.h"
#include "diagnose/samples/search.h"
#include "diagnose/samples/unexplained.h"

#include <stdlib.h>

enum { FEW_MODES = 12 };

/* A port may leave out the Nyquist lines: that is the cure for the leak. */
static ob_status compare_plainly(dg_port *port, int channel, dg_outcome *outcome, dg_result *result,
                                 ob_error *error)
{
    dg_hypothesis right = dg_port_right(port, channel);
    OB_TRY(dg_confirm_exactly(port, channel, &right, outcome, error));
    if (outcome->holds || !port->has_nyquist || port->input->stage == OB_PORT_H0)
        return OB_OK;
    dg_outcome without;
    right.motion.drops_nyquist = true;
    OB_TRY(dg_confirm_exactly(port, channel, &right, &without, error));
    if (without.holds) {
        *outcome = without;
        dg_remark(&result->notes, dg_format("the port zeroes the Nyquist lines, which is safe"));
    }
    return OB_OK;
}

typedef struct {
    dg_port *port;
    dg_result *result;
    dg_strong strong;
    dg_evidence evidence;
    dg_outcome plain[OB_MAX_CHANNELS]; /* against a right port */
    dg_outcome outcomes[OB_MAX_CHANNELS];
    unsigned faults_then[OB_MAX_CHANNELS]; /* the evidence at each channel's last search */
    unsigned wrong; /* the channels that differ from a right port's, a bit each */
} diagnosis;

static ob_status compare_channel(diagnosis *job, int channel, ob_error *error)
{
    const dg_channel *named = &job->port->input->channels[channel];
    dg_result *result = job->result;
    dg_outcome *outcome = &job->outcomes[channel];
    if (!dg_screen_channel(job->port->input, channel, result))
        return OB_OK;
    OB_TRY(compare_plainly(job->port, channel, outcome, result, error));
    job->plain[channel] = *outcome;
    const bool is_hidden = outcome->holds && outcome->is_hidden;
    result->channels[channel] =
        (dg_channel_result){is_hidden ? DG_UNDECIDED : DG_AGREES, outcome->residual,
                            outcome->residual, outcome->tolerance};
    result->compared |= !is_hidden;
    if (outcome->holds && !is_hidden && !job->evidence.first.holds)
        job->evidence.first = job->evidence.last = *outcome;
    job->wrong |= (unsigned)!outcome->holds << channel;
    if (is_hidden)
        dg_remark(&result->undecidable,
                  dg_format("%s: the expected field is zero, or is lost in the rounding of %s",
                            named->name, ob_format_names[named->format]));
    return OB_OK;
}

static ob_status search_channel(diagnosis *job, int channel, ob_error *error)
{
    if (!job->strong.views)
        OB_TRY(dg_strong_start(&job->strong, job->port, error));
    job->faults_then[channel] = job->evidence.faults;
    return dg_search(&job->strong, channel, &job->evidence, &job->outcomes[channel], error);
}

/* A later channel may have shown the fault that an earlier one hid. */
static ob_status settle_channel(diagnosis *job, int channel, ob_error *error)
{
    const dg_outcome *outcome = &job->outcomes[channel];
    if (!outcome->holds && job->faults_then[channel] != job->evidence.faults)
        OB_TRY(search_channel(job, channel, error));
    if (!outcome->holds)
        return dg_report_unexplained(job->port, channel, &job->plain[channel], &outcome->guess,
                                     dg_height_outcome(job->port, job->outcomes), job->result,
                                     error);
    job->result->channels[channel].residual = outcome->residual;
    job->result->channels[channel].tolerance = outcome->tolerance;
    return OB_OK;
}

static void state_limits(const diagnosis *job)
{
    const dg_input *input = job->port->input;
    dg_remarks *undecidable = &job->result->undecidable;
    bool has_time = false;
    for (int f = 0; f < input->frame_count; f++)
        has_time |= input->frames[f].ticks != 0;
    if (!has_time && input->stage != OB_PORT_H0)
        dg_remark(undecidable, dg_format("time-reversed, dispersion and phase-precision do not "
                                         "show at t = 0; add a later frame"));
    if (!job->port->has_nyquist && input->stage == OB_PORT_FIELDS)
        dg_remark(undecidable,
                  dg_format("nyquist-leak shows only on the golden folder's cases/nyquist"));
    if (job->strong.views && job->strong.mode_count < FEW_MODES)
        dg_remark(undecidable, dg_format("with so few waves other faults can give the same data; "
                                         "a whole sea tells them apart"));
}

/* The height goes first, as it is the surest evidence, and the Jacobian last. */
static int turn_of(ob_field field)
{
    return field == OB_HEIGHT ? 0 : field == OB_JACOBIAN ? 2 : 1;
}

static ob_status judge_channels(diagnosis *job, ob_error *error)
{
    const dg_input *input = job->port->input;
    for (int c = 0; c < input->channel_count; c++)
        OB_TRY(compare_channel(job, c, error));
    for (int turn = 0; turn < 3; turn++)
        for (int c = 0; c < input->channel_count; c++)
            if (job->wrong >> c & 1 && turn_of(input->channels[c].content.field) == turn)
                OB_TRY(search_channel(job, c, error));
    for (int c = 0; c < input->channel_count; c++)
        if (job->wrong >> c & 1)
            OB_TRY(settle_channel(job, c, error));
    dg_name_faults(job->port, job->outcomes, job->result);
    /* Whatever was found for it, a channel that failed the comparison must never pass. */
    if (job->wrong && job->result->finding_count == 0)
        dg_report(job->result, OB_FAULT_UNEXPLAINED, job->wrong, NAN,
                  dg_format("the error is just over the tolerance"));
    state_limits(job);
    return OB_OK;
}

ob_status dg_explain(dg_port *port, dg_result *result, ob_error *error)
{
    const dg_input *input = port->input;
    const int height = input->stage == OB_PORT_FIELDS ? dg_height_channel(input) : -1;
    if (height >= 0)
        result->hs = 4 * dg_summarise(input->frames[0].planes[height], input->n).deviation /
                     input->port.scale;
    diagnosis job = {.port = port, .result = result};
    const ob_status status = judge_channels(&job, error);
    free(job.strong.views);
    return status;
}
