/* The search for the law by which a port's phases really advance. */
#include "core/memory.h"
#include "diagnose/samples/strong.h"

enum { SHORTLIST = 12, MAX_STEPS = 1200, REFINED = 6 };

#define PHASE_STEP 0.3 /* rad between the trials of a scan */
#define MAX_LAG 10.0   /* s */
#define PLAUSIBLE 0.3  /* a misfit */
#define EXACT 1e-5

/* A source and a view, and the parameter x of a law. */
typedef struct {
    dg_strong strong;
    const dg_view *view;
    dg_hypothesis guess;
    double k_low; /* of the strong modes */
    bool is_lag;  /* x is the lag, and not the law's value */
    bool holds_shift;
    double shift[2];
    double x, misfit;
} trial;

typedef struct {
    int count;
    trial trials[SHORTLIST];
} trial_list;

static void keep_best(trial_list *list, int capacity, const trial *offer)
{
    if (list->count == capacity && !(offer->misfit < list->trials[capacity - 1].misfit))
        return;
    int place = list->count < capacity ? list->count++ : capacity - 1;
    for (; place > 0 && list->trials[place - 1].misfit > offer->misfit; place--)
        list->trials[place] = list->trials[place - 1];
    list->trials[place] = *offer;
}

/* For a depth, x is the longest strong wave's frequency over that in deep water. */
static double misfit_of(double x, void *context)
{
    trial *t = context;
    dg_motion *motion = &t->guess.motion;
    if (t->is_lag)
        motion->lag = x;
    else
        motion->value = motion->law == DG_LAW_DEPTH ? atanh(fmin(x * x, 1)) / t->k_low : x;
    dg_amplitudes expected;
    dg_strong_expect(&t->strong, &t->guess, &expected);
    if (!t->holds_shift)
        dg_strong_find_shift(&t->strong, t->view, &expected, t->shift);
    t->x = x;
    return t->misfit = dg_strong_misfit(&t->strong, t->view, &expected, t->shift, &t->guess.gain);
}

/* The size of a mode, averaged over its phase, picks the sources and views worth a scan. */
static void shortlist_views(const trial *start, trial_list *list)
{
    const dg_strong *strong = &start->strong;
    trial offer = *start;
    dg_source *source = &offer.guess.source;
    for (int i = 0; dg_stage_content(strong->port->input->stage, i / 2, &source->content); i++) {
        offer.guess.motion.mirror = i % 2 ? DG_MIRROR_OFF_BY_ONE : DG_MIRROR_RIGHT;
        dg_hypothesis ahead = offer.guess;
        ahead.motion.extra_phase = M_PI / 2;
        dg_amplitudes now, later;
        dg_strong_expect(strong, &offer.guess, &now);
        dg_strong_expect(strong, &ahead, &later);
        for (int k = 0; k < strong->mode_count; k++)
            now.size[0][k] = hypot(now.size[0][k], later.size[0][k]);
        for (int v = 0; v < strong->view_count; v++) {
            offer.view = &strong->views[v];
            offer.misfit = dg_strong_size_misfit(strong, offer.view, &now);
            keep_best(list, SHORTLIST, &offer);
        }
    }
    while (list->count > 2 &&
           list->trials[list->count - 1].misfit > 2 * list->trials[0].misfit + 0.01)
        list->count--;
}

static void try_known(trial start, dg_law law, double x, trial *best)
{
    start.guess.motion.law = law;
    for (int reversed = 0; reversed < 2; reversed++) {
        start.guess.motion.reversed = reversed;
        if (misfit_of(x, &start) < best->misfit)
            *best = start;
    }
}

static trial best_known(const trial_list *list, const ob_sea_params *params)
{
    const double turn = 2 * M_PI, g = params->gravity;
    const double factors[] = {
        sqrt(9.8 / g), sqrt(9.80665 / g), sqrt(10 / g), sqrt(1 / g), turn, 1 / turn,
        sqrt(turn),    1 / sqrt(turn),    M_SQRT2,      M_SQRT1_2,   0};
    trial best = {.misfit = INFINITY};
    for (int i = 0; i < list->count; i++) {
        for (int k = 0; k < OB_COUNT(factors); k++)
            try_known(list->trials[i], DG_LAW_SCALED, factors[k], &best);
        try_known(list->trials[i], DG_LAW_DEPTH, 1, &best);
        try_known(list->trials[i], DG_LAW_NO_ROOT, 0, &best);
        if (params->loop_period > 0)
            try_known(list->trials[i], DG_LAW_FLOORED, 0, &best);
    }
    return best;
}

typedef struct {
    dg_law law; /* the right one for a scan of the lag */
    double low, high;
    double step, late_step; /* that move a phase by PHASE_STEP, in the first frame and the last */
} scan;

static void scan_trial(trial t, const scan *range, trial_list *minima)
{
    t.is_lag = range->law == DG_LAW_RIGHT;
    if (!t.is_lag)
        t.guess.motion.law = range->law;
    const int steps = (int)fmin(fmax((range->high - range->low) / range->step, 16), MAX_STEPS);
    trial before = {.misfit = INFINITY};
    bool falling = false;
    for (int i = 0; i <= steps; i++) {
        misfit_of(range->low + (range->high - range->low) * i / steps, &t);
        if (falling && t.misfit >= before.misfit)
            keep_best(minima, REFINED, &before);
        falling = t.misfit < before.misfit;
        before = t;
    }
    if (falling)
        keep_best(minima, REFINED, &before);
}

static void settle(trial *t, const scan *range, double reach)
{
    const double low = fmax(t->x - reach, range->low), high = fmin(t->x + reach, range->high);
    misfit_of(dg_minimise(misfit_of, t, low, high), t);
}

static trial best_scanned(const trial_list *list, const scan *range, int frame_count)
{
    trial_list minima = {0};
    for (int i = 0; i < 2 * list->count; i++) {
        trial t = list->trials[i / 2];
        t.guess.motion.reversed = i % 2;
        scan_trial(t, range, &minima);
    }
    trial best = {.misfit = INFINITY};
    for (int i = 0; i < minima.count && best.misfit > EXACT; i++) {
        trial *t = &minima.trials[i];
        settle(t, range, range->step);
        t->holds_shift = true;
        for (int axis = 0; axis < 2; axis++)
            t->shift[axis] = round(t->shift[axis]);
        settle(t, range, range->step);
        t->strong.frame_count = frame_count;
        if (frame_count > 1)
            settle(t, range, range->late_step);
        best = t->misfit < best.misfit ? *t : best;
    }
    return best;
}

static int add_law(const trial *found, dg_motion *laws, int count)
{
    if (!(found->misfit < PLAUSIBLE))
        return count;
    const dg_motion *motion = &found->guess.motion;
    laws[count++] = (dg_motion){.law = motion->law, .value = motion->value, .lag = motion->lag};
    if (motion->law == DG_LAW_DEPTH)
        laws[count++] =
            (dg_motion){.law = motion->law, .value = motion->value, .depth_in_chop = true};
    return count;
}

/* The time in which the fastest strong mode turns by PHASE_STEP. */
static double time_step(const dg_strong *strong)
{
    double omega = 0;
    for (int i = 0; i < strong->mode_count; i++)
        omega = fmax(omega, dg_port_omega(strong->port, strong->modes[i]));
    return strong->port->input->stage == OB_PORT_H0 ? INFINITY : PHASE_STEP / omega;
}

int dg_strong_find_laws(const dg_strong *strong, dg_motion laws[DG_MAX_LAWS])
{
    const double lag_step = time_step(strong), age = dg_strong_age(strong, 0);
    if (isinf(lag_step))
        return 0;
    trial start = {.strong = *strong, .k_low = INFINITY};
    start.guess.source.omits_coth = strong->port->input->port.no_coth;
    start.strong.frame_count = 1;
    for (int i = 0; i < strong->mode_count; i++)
        start.k_low =
            fmin(start.k_low, strong->port->dk * hypot(strong->modes[i].n, strong->modes[i].m));
    trial_list list = {0};
    shortlist_views(&start, &list);

    const double step = lag_step / age;
    const double late = lag_step / fmax(age, dg_strong_age(strong, strong->frame_count > 1));
    const double reach = fmin(step * MAX_STEPS / 3, 1);
    const scan scans[] = {
        {DG_LAW_SCALED, 1 - reach, 1 + 2 * reach, step, late},
        {DG_LAW_DEPTH, fmax(1 - 3 * reach, 0.01), 0.9999, step, late},
        {DG_LAW_RIGHT, -MAX_LAG, MAX_LAG, lag_step, lag_step},
    };
    int count = 0;
    if (age > 0) {
        const trial known = best_known(&list, strong->port->golden->params);
        count = add_law(&known, laws, count);
    }
    for (int i = age > 0 ? 0 : OB_COUNT(scans) - 1; i < OB_COUNT(scans); i++) {
        const trial found = best_scanned(&list, &scans[i], strong->frame_count);
        count = add_law(&found, laws, count);
        if (found.misfit < EXACT)
            break;
    }
    return count;
}

const dg_view *dg_strong_find_lag(const dg_strong *strong, dg_hypothesis *guess)
{
    const double step = time_step(strong);
    trial start = {.strong = *strong,
                   .view = dg_strong_view_of(strong, &guess->layout),
                   .guess = *guess,
                   .holds_shift = true};
    start.strong.frame_count = 1;
    dg_strong_space_shift(strong, &guess->layout, start.shift);
    const scan range = {DG_LAW_RIGHT, -MAX_LAG, MAX_LAG, step, step};
    trial_list minima = {0};
    if (isfinite(step))
        scan_trial(start, &range, &minima);
    if (minima.count == 0)
        return NULL;
    settle(minima.trials, &range, step);
    *guess = minima.trials->guess;
    guess->misfit = minima.trials->misfit;
    return guess->misfit < PLAUSIBLE ? start.view : NULL;
}
