/* Warnings that the series, or the way in which they were asked for, call for. */
#include "commands/probe/job.h"
#include "core/number.h"
#include "scenario/entries.h"
#include "scenario/keys.h"

#include <math.h>

enum { LEAST_SAMPLES_A_PERIOD = 4, LEAST_PERIODS_FOR_A_MEAN = 20 };

#define MOST_MEAN_OVER_HS 0.02
#define MOST_CREST_OVER_HS 2

/* Whether a key only serves to draw waves, which the plan has been given. */
static bool is_idle(const ob_probe_plan *plan, const ob_option *key)
{
    if (plan->source != OB_FROM_COMPONENTS && plan->source != OB_FROM_REGULAR)
        return false;
    if (key == ob_key_find("from"))
        return plan->source != OB_FROM_REGULAR;
    return ob_key_is_wave(key) || key == ob_key_find("seed") || key == ob_key_find("amplitudes") ||
           key == ob_key_find("waves");
}

void probe_advise_on_options(const probe_job *job)
{
    const ob_probe_plan *plan = &job->plan;
    const ob_entries *entries = job->call->scenario->entries;
    for (const ob_entry *entry = entries->items; entry < entries->items + entries->count; entry++) {
        if (entry->layer != OB_LAYER_OPTIONS)
            continue;
        if (is_idle(plan, entry->key))
            ob_warn(job->call->warnings, "--%s: has no effect with --%s", entry->key->name,
                    ob_wave_source_names[plan->source]);
        if (entry->key == ob_key_find("choppiness") && plan->design.theory != OB_THEORY_CHOPPY)
            ob_warn(job->call->warnings, "--choppiness: has no effect with --theory %s",
                    ob_theory_names[plan->design.theory]);
    }
}

static double mean_period(const ob_components *waves, double variance)
{
    double second_moment = 0;
    for (size_t i = 0; i < waves->count; i++)
        second_moment += pow(waves->items[i].amplitude * waves->items[i].omega, 2) / 2;
    return second_moment > 0 ? 2 * M_PI * sqrt(variance / second_moment) : INFINITY;
}

/* Crossings between two samples go uncounted, and a spectrum of the series would be aliased. */
static void advise_on_step(const probe_job *job, double period)
{
    const ob_times *times = &job->call->scenario->time;
    if (times->is_range && times->count > 1 &&
        job->plan.duration / (times->count - 1) > period / LEAST_SAMPLES_A_PERIOD)
        ob_warn(job->call->warnings,
                "the samples lie too far apart for waves of %.3g s, so Tz is too long and crests "
                "are missed: give --time a step under %.2g s",
                period, 0.95 * period / LEAST_SAMPLES_A_PERIOD);
}

static void advise_on_focus(const probe_job *job)
{
    const ob_times *times = &job->call->scenario->time;
    const double focus = job->plan.focus.time, period = job->setup.period;
    if (!job->plan.has_focus || !times->is_range || period == 0)
        return;
    const double repeat = focus + period * ceil((times->start - focus) / period);
    if ((focus < times->start || focus > times->stop) && repeat <= times->stop)
        ob_warn(job->call->warnings,
                "the focus at %g s lies outside the times, but the sea repeats after %g s, so it "
                "also comes at %g s: raise --record-length",
                focus, period, repeat);
}

/* Whoever named `choppy` has chosen it. */
static void advise_on_theory(const probe_job *job, double hs, double period)
{
    if (job->chosen->probes.theory != OB_NOT_CHOSEN || job->setup.hull)
        return;
    bool has_level = false;
    double mean = 0;
    for (size_t i = 0; i < job->setup.site_count; i++) {
        has_level |= job->sites[i].probe.z != 0;
        mean += job->tallies[i].mean / (double)job->setup.site_count;
    }
    const char *wanted = job->plan.source == OB_FROM_REGULAR ? "stream" : "second-order";
    if (has_level)
        ob_warn(job->call->warnings,
                "under the default --theory choppy, velocity and pressure do not belong to the "
                "height, and go on in the air: for loads use --theory linear or %s",
                wanted);
    const double periods = job->plan.duration / period;
    if (fmin(periods, job->call->scenario->time.count / 50.0) >= LEAST_PERIODS_FOR_A_MEAN &&
        job->plan.params->choppiness > 0 && mean < -MOST_MEAN_OVER_HS * hs)
        ob_warn(job->call->warnings,
                "the mean level is %.2g m, because the default --theory choppy draws the water "
                "towards the crests: for crest heights use --theory %s, whose mean is 0",
                mean, wanted);
}

/* A list has only its own Hs, which says nothing of the sea that a focused group belongs to. */
static void advise_on_cutoff(const probe_job *job, double highest)
{
    const ob_probe_plan *plan = &job->plan;
    if (plan->design.theory != OB_THEORY_SECOND_ORDER || !isnan(plan->chosen->pair_cutoff))
        return;
    if (plan->has_focus && job->chosen->write_components)
        ob_warn(job->call->warnings,
                "the focus changes the Hs of the written waves, and so their cut-off: read them "
                "with --pair-cutoff %s for this same sea",
                ob_number_format(plan->design.cutoff).text);
    else if (!plan->has_focus && plan->source == OB_FROM_COMPONENTS &&
             highest > MOST_CREST_OVER_HS * plan->hs)
        ob_warn(job->call->warnings,
                "a crest of %.3g m is no part of a sea of Hs %.3g m, from which the cut-off comes: "
                "for a focused group, give --pair-cutoff sqrt(2 g/Hs) of its own sea",
                highest, plan->hs);
}

static void advise_on_extremes(const probe_job *job)
{
    double lowest = 0, highest = 0;
    for (size_t i = 0; i < job->setup.site_count; i++) {
        lowest = fmin(lowest, job->tallies[i].lowest);
        highest = fmax(highest, job->tallies[i].highest);
    }
    advise_on_cutoff(job, highest);
    if (lowest <= -job->plan.params->depth)
        ob_warn(job->call->warnings,
                "the surface falls to %.3g m, which is below the bed: these waves are too high "
                "for a --depth of %g m",
                lowest, job->plan.params->depth);
}

void probe_advise_on_series(const probe_job *job, double variance)
{
    const double period = mean_period(&job->plan.waves, variance);
    advise_on_step(job, period);
    advise_on_focus(job);
    advise_on_theory(job, 4 * sqrt(variance), period);
    advise_on_extremes(job);
}
