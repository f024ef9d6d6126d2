#include "diagnose/samples/explain.h"

#include "diagnose/samples/comparison.h"
#include "diagnose/samples/naming.h"
#include "diagnose/samples/search.h"
#include "diagnose/samples/unexplained.h"
#include "diagnose/samples/variants.h"
#include "reference/sea/reference.h"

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
    unsigned clipped;
} diagnosis;

static ob_status compare_channel(diagnosis *job, int channel, ob_error *error)
{
    const dg_channel *named = &job->port->input->channels[channel];
    dg_result *result = job->result;
    dg_outcome *outcome = &job->outcomes[channel];
    if (!dg_screen_channel(job->port->input, channel, result) || named->content.kind == DG_FOAM)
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
    if (!outcome->holds && dg_name_clipping(job->port->input, channel, result) > 0)
        job->clipped |= 1U << channel;
    if (is_hidden)
        dg_remark(
            &result->undecidable,
            dg_format("%s: the expected field is zero, or is lost in the rounding of %s",
                      named->name,
                      named->step > 0 ? "its integers" : ob_sample_type_names[named->format]));
    return OB_OK;
}

static ob_status search_channel(diagnosis *job, int channel, ob_error *error)
{
    if (!job->strong.views)
        OB_TRY(dg_strong_start(&job->strong, job->port, error));
    job->faults_then[channel] = job->evidence.faults;
    return dg_search(&job->strong, channel, &job->evidence, &job->outcomes[channel], error);
}

/* A fault that is already named, and spoils a channel in a way that no hypothesis follows. */
static bool is_accounted_for(const diagnosis *job, int channel)
{
    dg_result *result = job->result;
    const dg_content content = job->port->input->channels[channel].content;
    bool are_mixed = false;
    for (int c = 0; c < job->port->input->channel_count; c++)
        are_mixed |= job->outcomes[c].holds && job->outcomes[c].guess.source.partner_sign;
    if (!(job->clipped >> channel & 1) &&
        !(are_mixed && (content.field == OB_JACOBIAN || content.kind == DG_NORMAL)))
        return false;
    if (!(job->clipped >> channel & 1))
        result->channels[channel].verdict = DG_UNDECIDED;
    result->is_doubtful = true;
    dg_remark(&result->undecidable,
              dg_format("whether %s has further faults: it is %s",
                        job->port->input->channels[channel].name,
                        job->clipped >> channel & 1 ? "clipped" : "formed from fields that mix"));
    return true;
}

/* A later channel may have shown the fault that an earlier one hid. */
static ob_status settle_channel(diagnosis *job, int channel, ob_error *error)
{
    dg_outcome *outcome = &job->outcomes[channel];
    if ((!outcome->holds || outcome->is_approximate) &&
        job->faults_then[channel] != job->evidence.faults)
        OB_TRY(search_channel(job, channel, error));
    if ((!outcome->holds || outcome->is_approximate) &&
        !(outcome->holds && job->clipped >> channel & 1) && is_accounted_for(job, channel)) {
        outcome->holds = false;
        return OB_OK;
    }
    if (!outcome->holds)
        return dg_report_unexplained(job->port, channel, &job->plain[channel], &outcome->guess,
                                     dg_height_outcome(job->port, job->outcomes), job->result,
                                     error);
    job->result->channels[channel].residual = outcome->residual;
    job->result->channels[channel].tolerance = outcome->tolerance;
    /* A field that has its transform to itself is only halved by a missing second term. */
    for (const dg_outcome *other = job->outcomes; other < job->outcomes + OB_MAX_CHANNELS; other++)
        if (other->holds && other->guess.motion.mirror == DG_MIRROR_MISSING &&
            outcome->guess.motion.mirror == DG_MIRROR_RIGHT &&
            fabs(fabs(outcome->guess.gain / other->guess.gain) - 0.5) < 1e-3) {
            outcome->guess.motion.mirror = DG_MIRROR_MISSING;
            outcome->guess.gain *= 2;
        }
    return outcome->is_approximate
               ? dg_report_remainder(job->port, channel, outcome, job->result, error)
               : OB_OK;
}

/* Whether a channel differs from ours only by a noted choice or a harmless remainder. */
static bool is_excused(const diagnosis *job, int channel)
{
    const dg_outcome *outcome = &job->outcomes[channel];
    const dg_source *source = &outcome->guess.source;
    return outcome->holds && (outcome->is_approximate || source->formula != DG_PLAIN ||
                              source->omits_coth != job->port->input->port.no_coth ||
                              job->port->edges.kind != DG_EDGE_KEPT);
}

static void note_edges(const dg_port *port, dg_result *result)
{
    const int n = port->input->n;
    dg_grid grid = dg_port_grid(port, &(dg_hypothesis){0});
    grid.edges.k_low *= 1 - 1e-5;
    grid.edges.k_high *= 1 + 1e-5;
    int cells = 0;
    for (int i = 0; i < n * n; i++)
        cells += port->golden->h0[i] != 0 &&
                 dg_is_cut_off(&grid, (dg_mode){i % n - n / 2, i / n - n / 2});
    dg_remark(&result->notes,
              dg_format("the port %s outside its band, and our h0 fills %d cells whose centres lie "
                        "outside; with its own h0 they would be empty",
                        port->edges.kind == DG_EDGE_DROPPED ? "drops the waves" : "zeroes omega",
                        cells));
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

/* The height goes first, as it is the surest evidence, and what is not linear last. */
static int turn_of(dg_content content)
{
    return content.field == OB_JACOBIAN || content.kind != DG_FIELD ? 2
                                                                    : content.field != OB_HEIGHT;
}

static ob_status describe_foam(diagnosis *job, int channel, ob_error *error)
{
    dg_port *port = job->port;
    dg_hypothesis guess = job->evidence.first.guess;
    guess.source = (dg_source){.content.field = OB_JACOBIAN};
    OB_TRY(dg_port_render(port, &guess, 0, error));
    dg_port_undo(port, &guess.layout, channel, 0);
    dg_describe_foam(port->input, channel, port->undone, port->linear, job->result);
    return OB_OK;
}

static ob_status fill_planes(diagnosis *job, int channel, ob_error *error)
{
    dg_port *port = job->port;
    const dg_channel_planes *planes = &job->result->planes[channel];
    const dg_outcome *outcome =
        job->outcomes[channel].holds ? &job->outcomes[channel] : &job->plain[channel];
    const int frame = port->input->frame_count - 1;

    dg_comparison pair;
    OB_TRY(dg_port_expect(port, channel, frame, planes->expected, error));
    OB_TRY(dg_comparison_start(port, channel, &outcome->guess, frame, &pair, error));
    dg_comparison_holds(&pair, outcome->form, 0);
    for (int i = 0; i < port->input->n * port->input->n; i++)
        planes->remainder[i] = port->residual[i] - outcome->offset;
    return OB_OK;
}

static ob_status judge_channels(diagnosis *job, ob_error *error)
{
    const dg_input *input = job->port->input;
    for (int c = 0; c < input->channel_count; c++)
        OB_TRY(compare_channel(job, c, error));
    job->port->skips_clipped = job->clipped;
    for (int turn = 0; turn < 3; turn++)
        for (int c = 0; c < input->channel_count; c++)
            if (job->wrong >> c & 1 && turn_of(input->channels[c].content) == turn)
                OB_TRY(search_channel(job, c, error));
    unsigned unexcused = 0;
    for (int c = 0; c < input->channel_count; c++) {
        if (job->wrong >> c & 1)
            OB_TRY(settle_channel(job, c, error));
        unexcused |= is_excused(job, c) ? 0 : job->wrong & 1U << c;
        if (input->channels[c].content.kind == DG_FOAM)
            OB_TRY(describe_foam(job, c, error));
        else if (job->result->planes[c].expected && job->plain[c].guess.gain != 0)
            OB_TRY(fill_planes(job, c, error));
    }
    dg_name_faults(job->port, job->outcomes, job->result);
    if (job->port->edges.kind != DG_EDGE_KEPT)
        note_edges(job->port, job->result);
    /* Whatever was found for it, a channel that failed the comparison must never pass. */
    for (int i = 0; i < job->result->finding_count; i++)
        unexcused &= ~job->result->findings[i].channels;
    if (unexcused && job->result->finding_count == 0)
        dg_report(job->result, OB_FAULT_UNEXPLAINED, unexcused, NAN,
                  dg_format("the error is just over the tolerance"));
    state_limits(job);
    return OB_OK;
}

/* A port that is declared transposed may have exchanged its horizontal fields too, and so be a
 * sound sea as it stands. The first such channel decides for all. */
static ob_status follow_transposition(dg_port *port, dg_input *input, dg_result *result,
                                      ob_error *error)
{
    int c = 0;
    while (c < input->channel_count &&
           dg_across(input->channels[c].content.field) == input->channels[c].content.field)
        c++;
    if (!input->port.transpose || c == input->channel_count)
        return OB_OK;
    double likeness[2];
    for (int crossed = 0; crossed < 2; crossed++) {
        dg_hypothesis guess = dg_port_right(port, c);
        double factors[2];
        guess.source.content.field =
            crossed ? dg_across(guess.source.content.field) : guess.source.content.field;
        OB_TRY(dg_port_render(port, &guess, 0, error));
        dg_regress(input->frames[0].planes[c], port->linear, NULL, dg_square(input->n), factors);
        likeness[crossed] = fabs(factors[0]) * port->size;
    }
    if (!(likeness[1] > 1.01 * likeness[0]))
        return OB_OK;
    for (c = 0; c < input->channel_count; c++)
        input->channels[c].content.field = dg_across(input->channels[c].content.field);
    dg_note_crossed_axes(result);
    return OB_OK;
}

static void measure_sea(const dg_input *input, const dg_golden *golden, dg_result *result)
{
    const int height = input->stage == OB_PORT_FIELDS ? dg_height_channel(input) : -1;
    if (height >= 0)
        result->hs = 4 *
                     dg_summarise(input->frames[0].planes[height], dg_square(input->n)).deviation /
                     input->port.scale;
    ref_band(golden->params, golden->cascade, &result->k_low, &result->k_high);
    result->samples_per_wave =
        2 * M_PI * input->n / golden->params->tiles[golden->cascade] / result->k_high;
}

ob_status dg_diagnose_golden(const dg_input *input, const dg_golden *golden, dg_result *result,
                             ob_error *error)
{
    dg_input named = *input;
    dg_golden source = *golden;
    dg_port port;
    double complex *centre_sampled = NULL;
    diagnosis job = {.port = &port, .result = result};
    measure_sea(input, golden, result);
    ob_status status = dg_port_start(&port, &source, &named, error);
    if (status == OB_OK)
        status = follow_transposition(&port, &named, result, error);
    if (status == OB_OK)
        status = dg_find_centre_sampled(&port, &centre_sampled, error);
    if (status == OB_OK && centre_sampled) {
        dg_remark(&result->notes,
                  dg_format("the port samples the spectrum at the cells' centres, where our h0 has "
                            "its mean over each cell, and is compared with that"));
        source.h0 = centre_sampled;
        dg_port_release(&port);
        status = dg_port_start(&port, &source, &named, error);
    }
    if (status == OB_OK)
        status = judge_channels(&job, error);
    free(job.strong.views);
    free(centre_sampled);
    dg_port_release(&port);
    return status;
}
