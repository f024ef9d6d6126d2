#include "diagnose/samples/confirm.h"

#include "diagnose/result.h"
#include "diagnose/samples/comparison.h"

/* A Jacobian's gain is on the waves, or on the finished J, or on J - 1; the last two may have a
 * choppiness of either sign inside. Its checkerboard is on the finished J, but in the last form. */
enum { INSIDE, OUTSIDE, OUTSIDE_CHOP, DEPARTURE, DEPARTURE_CHOP, CHECKER_INSIDE, FORM_COUNT };

typedef struct {
    const dg_strong *strong;
    const dg_view *view;
    const dg_outcome *earlier;
    int kind;   /* of form */
    int parity; /* of a Jacobian's checkerboard: 1 or -1 */
} context;

static dg_form form_of(const dg_comparison *pair, int kind, double gain, int parity)
{
    if (pair->field != OB_JACOBIAN)
        return (dg_form){.linear = gain};
    if (kind == CHECKER_INSIDE)
        return (dg_form){parity, gain, parity * gain * gain, true};
    const double factors[][3] = {
        [INSIDE] = {1, gain, gain * gain},     [OUTSIDE] = {gain, gain, gain},
        [OUTSIDE_CHOP] = {-gain, gain, -gain}, [DEPARTURE] = {1, gain, gain},
        [DEPARTURE_CHOP] = {1, gain, -gain},
    };
    const double *chosen = factors[kind];
    return (dg_form){parity * chosen[0], parity * chosen[1], parity * chosen[2], false};
}

ob_status dg_confirm_exactly(dg_port *port, int channel, const dg_hypothesis *guess,
                             dg_outcome *outcome, ob_error *error)
{
    *outcome = (dg_outcome){.holds = true, .guess = *guess};
    for (int frame = 0; frame < port->input->frame_count; frame++) {
        dg_comparison pair;
        OB_TRY(dg_comparison_start(port, channel, guess, frame, &pair, error));
        const double allowed = dg_comparison_allowance(&pair, guess->gain, false);
        outcome->form = form_of(&pair, INSIDE, guess->gain, 1);
        outcome->holds &= dg_comparison_holds(&pair, outcome->form, allowed);
        dg_comparison_record(&pair, guess->gain, allowed, outcome);
    }
    return OB_OK;
}

static double regress(const dg_comparison *pair)
{
    const dg_port *port = pair->port;
    double factors[2];
    dg_regress(port->undone, port->linear, pair->field == OB_JACOBIAN ? port->quadratic : NULL,
               dg_square(port->input->n), factors);
    return factors[0];
}

/* A wide allowance would also pass noise, so the strong modes must be wrong in phase alone. A
 * Jacobian's are not linear, and need another channel's word. */
static bool may_slip(const context *c, const dg_comparison *pair, const dg_outcome *outcome)
{
    if (pair->field == OB_JACOBIAN)
        return c->earlier->slips;
    dg_hypothesis guess = outcome->guess;
    const double rounding = pair->rounding / (fabs(guess.gain) * pair->port->size);
    return dg_strong_slip_phases(c->strong, c->view, &guess, false) <=
           DG_ARITHMETIC + rounding + 4 * sqrt(pair->holes);
}

static bool frame_holds(const context *c, const dg_comparison *pair, dg_outcome *outcome)
{
    const double gain = outcome->guess.gain;
    const bool is_late =
        dg_comparison_allowance(pair, gain, true) > dg_comparison_allowance(pair, gain, false);
    for (int slips = outcome->slips; slips <= (is_late || outcome->slips); slips++) {
        dg_outcome trial = *outcome;
        if (slips && !outcome->slips && !may_slip(c, pair, outcome))
            return false;
        trial.slips = slips;
        const double allowed = dg_comparison_allowance(pair, gain, slips);
        const dg_form form = form_of(pair, c->kind, gain, c->parity);
        trial.form = form;
        if (dg_comparison_holds_with_help(pair, form, allowed, &trial)) {
            dg_comparison_record(pair, gain, allowed, &trial);
            *outcome = trial;
            return true;
        }
    }
    return false;
}

/* Well-known gains go first. Returns how many there are to try. */
enum { MAX_GAINS = 5 };
static int list_gains(const context *c, const dg_comparison *pair, const dg_hypothesis *guess,
                      double gains[MAX_GAINS])
{
    const bool is_jacobian = pair->field == OB_JACOBIAN;
    const bool is_clipped = pair->channel->clipped[0] + pair->channel->clipped[1] > 0;
    const double fitted = is_jacobian || is_clipped ? regress(pair) : guess->gain;
    dg_hypothesis slipped = *guess;
    if (!is_jacobian && guess->misfit > DG_ARITHMETIC)
        dg_strong_slip_phases(c->strong, c->view, &slipped, true);
    const double offers[MAX_GAINS] = {dg_nearest_gain(fitted, pair->port->input->n).value,
                                      copysign(c->earlier->guess.gain, fitted), fitted,
                                      slipped.gain, is_jacobian ? fitted : regress(pair)};
    int count = 0;
    /* Slipped phases shrink a fitted gain. */
    if (is_jacobian && c->earlier->slips)
        gains[count++] = offers[1];
    for (int i = 0; i < MAX_GAINS; i++) {
        bool is_new = fabs(offers[i] / fitted - 1) < 0.01 + guess->misfit;
        for (int k = 0; k < count; k++)
            is_new &= fabs(offers[i] / gains[k] - 1) > 1e-7;
        if (is_new && count < MAX_GAINS && !(is_jacobian && i == 3))
            gains[count++] = offers[i];
    }
    return count;
}

/* The first frame settles the gain and its form, which the others must keep. */
static bool first_frame_holds(context *c, const dg_comparison *pair, dg_outcome *outcome)
{
    const dg_hypothesis guess = outcome->guess;
    const bool is_jacobian = pair->field == OB_JACOBIAN;
    const int forms = is_jacobian ? FORM_COUNT - !guess.layout.checker : 1;
    const int parities = is_jacobian && guess.layout.checker ? 2 : 1;
    double gains[MAX_GAINS] = {1};
    const int count = pair->port->size > 0 ? list_gains(c, pair, &guess, gains) : 1;
    for (int i = 0; i < count * forms * parities; i++) {
        c->kind = i / parities % forms;
        c->parity = i % parities ? -1 : 1;
        outcome->checker_is_inside = c->kind == CHECKER_INSIDE;
        outcome->guess.gain =
            (outcome->checker_is_inside ? 1 : c->parity) * gains[i / parities / forms];
        outcome->gain_is_outside = c->kind == OUTSIDE || c->kind == DEPARTURE;
        dg_outcome trial = *outcome;
        /* With the wrong parity an offset would stand in for the sign of the 1. */
        if (frame_holds(c, pair, &trial) &&
            !(parities == 2 && fabs(fabs(trial.offset) - 2) < 0.5)) {
            *outcome = trial;
            return true;
        }
    }
    return false;
}

ob_status dg_confirm(const dg_strong *strong, const dg_view *view, int channel,
                     const dg_hypothesis *guess, const dg_outcome *earlier, dg_outcome *outcome,
                     ob_error *error)
{
    *outcome = (dg_outcome){.holds = true, .guess = *guess};
    context c = {strong, view, earlier, INSIDE, 1};
    for (int frame = 0; outcome->holds && frame < strong->port->input->frame_count; frame++) {
        dg_comparison pair;
        OB_TRY(dg_comparison_start(strong->port, channel, guess, frame, &pair, error));
        outcome->holds =
            frame == 0 ? first_frame_holds(&c, &pair, outcome) : frame_holds(&c, &pair, outcome);
    }
    return OB_OK;
}
