#include "diagnose/samples/variants.h"

#include "core/memory.h"
#include "diagnose/samples/confirm.h"
#include "reference/sea/reference.h"
#include "reference/sea/spectrum.h"

#include <stdlib.h>

/* A centre that lies on an edge falls to either side in fp32. */
#define ON_EDGE 1e-6

/* Ports give their last cascade an upper edge, or none. */
enum { EDGE_CHOICES = 4 };
static dg_band_edges edges_of(const dg_port *port, dg_edge_kind kind, int choice)
{
    const ob_sea_params *params = port->golden->params;
    dg_band_edges edges = {.kind = kind};
    ref_band(params, port->golden->cascade, &edges.k_low, &edges.k_high);
    edges.k_low *= choice & 1 ? 1 + ON_EDGE : 1 - ON_EDGE;
    edges.k_high *= !(choice & 2)                                   ? 1 + ON_EDGE
                    : port->golden->cascade == params->cascades - 1 ? INFINITY
                                                                    : 1 - ON_EDGE;
    return edges;
}

/* The squared error of the modes in `work` that lie astride an edge. */
static double edge_error(const dg_port *port, const dg_hypothesis *guess, int frame)
{
    const int n = port->input->n;
    const dg_band_edges band = edges_of(port, DG_EDGE_KEPT, 0);
    const double low = band.k_low / port->dk, high = band.k_high / port->dk;
    double sum = 0;
    for (int y = 0; y < n; y++)
        for (int x = 0; x < n; x++) {
            const dg_mode mode = dg_port_mode_at(port, x, y);
            const double radius = sqrt(mode.n * mode.n + mode.m * mode.m);
            if (radius > 0 && (fabs(radius - low + 0.4) < 0.5 || fabs(radius - high - 0.4) < 0.5))
                sum += dg_power(port->work[y * n + x] -
                                guess->gain * dg_port_mode(port, guess, frame, mode));
        }
    return sum;
}

ob_status dg_choose_edges(dg_port *port, int channel, const dg_hypothesis *guess, bool *changed,
                          ob_error *error)
{
    const int frame = port->input->frame_count - 1;
    *changed = false;
    if (port->input->stage == OB_PORT_H0 || port->golden->params->bands != OB_BANDS_SPLIT)
        return OB_OK;
    dg_port_undo(port, &guess->layout, channel, frame);
    OB_TRY(
        dg_analyse(port->undone, dg_square(port->input->n), port->space_axes, port->work, error));
    dg_band_edges best = port->edges;
    double least = edge_error(port, guess, frame);
    for (int i = EDGE_CHOICES; i < EDGE_CHOICES * DG_EDGE_KINDS; i++) {
        port->edges = edges_of(port, i / EDGE_CHOICES, i % EDGE_CHOICES);
        const double left = edge_error(port, guess, frame);
        if (left < (*changed ? 0.5 : 0.1) * least) {
            least = left;
            best = port->edges;
            *changed = true;
        }
    }
    port->edges = best;
    port->height_frame = -1;
    return OB_OK;
}

static double snap_gain(double gain, double slack, int n)
{
    const double known = dg_nearest_gain(gain, n).value;
    return fabs(gain / known - 1) < slack ? known : gain;
}

ob_status dg_try_formulas(dg_port *port, int channel, const dg_hypothesis *base,
                          dg_outcome *outcome, ob_error *error)
{
    dg_hypothesis guess = *base;
    const dg_content own = port->input->channels[channel].content;
    dg_outcome best = {.residual = INFINITY};
    /* Each round changes one choice of the best so far: the axis and the sign, which matter most,
     * the formula, the stencil, coth(kd) and the sign of the choppiness, and the formula again. */
    static const int choices[] = {4, DG_CROSS_ADDED, DG_STENCIL_COUNT, 4, DG_CROSS_ADDED};
    guess.source =
        (dg_source){own, .omits_coth = base->source.omits_coth, .formula = DG_OVER_ABS_STRETCH};
    for (int round = 0; round < OB_COUNT(choices); round++) {
        for (int i = 0; i < choices[round]; i++) {
            if (round == 0) {
                guess.gain = i & 1 ? -base->gain : base->gain;
                guess.source.content.field = i & 2 ? dg_across(own.field) : own.field;
            } else if (round == 2) {
                guess.source.stencil = i;
            } else if (round == 3) {
                guess.source.omits_coth =
                    (i & 1 && isfinite(port->golden->params->depth)) || port->input->port.no_coth;
                guess.source.reverses_chop = i & 2;
            } else {
                guess.source.formula = i;
            }
            OB_TRY(dg_confirm_exactly(port, channel, &guess, outcome, error));
            if (outcome->holds)
                return OB_OK;
            best =
                outcome->residual < 0.999 * best.residual || isinf(best.residual) ? *outcome : best;
        }
        guess = best.guess;
        if (!(best.residual < 0.9))
            break;
    }
    *outcome = best;
    return OB_OK;
}

ob_status dg_offer_near_miss(dg_port *port, int channel, dg_hypothesis guess, dg_outcome *best,
                             ob_error *error)
{
    const dg_shape shape = dg_square(port->input->n);
    dg_outcome trial;
    guess.gain = snap_gain(guess.gain, 3 * guess.misfit + 2e-3, shape.nx);
    if (!isnormal(guess.gain))
        return OB_OK;
    OB_TRY(dg_confirm_exactly(port, channel, &guess, &trial, error));
    const dg_summary left = dg_summarise(port->residual, shape);
    if (port->space_axes == DG_ALONG_BOTH && fabs(left.mean) > 4 * left.deviation &&
        port->size > 0 && dg_summarise(port->undone, shape).deviation > 0) {
        trial.offset = left.mean;
        trial.residual *= left.deviation / hypot(left.mean, left.deviation);
    }
    if (trial.residual < best->residual / 2)
        *best = trial;
    return OB_OK;
}

/* What is left of the first channel at its best gain, as a share of its variance. */
static ob_status unexplained_share(dg_port *port, double *share, ob_error *error)
{
    const dg_shape shape = dg_square(port->input->n);
    const double *data = port->input->frames[0].planes[0];
    double factors[2];
    port->height_frame = -1;
    OB_TRY(dg_port_expect(port, 0, 0, port->undone, error));
    dg_regress(data, port->undone, NULL, shape, factors);
    *share = 1 - pow(factors[0] * dg_summarise(port->undone, shape).deviation /
                         dg_summarise(data, shape).deviation,
                     2);
    return OB_OK;
}

static ob_status sample_centres(dg_port *port, int choice, double complex *h0, ob_error *error)
{
    const dg_golden *golden = port->golden;
    const int n = port->input->n;
    dg_grid grid = dg_port_grid(port, &(dg_hypothesis){0});
    grid.edges = edges_of(
        port, golden->params->bands == OB_BANDS_SPLIT ? DG_EDGE_DROPPED : DG_EDGE_KEPT, choice);
    ref_spectrum spectrum;
    OB_TRY(ref_spectrum_init(golden->params, &spectrum, error));
#pragma omp parallel for schedule(dynamic, 4096) num_threads(ob_host_cores()) if (n > DG_SMALL_N)
    for (int i = 0; i < n * n; i++) {
        const dg_mode mode = {i % n - n / 2, i / n - n / 2};
        const bool is_empty = dg_is_cut_off(&grid, mode) ||
                              (dg_on_nyquist(mode, grid.shape) && choice < EDGE_CHOICES);
        port->residual[i] = is_empty ? 0
                                     : ref_psi(&spectrum, mode.n * port->dk, mode.m * port->dk) *
                                           port->dk * port->dk;
    }
    ref_amplitudes(golden->params, golden->cascade, port->residual, h0);
    return OB_OK;
}

ob_status dg_find_centre_sampled(dg_port *port, double complex **h0, ob_error *error)
{
    const dg_golden *ours = port->golden;
    double own_share, least = INFINITY;
    *h0 = NULL;
    OB_TRY(unexplained_share(port, &own_share, error));
    if (!(own_share > 1e-9 && own_share < 0.5) || ours->params->waves != OB_WAVES_FFT)
        return OB_OK;
    OB_TRY(OB_ALLOCATE(*h0, (size_t)port->input->n * port->input->n, error));
    const dg_golden sampled = {ours->params, ours->cascade, *h0};
    ob_status status = OB_OK;
    int best = 0;
    port->golden = &sampled;
    /* The second half of the choices keeps the Nyquist lines. */
    for (int choice = 0;
         choice < 2 * EDGE_CHOICES && status == OB_OK && (choice < 2 || least < own_share);
         choice++) {
        double share = NAN;
        status = sample_centres(port, choice, *h0, error);
        if (status == OB_OK)
            status = unexplained_share(port, &share, error);
        best = share < 0.9 * least - 1e-14 ? choice : best;
        least = best == choice ? share : least;
    }
    const bool suits = status == OB_OK && least < own_share / 10;
    if (suits)
        status = sample_centres(port, best, *h0, error);
    port->golden = ours;
    port->height_frame = -1;
    if (!suits) {
        free(*h0);
        *h0 = NULL;
    }
    return status;
}
