#include "diagnose/samples/search.h"

#include "core/memory.h"
#include "diagnose/samples/naming.h"
#include "diagnose/samples/variants.h"

enum { MAX_CANDIDATES = 32, MAX_CONFIRMED = 5 };

#define HOPELESS 0.6 /* a misfit */
#define NEARLY 1e-3
#define NEAR_MISS 0.1 /* the most residual that leaves a diagnosis standing */

typedef struct {
    dg_hypothesis guess;
    const dg_view *view;
    int cost;
} candidate;

typedef struct {
    dg_strong *strong;
    int channel;
    const dg_evidence *evidence;
    dg_hypothesis nearest;
    dg_hypothesis simplest; /* of those that come about as near */
    dg_hypothesis combined; /* the best formula for a slope, if it has a gain */
    bool tried_plain;       /* the right port has been put to the samples */
    double best;            /* the least misfit of this round */
    int count;
    candidate candidates[MAX_CANDIDATES]; /* the cheapest first */
} search;

/* Rounding leaves misfits of this order, so no hypothesis is the worse for one. In a spectrum a
 * hole may take a strong mode away. */
static double good_enough(const search *s)
{
    const dg_port *port = s->strong->port;
    const dg_channel *channel = &port->input->channels[s->channel];
    if (channel->holes > 0 && port->space_axes != DG_ALONG_BOTH)
        return HOPELESS;
    return fmin(HOPELESS, 2 * s->best + (channel->format == OB_FORMAT_FP16 || channel->step > 0
                                             ? 3e-4
                                             : DG_ARITHMETIC));
}

static bool is_same_layout(const dg_layout *a, const dg_layout *b)
{
    return a->shift[0] == b->shift[0] && a->shift[1] == b->shift[1] && a->flip[0] == b->flip[0] &&
           a->flip[1] == b->flip[1] && a->checker == b->checker && a->transposed == b->transposed;
}

/* A layout unlike the other channels' costs most, then a new fault; dropping one that the other
 * channels have costs a little. */
static int cost_of(const search *s, const dg_hypothesis *guess)
{
    const unsigned known = s->evidence->faults;
    const unsigned faults = dg_faults_of(s->strong->port, s->channel, guess);
    const dg_outcome *first = &s->evidence->first;
    const bool is_odd = first->holds && !is_same_layout(&first->guess.layout, &guess->layout);
    return 9 * is_odd + 8 * __builtin_popcount(faults & ~known) +
           __builtin_popcount(known & ~faults) + (guess->source.partner_sign != 0) +
           (guess->source.omits_coth != s->evidence->last.guess.source.omits_coth);
}

static bool is_before(const candidate *a, const candidate *b)
{
    return a->cost != b->cost ? a->cost < b->cost : a->guess.misfit < b->guess.misfit / 2;
}

static void consider(search *s, const dg_hypothesis *guess, const dg_view *view)
{
    if (guess->misfit < s->nearest.misfit / 1.01)
        s->nearest = *guess;
    s->best = fmin(s->best, guess->misfit);
    int kept = 0;
    for (int i = 0; i < s->count; i++)
        if (s->candidates[i].guess.misfit <= good_enough(s))
            s->candidates[kept++] = s->candidates[i];
    s->count = kept;
    const candidate offer = {*guess, view, cost_of(s, guess)};
    const bool is_full = s->count == MAX_CANDIDATES;
    if (guess->misfit > good_enough(s) ||
        (is_full && !is_before(&offer, &s->candidates[MAX_CANDIDATES - 1])))
        return;
    int place = is_full ? MAX_CANDIDATES - 1 : s->count++;
    for (; place > 0 && is_before(&offer, &s->candidates[place - 1]); place--)
        s->candidates[place] = s->candidates[place - 1];
    s->candidates[place] = offer;
}

static void try_views(search *s, dg_motion motion, dg_source source)
{
    dg_hypothesis guess = {.motion = motion, .source = source};
    dg_amplitudes expected;
    dg_strong_expect(s->strong, &guess, &expected);
    for (int v = 0; v < s->strong->view_count; v++) {
        const dg_view *view = &s->strong->views[v];
        if (dg_strong_size_misfit(s->strong, view, &expected) > good_enough(s))
            continue;
        guess.layout = s->evidence->last.guess.layout;
        dg_strong_fit(s->strong, view, &expected, &guess);
        consider(s, &guess, view);
    }
}

/* Many ports leave coth(kd) out of the displacement. */
static void try_layouts(search *s, dg_motion motion, dg_source source)
{
    const dg_port *port = s->strong->port;
    const bool has_coth = isfinite(port->golden->params->depth) && !motion.depth_in_chop &&
                          (dg_is_choppy(source.content.field) ||
                           (source.partner_sign && dg_is_choppy(source.partner)));
    source.omits_coth = port->input->port.no_coth;
    try_views(s, motion, source);
    source.omits_coth = true;
    if (has_coth && !port->input->port.no_coth)
        try_views(s, motion, source);
}

/* Once H is not Hermitian, a field has a part of the one that shares its transform. */
static void try_partners(search *s, dg_motion motion, dg_content content)
{
    const bool may_share =
        s->strong->port->input->stage == OB_PORT_FIELDS && content.field != OB_JACOBIAN;
    for (int i = 0; may_share && i < 2 * OB_LINEAR_FIELD_COUNT; i++)
        if (i / 2 != (int)content.field)
            try_layouts(s, motion,
                        (dg_source){content, .partner_sign = i % 2 ? -1 : 1, .partner = i / 2});
}

static void try_variants(search *s, dg_motion motion, dg_content content)
{
    for (int stencil = DG_CENTRAL; dg_is_derivative(content.field) && stencil < DG_STENCIL_COUNT;
         stencil++)
        try_layouts(s, motion, (dg_source){.content = content, .stencil = stencil});
    if (!dg_is_hermitian(&motion))
        try_partners(s, motion, content);
}

/* Besides the right mirror, the commonest wrong one, or what the other channels have. */
static void try_law(search *s, dg_motion law, bool with_variants)
{
    const dg_input *input = s->strong->port->input;
    const dg_content own = input->channels[s->channel].content;
    const dg_motion *known = &s->evidence->last.guess.motion;
    const dg_mirror wrong = dg_is_hermitian(known) ? DG_MIRROR_OFF_BY_ONE : known->mirror;
    for (int i = 0; i < 4; i++) {
        const dg_motion motion = {.law = law.law,
                                  .value = law.value,
                                  .lag = law.lag,
                                  .depth_in_chop = law.depth_in_chop,
                                  .reversed = i & 1,
                                  .mirror = i & 2 ? wrong : DG_MIRROR_RIGHT,
                                  .bin_offset = i & 2 ? known->bin_offset : 0};
        if (with_variants) {
            try_variants(s, motion, own);
            continue;
        }
        try_layouts(s, motion, (dg_source){.content = own});
        dg_content other;
        for (int k = 0; dg_stage_content(input->stage, k, &other); k++)
            if (!dg_content_equal(other, own))
                try_layouts(s, motion, (dg_source){.content = other});
    }
}

/* The other wrong mirrors, and every mirror with k half a bin off. */
static void try_asymmetries(search *s)
{
    const dg_content own = s->strong->port->input->channels[s->channel].content;
    for (int i = 0; i < 2 * 3 * DG_MIRROR_KINDS; i++) {
        const dg_motion motion = {
            .reversed = i % 2, .bin_offset = (double[]){0, 0.5, -0.5}[i / 2 % 3], .mirror = i / 6};
        if (motion.bin_offset == 0 && motion.mirror <= DG_MIRROR_OFF_BY_ONE)
            continue;
        try_layouts(s, motion, (dg_source){.content = own});
        if (motion.bin_offset == 0 || motion.mirror <= DG_MIRROR_OFF_BY_ONE)
            try_partners(s, motion, own);
    }
}

/* Whether a law's value may be slightly off. A gain or an offset may only be making up for that. */
static bool needs_polish(const search *s, const dg_hypothesis *guess, const dg_outcome *outcome)
{
    const dg_evidence *evidence = s->evidence;
    const dg_motion *motion = &guess->motion;
    if (evidence->has_unexplained || (motion->lag == 0 && !isnormal(motion->value)))
        return false;
    if (dg_same_law(motion, &evidence->first.guess.motion) ||
        dg_same_law(motion, &evidence->last.guess.motion))
        return !outcome->holds && guess->misfit <= NEARLY;
    const double gain = fabs(outcome->guess.gain);
    const bool is_usual = gain == dg_nearest_gain(gain, s->strong->port->input->n).value ||
                          gain == fabs(evidence->last.guess.gain);
    return !outcome->holds || outcome->offset != 0 || outcome->leaks || !is_usual;
}

static ob_status confirm(search *s, candidate *next, bool is_first, dg_outcome *outcome,
                         ob_error *error)
{
    const dg_evidence *evidence = s->evidence;
    s->tried_plain |= dg_faults_of(s->strong->port, s->channel, &next->guess) == 0;
    OB_TRY(dg_confirm(s->strong, next->view, s->channel, &next->guess, &evidence->last, outcome,
                      error));
    bool has_new_edges = false;
    if (is_first && !outcome->holds)
        OB_TRY(dg_choose_edges(s->strong->port, s->channel, &next->guess, &has_new_edges, error));
    if (has_new_edges)
        OB_TRY(dg_confirm(s->strong, next->view, s->channel, &next->guess, &evidence->last, outcome,
                          error));
    const bool is_jacobian = next->guess.source.content.field == OB_JACOBIAN;
    for (int i = DG_CROSS_ADDED; is_first && is_jacobian && i < DG_FORMULA_COUNT &&
                                 (!outcome->holds || outcome->offset != 0);
         i++) {
        dg_hypothesis guess = next->guess;
        dg_outcome trial;
        guess.source.formula = i;
        OB_TRY(
            dg_confirm(s->strong, next->view, s->channel, &guess, &evidence->last, &trial, error));
        *outcome = trial.holds && (!outcome->holds || trial.offset == 0) ? trial : *outcome;
    }
    if (!is_first || !needs_polish(s, &next->guess, outcome))
        return OB_OK;
    OB_TRY(dg_polish_law(s->strong, s->channel, &next->guess, error));
    dg_outcome polished;
    OB_TRY(dg_confirm(s->strong, next->view, s->channel, &next->guess, &evidence->last, &polished,
                      error));
    *outcome = polished.holds ? polished : *outcome;
    return OB_OK;
}

/* Only candidates below the misfit `bar` are worth their cost. */
static ob_status end_round(search *s, double bar, dg_outcome *outcome, ob_error *error)
{
    for (int i = 0; i < s->count && i < MAX_CONFIRMED && !outcome->holds; i++)
        if (s->candidates[i].guess.misfit < bar)
            OB_TRY(confirm(s, &s->candidates[i], i == 0, outcome, error));
    if (s->count > 0 && s->candidates->guess.misfit < s->simplest.misfit / 3)
        s->simplest = s->candidates->guess;
    s->count = 0;
    s->best = s->nearest.misfit;
    return OB_OK;
}

static void try_known_laws(search *s, bool with_variants)
{
    const dg_motion first = s->evidence->first.guess.motion, last = s->evidence->last.guess.motion;
    if (!dg_keeps_time(&first))
        try_law(s, first, with_variants);
    if (first.law == DG_LAW_DEPTH)
        try_law(s,
                (dg_motion){
                    .law = first.law, .value = first.value, .depth_in_chop = !first.depth_in_chop},
                with_variants);
    if (!dg_keeps_time(&last) && !dg_same_law(&first, &last))
        try_law(s, last, with_variants);
    try_law(s, (dg_motion){0}, with_variants);
}

/* The channel may be like the first in all but its time. */
static ob_status try_stale(search *s, dg_outcome *outcome, ob_error *error)
{
    candidate stale = {.guess = s->evidence->first.guess};
    stale.guess.source = dg_port_right(s->strong->port, s->channel).source;
    stale.view = dg_strong_find_lag(s->strong, &stale.guess);
    const bool is_better = stale.view && stale.guess.misfit < s->best;
    return is_better ? confirm(s, &stale, true, outcome, error) : OB_OK;
}

/* The channel's own field, with the motion, layout and gain of another channel. */
static dg_hypothesis borrow(const search *s, const dg_outcome *other)
{
    dg_hypothesis guess = dg_port_right(s->strong->port, s->channel);
    if (!other->holds)
        return guess;
    guess.motion = other->guess.motion;
    guess.layout = other->guess.layout;
    guess.gain = other->guess.gain;
    guess.source.omits_coth |= s->evidence->last.guess.source.omits_coth;
    return guess;
}

/* Without a channel before it, the strong modes give the layout, and roughly the gain. */
static ob_status try_formulas(search *s, dg_outcome *outcome, ob_error *error)
{
    dg_port *port = s->strong->port;
    dg_hypothesis base = borrow(s, &s->evidence->first);
    OB_TRY(dg_try_formulas(port, s->channel, &base, outcome, error));
    if (!outcome->holds && !s->evidence->first.holds && s->simplest.misfit < HOPELESS) {
        base = s->simplest;
        base.gain = dg_nearest_gain(base.gain, port->input->n).value;
        OB_TRY(dg_try_formulas(port, s->channel, &base, outcome, error));
    }
    s->combined = outcome->guess;
    return OB_OK;
}

/* The rounds go from the cheap and likely to the dear. Once a channel is unexplained the verdict
 * stands, and a later round must show its worth on the strong modes. */
static ob_status run_rounds(search *s, dg_outcome *outcome, ob_error *error)
{
    const dg_input *input = s->strong->port->input;
    try_known_laws(s, false);
    OB_TRY(end_round(s, INFINITY, outcome, error));
    if (!outcome->holds && dg_is_slope(input->channels[s->channel].content))
        OB_TRY(try_formulas(s, outcome, error));
    if (!outcome->holds && input->stage == OB_PORT_FIELDS) {
        const double bar = s->evidence->has_unexplained ? s->best / 2 : INFINITY;
        try_known_laws(s, true);
        OB_TRY(end_round(s, bar, outcome, error));
    }
    /* The strong modes say nothing of a field that is zero, nor of phases that are lost. */
    candidate plain = {dg_port_right(s->strong->port, s->channel), s->strong->views, 0};
    if (!outcome->holds && !s->tried_plain)
        OB_TRY(confirm(s, &plain, false, outcome, error));
    if (!outcome->holds && s->evidence->first.holds && input->stage == OB_PORT_FIELDS)
        OB_TRY(try_stale(s, outcome, error));
    if (!outcome->holds && input->stage != OB_PORT_H0) {
        const double bar = s->best / 2;
        try_asymmetries(s);
        OB_TRY(end_round(s, bar, outcome, error));
    }
    if (outcome->holds)
        return OB_OK;
    dg_motion laws[DG_MAX_LAWS];
    const int count = dg_strong_find_laws(s->strong, laws);
    const double bar = 0.8 * s->best;
    for (int i = 0; i < count; i++)
        try_law(s, laws[i], false);
    return end_round(s, bar, outcome, error);
}

/* Nothing holds for every sample. What leaves little is still the diagnosis. */
static ob_status find_near_miss(search *s, dg_outcome *outcome, ob_error *error)
{
    dg_port *port = s->strong->port;
    dg_hypothesis offers[] = {dg_port_right(port, s->channel), borrow(s, &s->evidence->first),
                              borrow(s, &s->evidence->last), s->simplest, s->combined};
    dg_outcome best = {.residual = INFINITY};
    double plain = INFINITY;
    for (int i = 0; i < OB_COUNT(offers); i++) {
        OB_TRY(dg_offer_near_miss(port, s->channel, offers[i], &best, error));
        plain = i == 0 ? best.residual : plain;
    }
    dg_hypothesis wrong = best.guess;
    for (int i = DG_CROSS_ADDED; wrong.source.content.field == OB_JACOBIAN && i < DG_FORMULA_COUNT;
         i++) {
        wrong.source.formula = i;
        OB_TRY(dg_offer_near_miss(port, s->channel, wrong, &best, error));
    }
    const bool is_named = dg_faults_of(port, s->channel, &best.guess) & ~s->evidence->faults;
    *outcome = best;
    outcome->is_approximate = outcome->holds =
        best.residual < NEAR_MISS && (!is_named || best.residual < plain / 5);
    return OB_OK;
}

ob_status dg_search(dg_strong *strong, int channel, dg_evidence *evidence, dg_outcome *outcome,
                    ob_error *error)
{
    search s = {
        strong,          channel, evidence, .nearest.misfit = INFINITY, .simplest.misfit = INFINITY,
        .best = INFINITY};
    outcome->holds = false;
    OB_TRY(dg_strong_look(strong, channel, error));
    const dg_content own = strong->port->input->channels[channel].content;
    if (own.kind == DG_NORMAL)
        OB_TRY(try_formulas(&s, outcome, error));
    if (!outcome->holds && !(own.kind == DG_NORMAL && own.field == OB_HEIGHT))
        OB_TRY(run_rounds(&s, outcome, error));
    if (!outcome->holds) {
        evidence->has_unexplained = true;
        OB_TRY(find_near_miss(&s, outcome, error));
    }
    if (!outcome->holds) {
        outcome->guess = s.nearest;
        return OB_OK;
    }
    evidence->first = evidence->first.holds ? evidence->first : *outcome;
    evidence->last = *outcome;
    evidence->faults |= dg_faults_of(strong->port, channel, &outcome->guess);
    return OB_OK;
}
