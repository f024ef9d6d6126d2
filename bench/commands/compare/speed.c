#include "commands/compare/speed.h"

#include <math.h>
#include <stdbool.h>

const char *const speed_verdict_names[] = {"same", "faster", "slower", "ambiguous"};

enum { FEWEST_SAMPLES = 3 };

/* Other work only ever adds time, so the quickest samples show the program best. */
#define UNDISTURBED 0.1

/* Frames lose their cache to other work as well as their cores, so suffer more than a control. */
#define LOAD_EXPONENT 1.5

/* A bound of about two standard errors on the median, whatever the distribution. */
static double median_bound(const time_samples *taken, int side)
{
    return samples_quantile(taken, 0.5 + side * fmin(1 / sqrt(taken->count), 0.5));
}

static bool has_short_dispatches(const timing *timed)
{
    return samples_median(&timed->frames) <
           2 * samples_median(&timed->controls[SHORT_CONTROL]) * (double)timed->dispatches;
}

/* How much busier the machine was for the second, by the controls that bear on this case; at
 * least 1. */
static double extra_load(const timing *first, const timing *second, double fraction)
{
    double load = 1;
    /* Without controls the ratio is NAN, which fmax passes over. */
    for (int kind = 0; kind < CONTROL_COUNT; kind++)
        if (kind == LONG_CONTROL || has_short_dispatches(first) || has_short_dispatches(second))
            load = fmax(load, samples_quantile(&second->controls[kind], fraction) /
                                  samples_quantile(&first->controls[kind], fraction));
    return pow(load, LOAD_EXPONENT);
}

/* Both the medians and the quickest samples must say so, by more than a busier machine explains. */
static bool is_surely_slower(const timing *first, const timing *second, double factor)
{
    const double medians = median_bound(&second->frames, -1) / median_bound(&first->frames, 1);
    const double quickest = samples_quantile(&second->frames, UNDISTURBED) /
                            samples_quantile(&first->frames, UNDISTURBED);
    return medians > factor * extra_load(first, second, 0.5) &&
           quickest > factor * extra_load(first, second, UNDISTURBED);
}

/* A first run on a busier machine could hide a slowdown. */
static bool is_surely_within(const timing *first, const timing *second, double factor)
{
    return median_bound(&second->frames, 1) / median_bound(&first->frames, -1) *
               extra_load(second, first, 0.5) <=
           factor;
}

speed_verdict speed_judge(const timing *old, const timing *new, double threshold)
{
    const double factor = 1 + threshold;
    if (old->frames.count < FEWEST_SAMPLES || new->frames.count < FEWEST_SAMPLES)
        return SPEED_AMBIGUOUS;
    if (is_surely_slower(old, new, factor))
        return SPEED_SLOWER;
    if (is_surely_slower(new, old, factor))
        return SPEED_FASTER;
    return is_surely_within(old, new, factor) && is_surely_within(new, old, factor)
               ? SPEED_SAME
               : SPEED_AMBIGUOUS;
}
